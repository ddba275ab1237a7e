uikit_add_library(core
    PUBLIC uikit_dep::threads
    SOURCES
        assert.cpp
        decimal.cpp
        executor.cpp
        message.cpp
        parallel_for.cpp
        result.cpp
        spelling.cpp
)
