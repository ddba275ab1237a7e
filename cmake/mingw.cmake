# A toolchain file: Windows programs from Debian's MinGW, static but for zstd, run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../.ci/wine)

set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
# The stack is as small as MSVC's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,1048576")
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

include(${CMAKE_CURRENT_LIST_DIR}/borrowed_headers.cmake)

# As install_windows_packages in .ci/packages.sh has unpacked it. .ci/wine finds its DLL.
if(NOT TARGET zstd::libzstd)
    cmake_path(SET zstd NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/windows-zstd/Library)
    add_library(zstd::libzstd INTERFACE IMPORTED GLOBAL)
    target_include_directories(zstd::libzstd INTERFACE ${zstd}/include)
    target_link_libraries(zstd::libzstd INTERFACE ${zstd}/lib/zstd.lib)
endif()

# As install_windows_packages in .ci/packages.sh has built it.
if(NOT TARGET utf8proc::utf8proc)
    cmake_path(SET utf8proc NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/mingw-utf8proc)
    add_library(utf8proc::utf8proc INTERFACE IMPORTED GLOBAL)
    target_compile_definitions(utf8proc::utf8proc INTERFACE UTF8PROC_STATIC)
    target_include_directories(utf8proc::utf8proc INTERFACE ${utf8proc})
    target_link_libraries(utf8proc::utf8proc INTERFACE ${utf8proc}/utf8proc.o)
endif()
