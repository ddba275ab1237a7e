set(check_layers -P ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} ${check_layers})
set_tests_properties(layers PROPERTIES LABELS layers)

# The check must catch each kind of fault, planted in a tree of one file.
function(uikit_plant_include name file header complaint)
    set(root ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(WRITE ${root}/${file} "#include <${header}>\n")
    add_test(NAME layers.${name} COMMAND ${CMAKE_COMMAND} -DROOT=${root} ${check_layers})
    set_tests_properties(layers.${name} PROPERTIES
        LABELS layers PASS_REGULAR_EXPRESSION "${file} includes ${header}: ${complaint}")
endfunction()

uikit_plant_include(upward uikit/list/a.hpp uikit/inventory/bag.hpp "a folder includes only")
uikit_plant_include(sim sim_bridge/battle/a.cpp uikit/events/signal.hpp "the sim takes only")
uikit_plant_include(imgui uikit/red_dot/a.cpp imgui.h "this folder draws nothing")

set(root ${CMAKE_CURRENT_BINARY_DIR}/example)
file(WRITE ${root}/uikit/core/a.cpp "")
file(WRITE ${root}/demo_app/screens/a.cpp "#include <uikit/core/detail/text.hpp>\n")
add_test(NAME layers.example COMMAND ${CMAKE_COMMAND} -DROOT=${root} ${check_layers})
set_tests_properties(layers.example PROPERTIES
    LABELS layers PASS_REGULAR_EXPRESSION "screens/a.cpp is an example, and uses what is not public")
