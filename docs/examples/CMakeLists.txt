# uikit_add_example(<name> <library>...) builds <name>.cpp and runs it as a test. The example must
# print exactly what <name>.txt holds.
function(uikit_add_example name)
    add_executable(example_${name} ${name}.cpp)
    uikit_configure_target(example_${name})
    target_link_libraries(example_${name} PRIVATE ${ARGN})
    add_test(NAME example.${name} COMMAND ${CMAKE_COMMAND}
        -DPROGRAM=$<TARGET_FILE:example_${name}>
        -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt
        -P ${PROJECT_SOURCE_DIR}/cmake/check_example.cmake)
    set_tests_properties(example.${name} PROPERTIES LABELS docs)
endfunction()

file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(example IN LISTS examples)
    cmake_path(GET example STEM name)
    file(READ ${example} text)
    set(libraries uikit::uikit)
    if(text MATCHES "#include <uikit/imgui/")
        list(APPEND libraries uikit::imgui)
    endif()
    if(text MATCHES "#include <sim_bridge/")
        list(APPEND libraries uikit::sim_bridge)
    endif()
    if(text MATCHES "#include <sim_bridge/(inspector|battle_view)/")
        list(APPEND libraries uikit::inspector)
    endif()
    uikit_add_example(${name} ${libraries})
endforeach()
set_tests_properties(example.battle example.battle_view
    PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
