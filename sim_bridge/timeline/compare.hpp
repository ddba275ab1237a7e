#pragma once

#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/timeline/divergence.hpp>
#include <sim_bridge/timeline/replay.hpp>
#include <sim_bridge/timeline/timeline.hpp>

#include <optional>
#include <string>
#include <vector>

namespace sim_bridge {

/// One side of a comparison. A replay knows the states that it stores, and needs no sim. A
/// timeline can work out any others. A `Run` only refers to its replay or timeline, so use it as a
/// parameter.
struct Run {
    // NOLINTBEGIN(google-explicit-constructor): callers pass either
    Run(const Replay& recorded) noexcept : replay(recorded) {}
    Run(const AnyTimeline& playable) noexcept : replay(playable.replay()), timeline(&playable) {}
    // NOLINTEND(google-explicit-constructor)

    const Replay& replay;
    const AnyTimeline* timeline = nullptr;
};

/// How two runs differ, causes first.
struct Comparison {
    /// Differences in the sim's name and version, its setup, and the ticks that each run covers.
    std::vector<Difference> setup{};
    /// Differences at the first tick whose commands or players differ. Empty if the states diverged
    /// earlier.
    std::vector<Difference> commands{};
    Tick commands_tick = 0;
    std::optional<Divergence> divergence{};
    /// How many ticks both runs hold.
    Tick shared_ticks = 0;
    /// The last of them before any divergence. Empty if the runs differ from the start.
    std::optional<Tick> last_equal_tick{};

    [[nodiscard]] bool same() const noexcept {
        return setup.empty() && commands.empty() && !divergence;
    }
    /// The comparison in a few lines, with up to `max_fields` differences of each sort.
    [[nodiscard]] std::string message(std::size_t max_fields = 10) const;
};

/// Finds where two runs first differ. Call it on the thread of any timeline that is passed.
[[nodiscard]] Comparison compare(const Run& left, const Run& right);

}  // namespace sim_bridge
