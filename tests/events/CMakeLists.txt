uikit_add_tests(events SOURCES
    signal_test.cpp
)
