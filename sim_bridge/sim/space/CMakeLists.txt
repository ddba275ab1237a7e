target_sources(uikit_sim_bridge PRIVATE
    crowd.cpp
    map_file.cpp
    path_finder.cpp
    route.cpp
    spatial_grid.cpp
    tile_map.cpp
)
