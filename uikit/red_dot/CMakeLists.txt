uikit_add_library(red_dot
    PUBLIC uikit::events
    SOURCES
        detail/dot_edges.cpp
        detail/dot_flush.cpp
        detail/dot_graph.cpp
        detail/dot_history.cpp
        detail/dot_names.cpp
        detail/dot_watchers.cpp
        detail/dot_ways.cpp
        dot_group.cpp
        explain.cpp
        read_dots.cpp
        red_dots.cpp
        row_dots.cpp
        seen_marks.cpp
)
