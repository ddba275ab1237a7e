uikit_add_library(dot_file
    PUBLIC uikit::red_dot
    PRIVATE uikit::io
    SOURCES
        detail/dot_pattern.cpp
        detail/dot_plan.cpp
        detail/dot_wiring.cpp
        dot_file.cpp
)
