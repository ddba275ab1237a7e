uikit_add_tests(list SOAK SOURCES
    anchoring_test.cpp
    any_options_test.cpp
    everyday_slips_test.cpp
    grouped_grid_test.cpp
    layout_test.cpp
    list_model_test.cpp
    motion_test.cpp
    overscroll_test.cpp
    reading_test.cpp
    recycler_test.cpp
    reorder_test.cpp
    row_motion_test.cpp
    screen_model_test.cpp
    selection_test.cpp
    sorted_view_test.cpp
    unreported_edits_test.cpp
)
