uikit_add_tests(battle THREADS SOAK LIBRARIES uikit::content uikit::recording SOURCES
    addon_test.cpp
    arena.cpp
    buffs_test.cpp
    commands_test.cpp
    damage_test.cpp
    determinism_test.cpp
    fairness_test.cpp
    names_test.cpp
    perception_test.cpp
    players_test.cpp
    replays_test.cpp
    scenarios_test.cpp
    skills_test.cpp
    totals_test.cpp
    viewpoint_test.cpp
    walls_test.cpp
)
