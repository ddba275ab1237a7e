# In layer order: a folder includes only those above it.

# For any sim.
add_subdirectory(state)
add_subdirectory(timeline)
add_subdirectory(recording)
add_subdirectory(view)
add_subdirectory(inspector)

# Building blocks, and the stock battle.
add_subdirectory(sim)
add_subdirectory(battle)
add_subdirectory(content)
add_subdirectory(battle_view)
add_subdirectory(battle_view/panels)

uikit_add_library(sim_bridge PUBLIC uikit::battle_view uikit::uikit uikit::view)
uikit_add_library(inspector INSTALL_AS_SOURCE
    PUBLIC uikit::battle_panels uikit::inspector_panels uikit::sim_bridge)
