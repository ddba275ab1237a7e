uikit_add_library(timeline
    PUBLIC uikit::events uikit::state
    PRIVATE uikit::io
    SOURCES
        compare.cpp
        detail/file_values.cpp
        detail/packets.cpp
        detail/playhead.cpp
        detail/replay_format.cpp
        detail/runner.cpp
        detail/tape.cpp
        lockstep.cpp
        recorder.cpp
        replay.cpp
        timeline.cpp
        verify.cpp
)
