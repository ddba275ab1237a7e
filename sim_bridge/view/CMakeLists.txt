uikit_add_library(view
    PUBLIC uikit::binding uikit::timeline
    SOURCES
        detail/changes.cpp
)
