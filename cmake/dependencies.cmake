# Every dependency is a package: nothing is vendored or downloaded.

find_package(PkgConfig QUIET)

# uikit_find(<name> TARGETS <target>... [PACKAGE <package>] [PKG_CONFIG <module>] [REQUIRED])
#
# Defines uikit_dep::<name> from the first of: one of TARGETS that the host project already defines,
# find_package, pkg-config. When all fail, the target stays undefined, which is fatal if REQUIRED.
function(uikit_find name)
    cmake_parse_arguments(PARSE_ARGV 1 arg REQUIRED "PACKAGE;PKG_CONFIG" TARGETS)
    if(TARGET uikit_dep::${name})
        return()
    endif()

    uikit_first_target(found ${arg_TARGETS})
    if(NOT found AND arg_PACKAGE)
        find_package(${arg_PACKAGE} QUIET GLOBAL)
        uikit_first_target(found ${arg_TARGETS})
    endif()
    if(NOT found AND arg_PKG_CONFIG AND PKG_CONFIG_FOUND)
        pkg_check_modules(uikit_${name} QUIET IMPORTED_TARGET GLOBAL ${arg_PKG_CONFIG})
        uikit_first_target(found PkgConfig::uikit_${name})
    endif()

    if(found)
        add_library(uikit_dep::${name} INTERFACE IMPORTED GLOBAL)
        target_link_libraries(uikit_dep::${name} INTERFACE ${found})
    elseif(arg_REQUIRED)
        list(GET arg_TARGETS 0 usual)
        message(FATAL_ERROR "uikit needs ${name}. Install its development package, "
                            "or define the target ${usual} before adding uikit.")
    elseif(NOT uikit_FIND_QUIETLY)
        message(STATUS "uikit: ${name} was not found, so the parts that need it are left out")
    endif()
endfunction()

function(uikit_first_target out)
    set(${out} "" PARENT_SCOPE)
    foreach(target IN LISTS ARGN)
        if(TARGET ${target})
            set(${out} ${target} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# What the libraries use. An installed uikit runs this file too, and reports a lack by itself.
uikit_find(threads TARGETS Threads::Threads PACKAGE Threads)
uikit_find(json TARGETS nlohmann_json::nlohmann_json PACKAGE nlohmann_json)
if(NOT WIN32)
    uikit_find(iconv TARGETS Iconv::Iconv PACKAGE Iconv)
endif()

uikit_find(utf8proc TARGETS utf8proc::utf8proc utf8proc PACKAGE utf8proc PKG_CONFIG libutf8proc)

if(UIKIT_IMGUI_TARGET AND NOT TARGET ${UIKIT_IMGUI_TARGET})
    message(FATAL_ERROR "UIKIT_IMGUI_TARGET is ${UIKIT_IMGUI_TARGET}: define that target before adding uikit.")
endif()
uikit_find(imgui TARGETS ${UIKIT_IMGUI_TARGET} imgui::imgui imgui PACKAGE imgui PKG_CONFIG imgui)

# Debian's CMake package for libzip is a fatal error unless its command-line tools are installed,
# so it is tried only where there is no pkg-config.
if(PKG_CONFIG_FOUND)
    uikit_find(libzip TARGETS libzip::zip PKG_CONFIG libzip)
else()
    uikit_find(libzip TARGETS libzip::zip PACKAGE libzip)
endif()
uikit_find(pugixml TARGETS pugixml::pugixml pugixml PACKAGE pugixml PKG_CONFIG pugixml)
