file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
if(sources)
    uikit_add_tests(imgui SOURCES ${sources} LIBRARIES uikit_imgui_test_support)
endif()
