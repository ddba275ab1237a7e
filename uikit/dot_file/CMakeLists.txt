uikit_add_library(dot_file
    PUBLIC uikit::red_dot
    PRIVATE uikit::io
    SOURCES
        detail/dot_plan.cpp
        dot_file.cpp
)
