if(TARGET uikit::inspector)
    uikit_add_tests(inspector
        SOURCES condition_test.cpp inspector_test.cpp recording_test.cpp
        LIBRARIES uikit::inspector uikit_imgui_test_support)
endif()
