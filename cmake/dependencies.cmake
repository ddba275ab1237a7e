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
    else()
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

uikit_find(threads TARGETS Threads::Threads PACKAGE Threads REQUIRED)
uikit_find(json TARGETS nlohmann_json::nlohmann_json PACKAGE nlohmann_json REQUIRED)
uikit_find(imgui TARGETS imgui::imgui imgui PACKAGE imgui PKG_CONFIG imgui)
uikit_find(xxhash TARGETS xxHash::xxhash PACKAGE xxHash PKG_CONFIG libxxhash)

if(UIKIT_BUILD_DEMO OR UIKIT_BUILD_TOOLS)
    uikit_find(cli11 TARGETS CLI11::CLI11 PACKAGE CLI11 PKG_CONFIG CLI11 REQUIRED)
    uikit_find(fmt TARGETS fmt::fmt PACKAGE fmt PKG_CONFIG fmt REQUIRED)
endif()
