add_custom_target(examples)

# uikit_add_example(<name> <library> [WORKING_DIRECTORY <folder>]) builds <name>.cpp and runs it as a
# test, if the build has that library, or each of a list. It must print exactly what <name>.txt holds.
function(uikit_add_example name library)
    foreach(needed IN LISTS library)
        if(NOT TARGET ${needed})
            return()
        endif()
    endforeach()
    add_executable(example_${name} ${name}.cpp)
    uikit_configure_target(example_${name})
    target_link_libraries(example_${name} PRIVATE ${library})
    add_dependencies(examples example_${name})
    add_test(NAME example.${name} COMMAND ${CMAKE_COMMAND}
        "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
        -DPROGRAM=$<TARGET_FILE:example_${name}>
        -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt
        -P ${PROJECT_SOURCE_DIR}/cmake/check_example.cmake)
    set_tests_properties(example.${name} PROPERTIES LABELS "docs;examples" ${ARGN})
endfunction()

uikit_add_example(bag_view uikit::uikit)
uikit_add_example(battle uikit::sim_bridge WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
uikit_add_example(battle_addon uikit::sim_bridge WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
uikit_add_example(battle_view uikit::inspector WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
uikit_add_example(behavior uikit::sim_bridge)
uikit_add_example(bindings uikit::uikit)
uikit_add_example(box_selection uikit::imgui)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/desync)  # own_loop writes files of the same names
uikit_add_example(desync uikit::recording WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/desync)
uikit_add_example(events uikit::uikit)
uikit_add_example(first_look "uikit::red_dot;uikit::binding")
uikit_add_example(hero_roster "uikit::inventory;uikit::binding")
uikit_add_example(inspector uikit::inspector_panels)
uikit_add_example(inventory uikit::uikit)
uikit_add_example(list_imgui uikit::imgui)
uikit_add_example(list_motion uikit::uikit)
uikit_add_example(list_retained uikit::uikit)
uikit_add_example(list_rows uikit::list)
uikit_add_example(log uikit::uikit)
uikit_add_example(names uikit::state)
uikit_add_example(lua_host uikit::lua)
uikit_add_example(own_loop "uikit::recording;uikit_dep::entt")
uikit_add_example(parallel uikit::uikit)
uikit_add_example(pools uikit::uikit)
uikit_add_example(red_dots uikit::uikit)
uikit_add_example(red_dots_wiring uikit::uikit)
uikit_add_example(saves uikit::uikit)
uikit_add_example(search uikit::search)
uikit_add_example(server_bag uikit::uikit)
uikit_add_example(sim_math uikit::sim_bridge)
uikit_add_example(sim_world uikit::sim_bridge)
uikit_add_example(space uikit::sim_bridge)
uikit_add_example(stacks uikit::uikit)
uikit_add_example(tables uikit::uikit)
uikit_add_example(tasks uikit::uikit)
uikit_add_example(tasks_work uikit::uikit)
uikit_add_example(timeline uikit::sim_bridge)
uikit_add_example(translation uikit::uikit WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# This one opens a window, so it is only built. It takes SDL2 and ImGui's backends from the demo.
if(UIKIT_BUILD_DEMO)
    add_executable(example_sdl_loop sdl_loop.cpp)
    uikit_configure_target(example_sdl_loop)
    target_link_libraries(example_sdl_loop
        PRIVATE uikit::imgui uikit_dep::sdl $<TARGET_NAME_IF_EXISTS:uikit_imgui_backends>)
endif()

# This one is two processes: the first pipes its port to the second.
uikit_find(enet PKG_CONFIG libenet)
if(TARGET uikit_dep::enet AND TARGET uikit::timeline)
    add_executable(example_lockstep_udp lockstep_udp.cpp)
    uikit_configure_target(example_lockstep_udp)
    target_link_libraries(example_lockstep_udp PRIVATE uikit::timeline uikit_dep::enet)
    add_dependencies(examples example_lockstep_udp)
    add_test(NAME example.lockstep_udp COMMAND ${CMAKE_COMMAND}
        "-DPROGRAM=$<TARGET_FILE:example_lockstep_udp>;host;COMMAND;$<TARGET_FILE:example_lockstep_udp>;join"
        -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/lockstep_udp.txt
        -P ${PROJECT_SOURCE_DIR}/cmake/check_example.cmake)
    set_tests_properties(example.lockstep_udp PROPERTIES LABELS "docs;examples")
endif()
