#pragma once

#include <sim_bridge/sim/entity_table.hpp>
#include <sim_bridge/state/sim.hpp>
#include <uikit/core/callback.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sim_bridge {

/// One state machine for each of any number of agents. `State` is an enum.
///
/// Being in a state is an entity attached to the agent, and the leave hook is that entity's
/// release. So every enter has exactly one leave, whether the state changes, the machine stops or
/// the agent is closed, and whatever the state owns goes with it.
template <class State>
class StateMachines {
public:
    /// The state that an agent is in, and the tick at which it entered.
    struct Stay {
        State state{};
        Tick since = 0;

        SIM_BRIDGE_FIELDS(Stay, state, since)
    };

    /// Callbacks for state changes, all optional. `enter` and `leave` may change the agent's state
    /// again.
    struct Hooks {
        uikit::Callback<bool(State from, State to)> allows{};
        /// Give `scope` the locks and effects that must last only as long as the state.
        uikit::Callback<void(Entity agent, State state, Entity scope)> enter{};
        uikit::Callback<void(Entity agent, State state)> leave{};
    };

    StateMachines(World& world, Hooks hooks)
        : world_(&world),
          hooks_(std::move(hooks)),
          stays_(world, "state", [this](Entity scope, const Stay& stay) {
              if (hooks_.leave) hooks_.leave(world_->ties(scope).host, stay.state);
          }) {}

    /// Leaves the agent's state, if it has one, and enters `next`. Does nothing and returns true
    /// when it is already there; returns false when `allows` refuses or the agent is not open.
    bool change(Entity agent, State next, Tick now) {
        // A leave hook may enter another state, which must then be left in its turn.
        while (const Entity current = scope(agent)) {
            const State from = stays_[current].state;
            if (from == next) return true;
            if (hooks_.allows && !hooks_.allows(from, next)) return false;
            world_->close(current);
        }
        if (!world_->is_open(agent)) return false;
        const Entity entered = stays_.create({next, now}, {.host = agent});
        if (hooks_.enter) hooks_.enter(agent, next, entered);
        return true;
    }

    /// Leaves the agent's state and enters none.
    void stop(Entity agent) { world_->close(scope(agent)); }

    /// The entity of the agent's present state, or none. Linear in what is attached to the agent.
    [[nodiscard]] Entity scope(Entity agent) const noexcept {
        for (const Entity attached : world_->attached(agent)) {
            if (stays_.contains(attached)) return attached;
        }
        return {};
    }
    /// The agent's present state, or null while it is in none.
    [[nodiscard]] const Stay* current(Entity agent) const noexcept {
        return stays_.find(scope(agent));
    }

    [[nodiscard]] const EntityTable<Stay>& stays() const noexcept { return stays_; }
    void reserve(std::size_t agents) { stays_.reserve(agents); }

private:
    static_assert(std::is_enum_v<State>);

    World* world_;
    Hooks hooks_;
    EntityTable<Stay> stays_;

    SIM_BRIDGE_FIELDS_EXCEPT(StateMachines, (world_, hooks_), stays_)
};

}  // namespace sim_bridge
