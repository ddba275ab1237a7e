uikit_add_library(task
    PUBLIC uikit::events
    SOURCES
        detail/frame_pool.cpp
        detail/schedule.cpp
        detail/strand.cpp
        scheduler.cpp
        wait.cpp
        work.cpp
)
