if(TARGET uikit::inspector)
    uikit_add_tests(inspector
        SOURCES inspector_test.cpp
        LIBRARIES uikit::inspector uikit_imgui_test_support)
endif()
