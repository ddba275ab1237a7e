uikit_add_library(events
    PUBLIC uikit::core
    SOURCES
        event_bus.cpp
        event_queue.cpp
        subscription.cpp
        tracked.cpp
)
