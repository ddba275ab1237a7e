uikit_add_library(inspector_panels INSTALL_AS_SOURCE
    PUBLIC uikit::imgui uikit::recording
    SOURCES
        detail/breakpoint_panel.cpp
        detail/condition.cpp
        detail/diff_panel.cpp
        detail/entity_panel.cpp
        detail/entity_rows.cpp
        detail/field_tree.cpp
        detail/fields_panel.cpp
        detail/panel_context.cpp
        detail/plot_panel.cpp
        detail/timeline_panel.cpp
        detail/what_if_panel.cpp
        detail/widgets.cpp
        inspector.cpp
)
