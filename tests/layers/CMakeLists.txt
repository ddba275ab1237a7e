set(check_layers -P ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} ${check_layers})
set_tests_properties(layers PROPERTIES LABELS layers)

# The check must catch each kind of fault, planted in a tree of one line.
function(uikit_plant name file line complaint)
    set(root ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(WRITE ${root}/uikit/core/empty.cpp "")
    file(WRITE ${root}/${file} "${line}\n")
    add_test(NAME layers.${name} COMMAND ${CMAKE_COMMAND} -DROOT=${root} ${check_layers})
    set_tests_properties(layers.${name} PROPERTIES
        LABELS layers PASS_REGULAR_EXPRESSION "${file} .*${complaint}")
endfunction()

uikit_plant(upward uikit/list/a.hpp "#include <uikit/inventory/bag.hpp>" "only the folders above")
uikit_plant(other_target uikit/list/a.hpp "#include <uikit/core/log.hpp>" "only the folders above")
uikit_plant(detail uikit/list/a.hpp "#include <uikit/events/detail/a.hpp>" "private to its own folder")
uikit_plant(package uikit/list/a.cpp "#include <utf8proc.h>" "only the standard library")
uikit_plant(sim sim_bridge/battle/a.cpp "#include <uikit/events/signal.hpp>" "the sim takes only")
uikit_plant(imgui uikit/red_dot/a.cpp "#include <imgui.h>" "this folder draws nothing")
uikit_plant(attribute uikit/list/a.hpp "[[gnu::cold]] void f()" "shows MSVC a GNU attribute")
uikit_plant(example demo_app/screens/a.cpp "#include <uikit/list/detail/a.hpp>" "uses what is not public")
