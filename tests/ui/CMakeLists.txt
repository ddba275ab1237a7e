uikit_add_tests(ui REAL_DATA LIBRARIES uikit_client uikit_imgui_test_support SOURCES
    client.cpp
    items_test.cpp
    menus_test.cpp
    overlay_test.cpp
)
