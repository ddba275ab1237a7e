uikit_add_library(inspector_panels INSTALL_AS_SOURCE
    PUBLIC uikit::imgui uikit::recording
    SOURCES
        detail/breakpoint_panel.cpp
        detail/condition.cpp
        detail/diff_panel.cpp
        detail/entity_lanes.cpp
        detail/entity_panel.cpp
        detail/entity_rows.cpp
        detail/event_log.cpp
        detail/event_panel.cpp
        detail/event_text.cpp
        detail/field_editor.cpp
        detail/field_ref.cpp
        detail/field_tree.cpp
        detail/fields_panel.cpp
        detail/lanes_panel.cpp
        detail/panel_context.cpp
        detail/plot_panel.cpp
        detail/series.cpp
        detail/tick_axis.cpp
        detail/transport_panel.cpp
        detail/what_if_panel.cpp
        detail/widgets.cpp
        detail/world_panel.cpp
        inspector.cpp
)
