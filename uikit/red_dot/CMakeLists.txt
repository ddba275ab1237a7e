uikit_add_library(red_dot
    PUBLIC uikit::events
    SOURCES
        detail/dot_flush.cpp
        detail/dot_graph.cpp
        explain.cpp
        red_dots.cpp
        row_dots.cpp
        seen_marks.cpp
)
