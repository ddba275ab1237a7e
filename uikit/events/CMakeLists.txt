uikit_add_library(events
    PUBLIC uikit::core
    SOURCES
        detail/listener_list.cpp
        detail/queued_event.cpp
        event_bus.cpp
        event_queue.cpp
        subscription.cpp
)
