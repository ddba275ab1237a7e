add_subdirectory(support)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
uikit_add_tests(imgui SOURCES ${sources} LIBRARIES uikit_imgui_test_support)
