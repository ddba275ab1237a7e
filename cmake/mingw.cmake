# A toolchain file: static Windows programs from Debian's MinGW, run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../.ci/wine)

set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
# The stack is as small as MSVC's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,1048576")
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_DISABLE_FIND_PACKAGE_PkgConfig ON)

# Debian's targets for these header-only packages add /usr/include, where MinGW would find Linux's C
# library. So each gets a target of its own, with a folder of links.
function(uikit_borrow_headers target name)
    if(NOT TARGET ${target})
        set(links ${CMAKE_BINARY_DIR}/borrowed)
        file(MAKE_DIRECTORY ${links})
        file(CREATE_LINK /usr/include/${name} ${links}/${name} SYMBOLIC)
        add_library(${target} INTERFACE IMPORTED GLOBAL)
        target_include_directories(${target} INTERFACE ${links})
    endif()
endfunction()
uikit_borrow_headers(nlohmann_json::nlohmann_json nlohmann)
uikit_borrow_headers(CLI11::CLI11 CLI)
uikit_borrow_headers(doctest::doctest doctest)
uikit_borrow_headers(xxHash::xxhash xxhash.h)
