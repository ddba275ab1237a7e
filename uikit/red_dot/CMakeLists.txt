target_sources(uikit_uikit PRIVATE
    detail/dot_flush.cpp
    detail/dot_graph.cpp
    detail/dot_plan.cpp
    dot_file.cpp
    explain.cpp
    red_dots.cpp
    row_dots.cpp
    save_sections.cpp
    seen_marks.cpp
)
