uikit_add_tests(ui LIBRARIES uikit_client uikit_imgui_test_support SOURCES
    client.cpp
    menus_test.cpp
)
