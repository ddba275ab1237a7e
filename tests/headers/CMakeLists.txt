file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/uikit/*.hpp ${PROJECT_SOURCE_DIR}/sim_bridge/*.hpp)
list(FILTER headers EXCLUDE REGEX "/(detail|io|tool|cli)/")
if(NOT TARGET uikit_dep::imgui)
    list(FILTER headers EXCLUDE REGEX "/(imgui|inspector)/|_panels?\\.hpp$")
endif()
list(FILTER headers EXCLUDE REGEX "/entt\\.hpp$")  # it includes the game's own EnTT

# uikit_compile_headers(<target> <source>...) needs no library to be built first.
function(uikit_compile_headers target)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    uikit_configure_target(${target})
    target_link_libraries(${target} PRIVATE uikit_dep::json $<TARGET_NAME_IF_EXISTS:uikit_dep::imgui>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Each public header compiles alone, with this build's flags. That takes a minute, so the test runs
# only under `ctest -C soak`, as the bare preset does.
set(sources "")
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()
uikit_compile_headers(headers_alone ${sources})
add_test(NAME headers CONFIGURATIONS soak
    COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target headers_alone)
set_tests_properties(headers PROPERTIES LABELS headers RUN_SERIAL ON TIMEOUT 3600)

# They also compile after the macros of a game's other headers.
list(JOIN headers ">\n#include <" includes)
file(CONFIGURE OUTPUT after_macros.cpp
    CONTENT "#include <tests/headers/host_macros.hpp>\n#include <${includes}>\n")
uikit_compile_headers(headers_after_macros ${CMAKE_CURRENT_BINARY_DIR}/after_macros.cpp)
set_target_properties(headers_after_macros PROPERTIES EXCLUDE_FROM_ALL OFF)
add_dependencies(test_programs headers_after_macros)
