uikit_add_tests(search SOURCES search_test.cpp)
