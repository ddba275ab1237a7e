uikit_add_library(timeline
    PUBLIC uikit::events uikit::state
    PRIVATE uikit::io
    SOURCES
        compare.cpp
        detail/history.cpp
        detail/migration.cpp
        detail/playback.cpp
        detail/replay_format.cpp
        detail/sim_instance.cpp
        detail/value_limits.cpp
        lockstep.cpp
        recorder.cpp
        replay.cpp
        timeline.cpp
        verify.cpp
)
