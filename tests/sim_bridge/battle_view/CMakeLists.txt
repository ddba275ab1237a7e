uikit_add_tests(battle_view LIBRARIES uikit::sim_bridge SOURCES
    combat_log_test.cpp
    models_test.cpp
)
if(TARGET uikit::inspector)
    target_sources(battle_view_tests PRIVATE panels_test.cpp)
    target_link_libraries(battle_view_tests PRIVATE uikit::inspector uikit_imgui_test_support)
endif()
