target_sources(uikit_sim_bridge PRIVATE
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
