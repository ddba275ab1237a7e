uikit_add_tests(binding SOURCES
    commands_test.cpp
    observable_test.cpp
    tracked_test.cpp
)
