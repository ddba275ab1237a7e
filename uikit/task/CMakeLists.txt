target_sources(uikit_uikit PRIVATE
    detail/frame_pool.cpp
    detail/schedule.cpp
    detail/strand.cpp
    scheduler.cpp
    wait.cpp
    work.cpp
)
