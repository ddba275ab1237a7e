uikit_add_tests(docs SOURCES manual_test.cpp)
