uikit_add_tests(content LIBRARIES uikit::sim_bridge SOURCES loading_test.cpp)
