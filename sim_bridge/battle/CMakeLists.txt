uikit_add_library(battle
    PUBLIC uikit::sim
    PRIVATE uikit::io
    SOURCES
        battle.cpp
        detail/buffs.cpp
        detail/casts.cpp
        detail/commands.cpp
        detail/damage.cpp
        detail/outcome.cpp
        detail/perception.cpp
        detail/projectiles.cpp
        detail/restore.cpp
        detail/script_leaves.cpp
        detail/skill_leaves.cpp
        detail/state.cpp
        detail/tick.cpp
        detail/unit_ai.cpp
        detail/unit_leaves.cpp
        detail/units.cpp
        events.cpp
        names.cpp
        rule_parsing.cpp
        views.cpp
)
