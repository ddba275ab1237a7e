uikit_add_tests(content LIBRARIES uikit::content SOURCES changes_test.cpp loading_test.cpp)
