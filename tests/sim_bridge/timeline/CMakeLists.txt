uikit_add_tests(timeline LIBRARIES uikit::recording SOURCES
    lockstep_test.cpp
    migration_test.cpp
    replay_test.cpp
    timeline_test.cpp
)
