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
    /// Of the last step, if it had checkpoints on.
    [[nodiscard]] std::span<const SystemHash> systems() const noexcept { return systems_; }

    /// `state` has the sim's layout. Both captured states become it.
    uikit::Result<> restore(Tick tick, std::string_view state);
    /// Gets as near before `target` as a stored state allows, unless the sim is nearer already.
    uikit::Result<> approach(const History& history, Tick target);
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
        const History& history, const History::Row& row) const;

private:
    bool restore_packed(const History& history, Tick tick);
    void roll_back_if_torn();

    std::unique_ptr<AnySim> sim_;
    Tick tick_;
    Tick captured_tick_ = 0;
    bool torn_ = false;  // a step or a restore has begun and not returned
    Snapshot state_;
    Snapshot previous_;
    Snapshot scratch_;
    std::uint64_t hash_ = 0;
    std::vector<SystemHash> systems_;
};

/// Empty unless both lists have entries and one differs.
std::string first_differing_system(std::span<const SystemHash> left,
                                   std::span<const SystemHash> right);

}  // namespace sim_bridge::detail
