#pragma once

#include <sim_bridge/timeline/detail/history.hpp>
#include <sim_bridge/timeline/detail/sim_instance.hpp>
#include <sim_bridge/timeline/work_budget.hpp>

#include <memory>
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

    // These work toward a tick while the budget lasts, and return true when the calls above have
    // nothing slow left to do for it.

    bool prepare_stored(const History& history, Tick tick, WorkBudget& budget);
    bool prepare_state(const History& history, Tick tick, WorkBudget& budget);
    /// For both the state and the events.
    bool prepare(const History& history, Tick tick, WorkBudget& budget);

    // As those of `AnyTimeline`.
    const AnySim* sim_at(const History& history, Tick tick, WorkBudget& budget);
    [[nodiscard]] Value state_at_hand(Tick tick) const noexcept;

private:
    /// False if the budget ran out first.
    uikit::Result<bool> step_toward(const History& history, Tick tick, WorkBudget& budget);
    uikit::Result<bool> approach(const History& history, Tick tick, WorkBudget& budget);
    uikit::Result<> simulate(const History& history, Tick tick);

    PackedStates::Cursor cursor_;
    std::optional<std::size_t> checked_frame_;
    std::optional<std::size_t> damaged_frame_;  // which the sim steps past, and does not restore
    std::optional<SimInstance> sim_;
    std::unique_ptr<TickReader> for_sim_;  // unpacks where it starts, and so spoils no result
    Snapshot events_;
};

}  // namespace sim_bridge::detail
