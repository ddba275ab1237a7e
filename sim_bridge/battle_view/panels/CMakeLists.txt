uikit_add_library(battle_panels INSTALL_AS_SOURCE
    PUBLIC uikit::battle_view uikit::imgui
    SOURCES
        log_panel.cpp
        totals_panel.cpp
        why_panels.cpp
)
