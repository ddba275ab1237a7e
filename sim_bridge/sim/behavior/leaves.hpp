#pragma once

#include <sim_bridge/sim/behavior/detail/leaf_set.hpp>
#include <sim_bridge/sim/behavior/leaf_args.hpp>
#include <sim_bridge/sim/behavior/status.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <utility>

namespace sim_bridge {

/// An action that has something to undo or to remember.
template <class Agent>
struct Action {
    /// `NodeStatus(Agent&, const ActionStep&)`, called each tick until it succeeds or fails.
    detail::AgentCallback<Agent, NodeStatus, const ActionStep&> tick{};
    /// `void(Agent&, const ActionStep&, NodeStatus outcome)`, optional. Called exactly once for
    /// each start, on the tick that the action ends. `outcome` is `idle` when it was aborted.
    detail::AgentCallback<Agent, void, const ActionStep&, NodeStatus> leave{};
    std::uint32_t memory_words = 0;  ///< The size of `ActionStep::memory`.
};

/// The conditions, actions and values that a game's tree files may name. `Agent` is whatever its
/// leaves need to do their work: usually the world and one unit's id.
///
/// Register a leaf itself, or a factory that takes a `LeafArgs&` and returns the leaf. A factory
/// runs at load, once for each place that names it:
///
///     leaves.condition("health_below", [](LeafArgs& args) {
///         return [limit = args.number("limit")](const Unit& unit) { return unit.health < limit; };
///     });
///
/// All agents share a leaf, so it keeps no state of its own. A name that is registered twice is a
/// mistake, and keeps its first leaf. A leaf runs on whichever thread ticks its tree.
template <class Agent>
class Leaves {
public:
    /// Registers a `bool(const Agent&)` for `{"condition": name}`.
    template <class F>
    void condition(std::string name, F leaf) {
        set_.conditions.add(std::move(name), [kept = std::move(leaf)](LeafArgs& args) {
            return detail::AgentCallback<const Agent, bool>(make(kept, args)).erased;
        });
    }

    /// Registers a `NodeStatus(Agent&, const ActionStep&)`, or a factory of an `Action`, for
    /// `{"action": name}`.
    template <class F>
    void action(std::string name, F leaf) {
        set_.actions.add(std::move(name), [kept = std::move(leaf)](LeafArgs& args) {
            Action<Agent> made{make(kept, args)};
            return detail::ActionLeaf{std::move(made.tick.erased), std::move(made.leave.erased),
                                      made.memory_words};
        });
    }

    /// Registers a `std::int64_t(const Agent&)`: a duration or count that depends on the agent,
    /// read when its node starts and clamped to [0, 2^31): `{"wait": {"value": name}}`.
    template <class F>
    void value(std::string name, F leaf) {
        set_.values.add(std::move(name), [kept = std::move(leaf)](LeafArgs& args) {
            return detail::AgentCallback<const Agent, std::int64_t>(make(kept, args)).erased;
        });
    }

    /// For the kit's own loaders.
    [[nodiscard]] const detail::LeafSet& erased() const noexcept { return set_; }

private:
    template <class F>
    static auto make(const F& leaf_or_factory, LeafArgs& args) {
        if constexpr (std::invocable<const F&, LeafArgs&>) {
            return leaf_or_factory(args);
        } else {
            return leaf_or_factory;
        }
    }

    detail::LeafSet set_;
};

}  // namespace sim_bridge
