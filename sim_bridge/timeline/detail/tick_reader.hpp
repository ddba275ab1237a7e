#pragma once

#include <sim_bridge/timeline/detail/history.hpp>
#include <sim_bridge/timeline/detail/sim_instance.hpp>

#include <optional>

namespace sim_bridge::detail {

/// Gives the state and the events of any tick of one history: the stored ones, or else those that a
/// sim of its own works out. Ascending ticks are the cheap order. A result is valid until a call
/// for another tick, or a change of the history. Start a new reader when ticks leave the history.
class TickReader {
public:
    /// The stored state. The code is `not_found` where there is none.
    uikit::Result<Value> stored_state(const History& history, Tick tick);
    uikit::Result<Value> state(const History& history, Tick tick);
    /// The list of the tick's events, or absent if it has no such list.
    uikit::Result<Value> events(const History& history, Tick tick);

private:
    uikit::Result<> simulate(const History& history, Tick tick);

    PackedStates::Cursor cursor_;
    std::optional<std::size_t> checked_frame_;
    std::optional<SimInstance> sim_;
    Snapshot events_;
};

}  // namespace sim_bridge::detail
