uikit_add_tests(io SOURCES
    encoding_test.cpp
    file_test.cpp
    json_test.cpp
)
