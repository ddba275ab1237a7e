uikit_add_library(imgui
    badge.cpp
    bag_grid.cpp
    box_selection.cpp
    command_panel.cpp
    console_panel.cpp
    detail/bag_cell.cpp
    detail/compat.cpp
    detail/list_input.cpp
    detail/list_scrollbar.cpp
    dots_panel.cpp
    event_panel.cpp
    list.cpp
    table.cpp
    task_panel.cpp
    text.cpp
)
target_link_libraries(uikit_imgui PUBLIC uikit::uikit uikit_dep::imgui)
