uikit_add_library(timeline
    PUBLIC uikit::events uikit::state
    SOURCES
        compare.cpp
        detail/history.cpp
        detail/lockstep/link.cpp
        detail/lockstep/match.cpp
        detail/lockstep/match_followers.cpp
        detail/lockstep/match_timing.cpp
        detail/lockstep/packets.cpp
        detail/lockstep/seats.cpp
        detail/migration.cpp
        detail/named_diff.cpp
        detail/packed_states.cpp
        detail/playback.cpp
        detail/scrub.cpp
        detail/sim_instance.cpp
        detail/tick_reader.cpp
        detail/value_limits.cpp
        lockstep.cpp
        replay.cpp
        timeline.cpp
        verify.cpp
)
if(TARGET uikit_timeline)
    # Replay files need zstd, and come with the timeline wherever that is found.
    target_link_libraries(uikit_timeline INTERFACE $<TARGET_NAME_IF_EXISTS:uikit::recording>)
endif()
