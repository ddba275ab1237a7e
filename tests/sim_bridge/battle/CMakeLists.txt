uikit_add_tests(battle THREADS SOAK LIBRARIES uikit::content uikit::timeline SOURCES
    arena.cpp
    buffs_test.cpp
    commands_test.cpp
    damage_test.cpp
    determinism_test.cpp
    names_test.cpp
    perception_test.cpp
    scenarios_test.cpp
    skills_test.cpp
)
