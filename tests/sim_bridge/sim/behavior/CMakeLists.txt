uikit_add_tests(behavior LIBRARIES uikit::sim SOURCES
    loading_test.cpp
    nodes_test.cpp
    safety_test.cpp
)
