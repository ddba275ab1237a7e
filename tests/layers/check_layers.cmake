# cmake -DROOT=<source tree> -P check_layers.cmake lists every include that breaks the layering.
cmake_minimum_required(VERSION 3.25)

set(standard_only
    uikit/core uikit/text uikit/events uikit/binding uikit/task uikit/red_dot uikit/list
    uikit/selection uikit/inventory)
set(layers ${standard_only}
    uikit/search uikit/io uikit/log uikit/dot_file uikit/save uikit/tables uikit/imgui uikit/lua
    sim_bridge/state sim_bridge/timeline sim_bridge/view sim_bridge/inspector sim_bridge/sim
    sim_bridge/battle sim_bridge/content sim_bridge/battle_view sim_bridge/cli)
set(deterministic sim_bridge/sim sim_bridge/battle)
set(drawing uikit/imgui sim_bridge/inspector sim_bridge/battle_view)

# The manual shows these headers in another folder than that of their target.
set(layer_of_uikit/core/log.hpp uikit/log)
set(layer_of_uikit/red_dot/dot_file.hpp uikit/dot_file)
set(layer_of_uikit/inventory/item_tables.hpp uikit/tables)

function(layer_of path out)
    string(REGEX MATCH "^(uikit|sim_bridge|demo_app|tests)/[^/]+" layer ${path})
    if(DEFINED layer_of_${path})
        set(layer ${layer_of_${path}})
    elseif(layer STREQUAL "sim_bridge/recording")
        set(layer sim_bridge/timeline)  # the part of it that needs zstd
    endif()
    set(${out} "${layer}" PARENT_SCOPE)
endfunction()

function(fault_of_include layer header out)
    layer_of(${header} theirs)
    list(FIND layers ${layer} rank)
    list(FIND layers "${theirs}" their_rank)
    if(theirs AND (their_rank EQUAL -1 OR their_rank GREATER rank))
        set(${out} "a folder includes only the folders above it" PARENT_SCOPE)
    elseif(theirs AND NOT theirs STREQUAL layer AND header MATCHES "/detail/")
        set(${out} "detail/ is private to its own folder" PARENT_SCOPE)
    elseif(theirs AND layer IN_LIST deterministic AND NOT theirs IN_LIST deterministic
           AND NOT theirs MATCHES "^(uikit/(core|text|io)|sim_bridge/state)$")
        set(${out} "the sim takes only core, text, io and state" PARENT_SCOPE)
    elseif((header MATCHES "^imgui" OR theirs IN_LIST drawing) AND NOT layer IN_LIST drawing)
        set(${out} "this folder draws nothing" PARENT_SCOPE)
    elseif(NOT theirs AND layer IN_LIST standard_only AND header MATCHES "[./]"
           AND NOT header STREQUAL "sanitizer/asan_interface.h")
        set(${out} "this folder needs only the standard library" PARENT_SCOPE)
    elseif(header MATCHES "^SDL")
        set(${out} "only the demo knows SDL" PARENT_SCOPE)
    elseif(header MATCHES "\\.\\./")
        set(${out} "includes start at the repository's root" PARENT_SCOPE)
    endif()
endfunction()

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/uikit/*.?pp ${ROOT}/sim_bridge/*.?pp)
if(NOT files)
    message(FATAL_ERROR "There are no sources under \"${ROOT}\"")
endif()
foreach(file IN LISTS files)
    layer_of(${file} layer)
    if(NOT layer IN_LIST layers)
        message(SEND_ERROR "${file} is in no layer")
        continue()
    endif()
    file(STRINGS ${ROOT}/${file} includes REGEX "^ *# *include *[<\"]")
    foreach(include IN LISTS includes)
        string(REGEX REPLACE "^[^<\"]*[<\"]([^>\"]+).*" "\\1" header "${include}")
        set(fault "")
        if(NOT (file MATCHES "/(tool|cli)/" AND header MATCHES "^demo_app/startup/"))
            fault_of_include(${layer} ${header} fault)
        endif()
        if(file MATCHES "^sim_bridge/(state|timeline|view)/" AND header MATCHES "^(zstd|sim_bridge/recording/)")
            set(fault "stepping and lockstep build without zstd")
        endif()
        if(fault)
            message(SEND_ERROR " ${file} includes ${header}: ${fault}")
        endif()
    endforeach()

    file(STRINGS ${ROOT}/${file} attributes REGEX "gnu::|__attribute__")
    if(attributes AND NOT file STREQUAL "uikit/core/compiler_hints.hpp")
        message(SEND_ERROR " ${file} shows MSVC a GNU attribute: use uikit/core/compiler_hints.hpp")
    endif()
endforeach()

# What users copy from must not reach into detail/. The client's platform layer shares the kit's own.
file(GLOB_RECURSE examples RELATIVE ${ROOT}
    ${ROOT}/demo_app/game/*.?pp ${ROOT}/demo_app/screens/*.?pp ${ROOT}/demo_app/ui/*.?pp
    ${ROOT}/docs/examples/*.?pp ${ROOT}/tests/package/*.?pp)
foreach(file IN LISTS examples)
    file(STRINGS ${ROOT}/${file} uses REGEX "/detail/|detail::|compat::")
    if(uses)
        message(SEND_ERROR " ${file} is an example, and uses what is not public: ${uses}")
    endif()
endforeach()

# Two types of one name compile and link, and then share each other's destructor.
file(GLOB_RECURSE client RELATIVE ${ROOT} ${ROOT}/demo_app/*.?pp)
foreach(file IN LISTS files client)
    file(STRINGS ${ROOT}/${file} lines REGEX "^(namespace .*{$|}  // namespace|(struct|class) [^;<]*{$)")
    set(scope "")
    foreach(line IN LISTS lines)
        if(line MATCHES "^}")
            list(POP_BACK scope)
        elseif(line STREQUAL "namespace {")
            list(APPEND scope ${file})
        elseif(line MATCHES "^namespace ([^ ]+)")
            list(APPEND scope ${CMAKE_MATCH_1})
        elseif(line MATCHES "^[a-z]+ (\\[\\[[a-z]+\\]\\] )?([A-Za-z0-9_:]+)")
            string(JOIN "::" type ${scope} ${CMAKE_MATCH_2})
            if(DEFINED home_of_${type} AND NOT home_of_${type} STREQUAL file)
                message(SEND_ERROR " ${file} defines ${type}, and so does ${home_of_${type}}")
            endif()
            set(home_of_${type} ${file})
        endif()
    endforeach()
endforeach()
