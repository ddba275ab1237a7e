uikit_add_library(binding
    PUBLIC uikit::events
    SOURCES
        commands.cpp
        observable.cpp
)
