#pragma once

#include <sim_bridge/battle/agent.hpp>
#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle/detail/lazy_grid.hpp>
#include <sim_bridge/battle/detail/perception.hpp>
#include <sim_bridge/battle/detail/records.hpp>
#include <sim_bridge/battle/detail/terrain.hpp>
#include <sim_bridge/sim/attributes.hpp>
#include <sim_bridge/sim/blackboard.hpp>
#include <sim_bridge/sim/entity_table.hpp>
#include <sim_bridge/sim/momentary.hpp>
#include <sim_bridge/sim/space/path_finder.hpp>
#include <sim_bridge/sim/state_machines.hpp>
#include <uikit/core/random.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace sim_bridge::battle::detail {

struct Death {
    Entity unit{};
    Entity source{};
    Cause cause{};
};

/// All that a formula may read.
struct HitContext {
    Blow blow{};
    Entity projectile{};
    Entity target{};
    Fixed distance{};
    std::uint16_t stacks = 1;
};

/// An impact on one unit, which waits to land with the others of its tick.
struct Landing {
    /// The impact's damage or healing.
    struct Sum {
        Working working{};
        Fixed amount{};
    };

    HitContext context{};
    Sum damage{};
    Sum healing{};
};

/// Working memory and caches. Nothing here outlasts a tick unless `after_restore` rebuilds it.
struct Scratch {
    uikit::Executor* executor = &uikit::inline_executor();
    const Battle* battle = nullptr;  ///< The one that is stepping.
    Fixed largest_radius{};
    std::vector<std::uint32_t> unit_count;  ///< Living units, by team and then type.
    LazyGrid grid;    ///< Living units by slot, where they stood as the tick began.
    Terrain terrain;  ///< Follows `State::map`.
    PathFinder finder;
    std::vector<Entity> turns;
    std::vector<Landing> landings;
    std::vector<std::uint32_t> signal_order;  ///< Of the current signals, by recipient.
    std::vector<std::uint32_t> hit_units;
    std::vector<Death> deaths;
    std::vector<Entity> leaving;
    Perception perception;  // last, so that it ends before what it reads
};

/// A whole battle. The functions of systems.hpp change it.
struct State {
    explicit State(Setup given);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    virtual ~State() = default;

    uikit::Result<> after_restore();

    // Where `StateWith` adds a game's own.
    virtual void* find_addon(const char* /*tag*/) { return nullptr; }
    virtual void step_addon(Agent& /*scenario*/, Checkpoint /*checkpoint*/) {}
    virtual void let_addon_observe(const Battle& /*battle*/) {}

    [[nodiscard]] std::uint32_t& unit_count(Team team, RuleIndex type) {
        return scratch.unit_count[team * rules.units.size() + type];
    }
    [[nodiscard]] std::uint32_t unit_count(Team team, RuleIndex type) const {
        return scratch.unit_count[team * rules.units.size() + type];
    }

    Setup setup;
    const Rules& rules;

    std::uint32_t tick = 0;
    bool finished = false;
    std::optional<Team> winner;
    uikit::Random random;
    uikit::Random loot_random;  ///< Apart, so that a change to drops changes no fight.

    World world;
    EntityTable<Unit> units;  // first, so that a unit's id starts with its slot
    EntityTable<Projectile> projectiles{world, "projectile"};
    EntityTable<Buff> buffs{world, "buff"};
    EntityTable<Cast> casts;
    EntityTable<Area> areas{world, "area"};
    EntityTable<Weapon> weapons{world, "weapon"};
    EntityTable<Cooldown> cooldowns{world, "cooldown"};
    EntityTable<Cue> cues{world, "cue"};
    EntityTable<Scope> scopes{world, "scope"};
    StateMachines<Activity> machines;
    Attributes attributes;
    Blackboard blackboard;

    TileMap map;
    Entity mode;
    bool script_ended = false;
    std::array<std::uint32_t, cursor_words> script{};
    std::vector<std::int64_t> dropped;  ///< By the team that lost it, and then item.
    std::vector<std::int64_t> loot;     ///< By item, once there is a winner.
    Momentary<Signal> signals;
    std::vector<Event> events;

    Scratch scratch;

    SIM_BRIDGE_FIELDS_EXCEPT(State, (setup, rules, scratch), tick, finished, winner, random,
                             loot_random, world, units, projectiles, buffs, casts, areas, weapons,
                             cooldowns, cues, scopes, machines, attributes, blackboard, map, mode,
                             script_ended, script, dropped, loot, signals, events)
};

}  // namespace sim_bridge::battle::detail
