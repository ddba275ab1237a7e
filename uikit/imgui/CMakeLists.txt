uikit_add_library(imgui INSTALL_AS_SOURCE
    PUBLIC uikit::uikit uikit_dep::imgui
    SOURCES
        badge.cpp
        bag_grid.cpp
        box_selection.cpp
        canvas.cpp
        command_panel.cpp
        console_panel.cpp
        detail/bag_cell.cpp
        detail/bag_hand.cpp
        detail/compat.cpp
        detail/draw_lists.cpp
        detail/list_input.cpp
        detail/list_rows.cpp
        detail/list_scrollbar.cpp
        detail/list_tree.cpp
        detail/row_pictures.cpp
        dots_panel.cpp
        event_panel.cpp
        keys.cpp
        list.cpp
        navigation.cpp
        table.cpp
        task_panel.cpp
        text.cpp
        tree.cpp
)
