uikit_add_tests(view LIBRARIES uikit::view SOURCES view_test.cpp)
