uikit_add_library(battle
    PUBLIC uikit::sim
    PRIVATE uikit::io
    SOURCES
        battle.cpp
        detail/buffs.cpp
        detail/casts.cpp
        detail/conduct.cpp
        detail/orders.cpp
        detail/outcome.cpp
        detail/perception.cpp
        detail/projectiles.cpp
        detail/restore.cpp
        detail/script_leaves.cpp
        detail/skill_leaves.cpp
        detail/state.cpp
        detail/strikes.cpp
        detail/tick.cpp
        detail/unit_leaves.cpp
        detail/units.cpp
        detail/vocabulary.cpp
        events.cpp
        views.cpp
)
