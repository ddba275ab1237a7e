uikit_add_library(log
    PUBLIC uikit::core uikit_dep::json
    PRIVATE uikit::io
    SOURCES
        detail/terminal.cpp
        log.cpp
)
