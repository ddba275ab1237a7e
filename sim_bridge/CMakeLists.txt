uikit_add_library(sim_bridge)
target_link_libraries(uikit_sim_bridge PUBLIC uikit::uikit PRIVATE $<BUILD_INTERFACE:uikit_dep::xxhash>)
# In position-independent code GCC otherwise inlines no exported function, in case the loader
# replaces it. A tick makes many small calls of that kind.
target_compile_options(uikit_sim_bridge PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# In layer order: a folder includes only those above it.
add_subdirectory(state)
add_subdirectory(timeline)
add_subdirectory(view)
if(TARGET uikit::imgui)
    add_subdirectory(inspector)
endif()
add_subdirectory(sim/math)
add_subdirectory(sim)
add_subdirectory(sim/space)
add_subdirectory(sim/behavior)
add_subdirectory(battle)
add_subdirectory(content)
add_subdirectory(battle_view)
if(UIKIT_BUILD_TOOLS)
    add_subdirectory(cli)
endif()
