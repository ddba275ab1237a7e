add_library(uikit_test_client STATIC client.cpp)
uikit_configure_target(uikit_test_client)
target_link_libraries(uikit_test_client PUBLIC uikit_client uikit_imgui_test_support)

uikit_add_tests(ui REAL_DATA SOAK LIBRARIES uikit_test_client SOURCES
    bag_jobs_test.cpp
    bag_test.cpp
    battle_keys_test.cpp
    battle_test.cpp
    dots_test.cpp
    fonts_test.cpp
    index_test.cpp
    inspector_test.cpp
    items_test.cpp
    keys_test.cpp
    lists_test.cpp
    menus_test.cpp
    overlay_test.cpp
    potions_test.cpp
    program_test.cpp
    random_play_test.cpp
    replays_test.cpp
    saves_test.cpp
    shop_test.cpp
)
# It asks glibc how much of the heap is in use, and a sanitizer has a heap of its own.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    target_sources(ui_tests PRIVATE long_play_test.cpp)
endif()
add_dependencies(ui_tests uikit-demo)
