#pragma once

#include <sim_bridge/timeline/detail/any_sim.hpp>
#include <sim_bridge/timeline/detail/history.hpp>
#include <sim_bridge/timeline/divergence.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sim_bridge::detail {

/// A sim, the tick that it is at, and its last two captured states.
class SimInstance {
public:
    explicit SimInstance(std::unique_ptr<AnySim> sim, Tick tick = 0);
    /// A new sim at the history's first tick, or why this code cannot re-simulate the history.
    /// With `check_keyframes` it restores each of them, so that no later seek can fail.
    static uikit::Result<SimInstance> open(const SimCode& code, const History& history,
                                           bool check_keyframes = false);

    [[nodiscard]] const AnySim& sim() const noexcept { return *sim_; }
    [[nodiscard]] Tick tick() const noexcept { return tick_; }
    /// As of the last `capture`.
    [[nodiscard]] const Snapshot& state() const noexcept { return state_; }
    [[nodiscard]] const Snapshot& previous() const noexcept { return previous_; }
    [[nodiscard]] std::uint64_t hash() const noexcept { return hash_; }
    /// One of those two, if it is the state of `tick`. Otherwise absent.
    [[nodiscard]] Value state_of(Tick tick) const noexcept;
    /// Whether the sim came to its tick by a step, and so has that tick's events.
    [[nodiscard]] bool has_stepped() const noexcept { return has_stepped_; }
    /// Of the last step, if it had checkpoints on.
    [[nodiscard]] std::span<const SystemHash> systems() const noexcept { return systems_; }

    /// `state` has the sim's layout. Both captured states become it.
    uikit::Result<> restore(Tick tick, std::string_view state);
    /// The tick from which the sim would step to `target`: its own, or that of the nearest state
    /// that is kept uncompressed.
    [[nodiscard]] Tick start_for(const History& history, Tick target) const noexcept;
    /// Goes to that tick.
    uikit::Result<> go_to_start(const History& history, Tick target);
    /// The same, or to a compressed state if that is much nearer.
    uikit::Result<> approach(const History& history, Tick target);

    // What things cost a `WorkBudget`.
    [[nodiscard]] std::size_t step_cost() const noexcept;
    [[nodiscard]] std::size_t restore_cost() const noexcept { return 2 * step_cost(); }

    /// Steps with the row's commands and players. If the sim throws, it is put back at the last
    /// captured tick.
    void step(const History::Row& row, bool checkpoints = false);
    void capture();
    /// Stands at a tick with stored states, and leaves the sim as it is. For a `NoSim`.
    void show(Tick tick, std::string_view state, Snapshot& previous);

    /// How the captured tick differs from the history's, if it does.
    [[nodiscard]] std::optional<Divergence> check_against(const History& history) const;
    /// Runs the captured step again in a new sim, which knows only the declared state before it.
    [[nodiscard]] uikit::Result<std::optional<Divergence>> check_in_new_sim(
        const History& history, const History::Row& row);

private:
    bool restore_packed(const History& history, Tick tick);
    void roll_back_if_torn();

    std::unique_ptr<AnySim> sim_;
    Tick tick_;
    Tick captured_tick_ = 0;
    Tick previous_tick_ = 0;
    bool has_stepped_ = false;
    bool torn_ = false;  // a step or a restore has begun and not returned
    Snapshot state_;
    Snapshot previous_;
    Snapshot scratch_;
    std::uint64_t hash_ = 0;
    std::vector<SystemHash> systems_;
    std::shared_ptr<const void> stored_setup_;  // as read from a history, for `check_in_new_sim`
};

/// A compressed state from which `target` is reached sooner than by steps from `start`, or null.
const PackedStates::Entry* worth_unpacking(const History& history, Tick start, Tick target);

/// Empty unless both lists have entries and one differs.
std::string first_differing_system(std::span<const SystemHash> left,
                                   std::span<const SystemHash> right);

}  // namespace sim_bridge::detail
