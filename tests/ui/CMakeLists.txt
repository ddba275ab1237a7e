uikit_add_tests(ui REAL_DATA SOAK LIBRARIES uikit_client uikit_imgui_test_support SOURCES
    bag_test.cpp
    client.cpp
    items_test.cpp
    menus_test.cpp
    overlay_test.cpp
    shop_test.cpp
)
