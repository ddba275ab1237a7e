add_subdirectory(support)

uikit_add_tests(imgui LIBRARIES uikit_imgui_test_support SOURCES
    badge_test.cpp
    bag_grid_test.cpp
    box_selection_test.cpp
    command_panel_test.cpp
    console_panel_test.cpp
    dots_panel_test.cpp
    event_panel_test.cpp
    harness_test.cpp
    list_drawing_test.cpp
    list_keys_test.cpp
    list_motion_test.cpp
    list_mouse_test.cpp
    navigation_test.cpp
    table_test.cpp
    task_panel_test.cpp
    text_test.cpp
    tree_test.cpp
)
