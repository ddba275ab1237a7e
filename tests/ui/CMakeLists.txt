add_library(uikit_test_client STATIC client.cpp)
uikit_configure_target(uikit_test_client)
target_link_libraries(uikit_test_client PUBLIC uikit_client uikit_imgui_test_support)

uikit_add_tests(ui REAL_DATA SOAK LIBRARIES uikit_test_client SOURCES
    bag_test.cpp
    battle_test.cpp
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
