uikit_add_library(task
    PUBLIC uikit::events uikit::text
    SOURCES
        detail/await_stack.cpp
        detail/frame_pool.cpp
        detail/scheduler_state.cpp
        scheduler.cpp
        wait.cpp
        work.cpp
)
