uikit_add_tests(tables SOURCES
    csv_test.cpp
    types_test.cpp
)
