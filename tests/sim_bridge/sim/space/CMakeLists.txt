uikit_add_tests(space REAL_DATA SOAK LIBRARIES uikit::sim SOURCES
    path_finder_test.cpp
    spatial_grid_test.cpp
    tile_map_test.cpp
    walking_test.cpp
)
