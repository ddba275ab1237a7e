uikit_add_tests(content LIBRARIES uikit::content SOURCES loading_test.cpp)
