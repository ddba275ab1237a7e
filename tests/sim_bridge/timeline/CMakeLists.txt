uikit_add_tests(timeline LIBRARIES uikit::sim_bridge SOURCES
    lockstep_test.cpp
    replay_test.cpp
    timeline_test.cpp
)
