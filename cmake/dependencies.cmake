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

foreach(uikit_named IN ITEMS UIKIT_IMGUI_TARGET UIKIT_LUA_TARGET)
    if(${uikit_named} AND NOT TARGET ${${uikit_named}})
        message(FATAL_ERROR "${uikit_named} is ${${uikit_named}}: define that target before adding uikit.")
    endif()
endforeach()
uikit_find(imgui TARGETS ${UIKIT_IMGUI_TARGET} imgui::imgui imgui PACKAGE imgui PKG_CONFIG imgui)
uikit_find(lua TARGETS ${UIKIT_LUA_TARGET} lua::lua Lua::Lua luajit::luajit PKG_CONFIG lua5.4)
