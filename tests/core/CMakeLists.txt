uikit_add_tests(core SOURCES
    encoding_test.cpp
    json_test.cpp
    result_test.cpp
)
