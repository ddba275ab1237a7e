uikit_add_tests(ui REAL_DATA SOAK LIBRARIES uikit_client uikit_imgui_test_support SOURCES
    bag_test.cpp
    battle_test.cpp
    client.cpp
    inspector_test.cpp
    items_test.cpp
    lists_test.cpp
    menus_test.cpp
    overlay_test.cpp
    program_test.cpp
    random_play_test.cpp
    saves_test.cpp
    shop_test.cpp
)
add_dependencies(ui_tests uikit-demo)
target_compile_definitions(ui_tests PRIVATE UIKIT_DEMO_PROGRAM="$<TARGET_FILE:uikit-demo>")
