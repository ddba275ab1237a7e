uikit_add_library(core
    SOURCES
        assert.cpp
        executor.cpp
        message.cpp
        parallel_for.cpp
        result.cpp
)
if(TARGET Threads::Threads)
    target_link_libraries(uikit_core PUBLIC Threads::Threads)
endif()
