target_sources(uikit_uikit PRIVATE
    detail/listener_list.cpp
    detail/queued_event.cpp
    event_bus.cpp
    event_queue.cpp
    subscription.cpp
)
