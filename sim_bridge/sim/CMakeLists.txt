uikit_add_library(sim
    PUBLIC uikit::state
    PRIVATE uikit::io
    SOURCES
        attributes.cpp
        behavior/detail/compile.cpp
        behavior/detail/program.cpp
        behavior/leaf_args.cpp
        behavior/run.cpp
        behavior/tree.cpp
        behavior/trees.cpp
        blackboard.cpp
        detail/slots.cpp
        formula.cpp
        math/angle.cpp
        math/decimal.cpp
        math/detail/wide.cpp
        math/vec2.cpp
        modifier.cpp
        names.cpp
        space/crowd.cpp
        space/map_file.cpp
        space/path_finder.cpp
        space/route.cpp
        space/spatial_grid.cpp
        space/tile_map.cpp
        world.cpp
)
