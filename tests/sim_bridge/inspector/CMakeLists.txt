if(TARGET uikit::inspector)
    uikit_add_tests(inspector
        SOURCES condition_test.cpp inspector_test.cpp recording_test.cpp stock_battle_test.cpp
        LIBRARIES uikit::inspector uikit_imgui_test_support)
endif()
if(TARGET inspector_tests AND TARGET uikit-inspect)
    target_sources(inspector_tests PRIVATE viewer_test.cpp)
    target_link_libraries(inspector_tests PRIVATE uikit_viewer)
    add_dependencies(inspector_tests uikit-inspect)
endif()
