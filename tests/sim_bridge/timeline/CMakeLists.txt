uikit_add_tests(timeline SOAK LIBRARIES uikit::recording SOURCES
    lockstep_test.cpp
    match_test.cpp
    migration_test.cpp
    replay_test.cpp
    scrub_test.cpp
    timeline_test.cpp
    unordered_test.cpp
)
