#pragma once

#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/state/sim.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sim_bridge {

/// The first tick at which two runs have different states. When one is a recording and the other a
/// re-simulation, the recording is on the left.
struct Divergence {
    Tick tick = 0;
    std::uint64_t left_hash = 0;
    std::uint64_t right_hash = 0;
    /// The first checkpoint of that tick that differs. Empty unless both runs have checkpoints.
    std::string system{};
    /// Up to 100 fields that differ at `fields_tick`: the first tick, from `tick` on, at which both
    /// states are known. Empty if there is no such tick.
    std::vector<Difference> fields{};
    Tick fields_tick = 0;
    /// The unordered containers that a restored sim held before that tick. A restore does not keep
    /// their order, so they are the cause if the step iterates over one.
    std::vector<std::string> unordered{};

    /// A line for the tick, and one for each of the first `max_fields` fields.
    [[nodiscard]] std::string message(std::size_t max_fields = 10) const;
};

}  // namespace sim_bridge
