uikit_find(imgui TARGETS imgui::imgui REQUIRED)
uikit_find(sdl TARGETS SDL2::SDL2 PACKAGE SDL2 PKG_CONFIG sdl2 REQUIRED)
uikit_find(stb TARGETS stb::stb PKG_CONFIG stb REQUIRED)

add_library(uikit_client_platform STATIC
    files.cpp fonts.cpp pad_keyboard.cpp png.cpp quit_signals.cpp user_folder.cpp window.cpp)
uikit_configure_target(uikit_client_platform)
target_link_libraries(uikit_client_platform
    PUBLIC uikit::uikit uikit_startup uikit_dep::imgui uikit_dep::sdl
    PRIVATE uikit_dep::stb)

# ImGui's CMake package has the SDL2 and OpenGL backends built in. Debian's ships them as examples.
if(NOT TARGET imgui::imgui)
    set(examples usr/share/doc/libimgui-dev/examples/backends)
    find_path(UIKIT_IMGUI_BACKENDS imgui_impl_opengl3.cpp REQUIRED
        PATHS /${examples} ${PROJECT_SOURCE_DIR}/build/libimgui-dev/${examples})
    find_path(UIKIT_IMGUI_BACKEND_HEADERS imgui_impl_opengl3.h REQUIRED
        HINTS ${UIKIT_IMGUI_BACKENDS} PATH_SUFFIXES imgui/backends)

    file(GLOB backends ${UIKIT_IMGUI_BACKENDS}/imgui_impl_sdl.cpp ${UIKIT_IMGUI_BACKENDS}/imgui_impl_sdl2.cpp)
    add_library(uikit_imgui_backends STATIC ${backends} ${UIKIT_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
    set_target_properties(uikit_imgui_backends PROPERTIES UNITY_BUILD OFF)
    # 1.86's OpenGL loader fills a union of 54 functions through an array of 53.
    target_compile_options(uikit_imgui_backends PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-sanitize=bounds>)
    target_include_directories(uikit_imgui_backends SYSTEM PUBLIC ${UIKIT_IMGUI_BACKEND_HEADERS})
    target_link_libraries(uikit_imgui_backends PUBLIC uikit_dep::imgui uikit_dep::sdl ${CMAKE_DL_LIBS})
    target_link_libraries(uikit_client_platform PRIVATE uikit_imgui_backends)
endif()
