uikit_add_library(battle_view
    PUBLIC uikit::content uikit::list uikit::search uikit::timeline
    SOURCES
        combat_log.cpp
        history_reader.cpp
        log_lines.cpp
        orders.cpp
        running_totals.cpp
        scene.cpp
        wording.cpp
)
