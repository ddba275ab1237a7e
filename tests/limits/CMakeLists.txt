# These tests cap the address space, of which a sanitizer reserves terabytes.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES "sanitize"
        OR NOT TARGET uikit-tables OR NOT TARGET uikit-battle)
    return()
endif()

uikit_add_tests(limits SOAK LIBRARIES uikit::sim_bridge SOURCES
    capped.cpp
    content_test.cpp
    dots_test.cpp
    replays_test.cpp
    saves_test.cpp
    tables_test.cpp
)
# Files at the largest limits take too long without optimisation.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    set_tests_properties(limits.soak PROPERTIES DISABLED TRUE)
endif()
if(TARGET uikit::xlsx)
    target_sources(limits_tests PRIVATE workbooks_test.cpp)
    target_link_libraries(limits_tests PRIVATE uikit_dep::libzip)
endif()
add_dependencies(limits_tests uikit-tables uikit-battle)
target_compile_definitions(limits_tests PRIVATE UIKIT_PROGRAMS="$<TARGET_FILE_DIR:uikit-tables>")
