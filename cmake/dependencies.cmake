# What the libraries use. Each is a package: nothing is vendored or downloaded. An installed uikit
# runs this file too.
include(${CMAKE_CURRENT_LIST_DIR}/find/find.cmake)

find_package(Threads QUIET)
uikit_find(json TARGETS nlohmann_json::nlohmann_json PACKAGE nlohmann_json)
if(NOT WIN32)
    uikit_find(iconv TARGETS Iconv::Iconv PACKAGE Iconv)
endif()
uikit_find(utf8proc TARGETS utf8proc::utf8proc utf8proc PACKAGE utf8proc PKG_CONFIG libutf8proc)
uikit_find(libzip TARGETS libzip::zip PACKAGE libzip PKG_CONFIG libzip)
uikit_find(pugixml TARGETS pugixml::pugixml pugixml PACKAGE pugixml PKG_CONFIG pugixml)
uikit_find(zstd TARGETS zstd::libzstd zstd::libzstd_shared zstd::libzstd_static libzstd_static libzstd_shared
    PACKAGE zstd PKG_CONFIG libzstd VERSION 1.4)

if(UIKIT_IMGUI_TARGET AND NOT TARGET ${UIKIT_IMGUI_TARGET})
    message(FATAL_ERROR "UIKIT_IMGUI_TARGET is ${UIKIT_IMGUI_TARGET}: define that target before adding uikit.")
endif()
uikit_find(imgui TARGETS ${UIKIT_IMGUI_TARGET} imgui::imgui imgui PACKAGE imgui PKG_CONFIG imgui)
