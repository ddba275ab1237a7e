uikit_add_library(recording
    PUBLIC uikit::timeline
    PRIVATE uikit::io uikit_dep::zstd
    SOURCES
        detail/compression.cpp
        detail/outputs.cpp
        detail/replay_format.cpp
        detail/replay_reader.cpp
        detail/replay_writer.cpp
        detail/write_queue.cpp
        recorder.cpp
        recording.cpp
        replay_file.cpp
        replay_io.cpp
)
