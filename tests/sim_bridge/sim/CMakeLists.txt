uikit_add_tests(sim THREADS LIBRARIES uikit::sim SOURCES
    attributes_test.cpp
    blackboard_test.cpp
    formula_test.cpp
    systems_test.cpp
    world_test.cpp
)
