uikit_add_library(inspector
    detail/breakpoint_panel.cpp
    detail/condition.cpp
    detail/desk.cpp
    detail/diff_panel.cpp
    detail/entity_panel.cpp
    detail/entity_rows.cpp
    detail/field_tree.cpp
    detail/fields_panel.cpp
    detail/plot_panel.cpp
    detail/timeline_panel.cpp
    detail/what_if_panel.cpp
    detail/wording.cpp
    inspector.cpp
)
target_link_libraries(uikit_inspector PUBLIC uikit::sim_bridge uikit::imgui)
