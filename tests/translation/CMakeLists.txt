if(TARGET uikit::inspector)
    uikit_add_tests(translation LIBRARIES uikit::inspector uikit_imgui_test_support SOURCES
        battle_test.cpp
        inspector_test.cpp
        made_up_language.cpp
        panels_test.cpp
        text_list_test.cpp
    )
endif()
