# How the kit looks for a package.

# uikit_find(<name> TARGETS <target>... [PACKAGE <package>] [PKG_CONFIG <module>]
#            [VERSION <oldest>] [REQUIRED])
#
# Defines uikit_dep::<name> from the first of: one of TARGETS that the host project already defines,
# find_package, pkg-config. When all fail, the target stays undefined, which is fatal if REQUIRED.
function(uikit_find name)
    cmake_parse_arguments(PARSE_ARGV 1 arg REQUIRED "PACKAGE;PKG_CONFIG;VERSION" TARGETS)
    if(TARGET uikit_dep::${name})
        return()
    endif()
    if(CMAKE_CROSSCOMPILING)
        uikit_search_target_only()
    endif()

    set(searches "")
    if(arg_PACKAGE)
        list(APPEND searches "find_package(${arg_PACKAGE} ${arg_VERSION} QUIET)")
    endif()
    if(arg_PKG_CONFIG)
        if(arg_VERSION)
            string(APPEND arg_PKG_CONFIG ">=${arg_VERSION}")
        endif()
        list(APPEND arg_TARGETS PkgConfig::uikit_${name})
        list(APPEND searches "uikit_ask_pkg_config(uikit_${name} ${arg_PKG_CONFIG})")
    endif()

    uikit_first_target(found ${arg_TARGETS})
    foreach(search IN LISTS searches)
        if(found)
            break()
        endif()
        set(harmless ON)
        if(NOT arg_REQUIRED AND NOT search STREQUAL "${uikit_${name}_found_by}")
            uikit_rehearse(harmless "${search}" "${arg_PACKAGE}" "${arg_TARGETS}")
        endif()
        if(harmless)
            cmake_language(EVAL CODE "${search}")
            uikit_first_target(found ${arg_TARGETS})
        endif()
        if(found)
            set(uikit_${name}_found_by "${search}" CACHE INTERNAL "")
        endif()
    endforeach()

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

# A cross build looks only where its toolchain or its user points, never in the build machine's own
# folders. It asks pkg-config only when that is set up for the target.
macro(uikit_search_target_only)
    set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
    set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
    set(CMAKE_FIND_USE_PACKAGE_REGISTRY OFF)
    set(CMAKE_FIND_USE_SYSTEM_PACKAGE_REGISTRY OFF)
    foreach(root IN LISTS CMAKE_FIND_ROOT_PATH CMAKE_SYSROOT)
        list(APPEND CMAKE_PREFIX_PATH ${root} ${root}/usr ${root}/usr/local)
    endforeach()
    if(NOT DEFINED ENV{PKG_CONFIG_LIBDIR} AND NOT "${PKG_CONFIG_EXECUTABLE}$ENV{PKG_CONFIG}" MATCHES "-pkg-?conf")
        set(arg_PKG_CONFIG "")
    endif()
endmacro()

function(uikit_ask_pkg_config prefix module)
    set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH ON)  # the program itself is the build machine's
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(${prefix} QUIET IMPORTED_TARGET ${module})
    endif()
endfunction()

# A broken package ends a configure, and CMake cannot catch that. Debian's libzip is one, unless its
# command-line tools are installed. So `search` first runs in a project of its own, with the same
# settings, and `out` says whether that survived.
function(uikit_rehearse out search package targets)
    set(folder ${CMAKE_BINARY_DIR}/CMakeFiles/uikit_search)
    set(settings "")
    get_cmake_property(variables VARIABLES)
    list(FILTER variables INCLUDE REGEX "^(VCPKG|ANDROID|PKG_CONFIG_(EXECUTABLE|ARGN))|_(DIR|ROOT)$|\
^CMAKE_(.*_PATH|FIND_(USE|ROOT|PACKAGE_PREFER).*|DISABLE_FIND.*|OSX_.*|SYSROOT|TOOLCHAIN_FILE|\
MAKE_PROGRAM|BUILD_TYPE|GENERATOR_(PLATFORM|TOOLSET)|CXX_(COMPILER|COMPILER_TARGET|FLAGS))$")
    list(FILTER variables EXCLUDE REGEX "^_|^CMAKE_.*(_DIR|_ROOT)$|^CMAKE_SYSTEM_|_(SOURCE|BINARY)_DIR$")
    if(CMAKE_CROSSCOMPILING)
        list(APPEND variables CMAKE_SYSTEM_NAME CMAKE_SYSTEM_PROCESSOR CMAKE_SYSTEM_VERSION)
    endif()
    foreach(variable IN LISTS variables)
        string(APPEND settings "set([==[${variable}]==] [==[${${variable}}]==] CACHE STRING \"\" FORCE)\n")
    endforeach()
    file(WRITE ${folder}/settings.cmake "${settings}")
    file(REMOVE ${folder}/started)

    execute_process(OUTPUT_QUIET ERROR_FILE ${folder}/errors.txt RESULT_VARIABLE failed
        COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_FUNCTION_LIST_DIR} -B ${folder}
            -G ${CMAKE_GENERATOR} -U${package}_DIR -C ${folder}/settings.cmake
            "-DSEARCH=${search}" "-DTARGETS=${targets}")
    if(failed AND EXISTS ${folder}/started)
        file(READ ${folder}/errors.txt errors)
        message(VERBOSE "uikit: skipped ${search}, which fails:\n${errors}")
        set(${out} OFF PARENT_SCOPE)
    endif()
endfunction()
