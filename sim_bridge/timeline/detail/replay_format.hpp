#pragma once

#include <sim_bridge/timeline/detail/history.hpp>
#include <uikit/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// docs/replays.md describes the file.

namespace sim_bridge::detail {

inline constexpr std::uint64_t max_replay_bytes = std::uint64_t{1} << 30U;

struct TickChunk {
    Tick tick = 0;
    std::uint64_t hash = 0;
    std::uint64_t marks = 0;
    std::string commands;
    std::vector<SystemHash> systems;

    SIM_BRIDGE_FIELDS(TickChunk, tick, hash, marks, commands, systems)
};

/// Appends a file's parts to `bytes`, which the caller may empty at any time.
class ReplayWriter {
public:
    /// The header and all that the history holds, with keyframes at least `keyframe_gap` ticks
    /// apart.
    void begin(const History& history, Tick keyframe_gap);
    /// A tick that is not after the last one replaces it and those that follow.
    void tick(const History& history, Tick tick);
    /// The state of the last tick.
    void keyframe(std::string_view state);
    void end();

    /// How far the last tick is from a keyframe.
    [[nodiscard]] Tick since_keyframe() const noexcept {
        return last_.tick - keyframe_ticks_.back();
    }

    std::string bytes;

private:
    void chunk(char kind, std::string_view payload);

    TickChunk last_;
    std::string payload_;
    std::vector<Tick> keyframe_ticks_;
};

uikit::Result<> read_replay(std::string_view bytes, std::string_view file, History& history);

}  // namespace sim_bridge::detail
