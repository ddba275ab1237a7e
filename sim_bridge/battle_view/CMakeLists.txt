uikit_add_library(battle_view
    PUBLIC uikit::content uikit::list uikit::search uikit::timeline
    SOURCES
        combat_log.cpp
        log_lines.cpp
        orders.cpp
        scene.cpp
        wording.cpp
)
