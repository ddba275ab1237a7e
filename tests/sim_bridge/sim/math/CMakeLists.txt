uikit_add_tests(math LIBRARIES uikit::sim SOURCES
    decimal_test.cpp
    fixed_test.cpp
    geometry_test.cpp
)
