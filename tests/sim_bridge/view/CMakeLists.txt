uikit_add_tests(view LIBRARIES uikit::sim_bridge SOURCES view_test.cpp)
