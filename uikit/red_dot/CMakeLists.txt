target_sources(uikit_uikit PRIVATE
    detail/dot_flush.cpp
    detail/dot_graph.cpp
    explain.cpp
    red_dots.cpp
)
