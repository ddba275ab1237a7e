target_sources(uikit_uikit PRIVATE
    detail/listener_list.cpp
    subscription.cpp
)
