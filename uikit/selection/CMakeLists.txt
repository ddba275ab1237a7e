uikit_add_library(selection
    PUBLIC uikit::core
    SOURCES
        box_selection.cpp
)
