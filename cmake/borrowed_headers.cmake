# Lends a cross build this machine's header-only packages, and a zstd that was built for its target.

# Debian's targets for these header-only packages add /usr/include, where a cross compiler would find
# the wrong C library. So each gets a target of its own, with a folder of links.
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

# The folder that unpack_foreign_zstd in .ci/packages.sh has filled.
if(UIKIT_FOREIGN_ZSTD AND NOT TARGET zstd::libzstd)
    add_library(zstd::libzstd INTERFACE IMPORTED GLOBAL)
    target_include_directories(zstd::libzstd INTERFACE ${UIKIT_FOREIGN_ZSTD}/include)
    target_link_libraries(zstd::libzstd INTERFACE ${UIKIT_FOREIGN_ZSTD}/libzstd.a)
endif()
