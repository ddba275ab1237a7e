#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace sim_bridge::battle::detail {
namespace {

void deliver_signals(State& state) {
    state.signals.advance();
    const std::span<const Signal> signals = state.signals.current();
    std::vector<std::uint32_t>& order = state.scratch.signal_order;
    order.resize(signals.size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::pair(signals[a].to, a) < std::pair(signals[b].to, b);
    });
}

/// Copies out what searching and steering need, and starts them.
void start_perception(State& state) {
    Scratch& scratch = state.scratch;
    scratch.perception.clear();
    state.units.each([&](Entity id, const Unit& unit) {
        if (is_due(state, unit.ends)) scratch.leaving.push_back(id);
        if (unit.activity == Activity::dead) return;
        const UnitRule& rule = state.rules.units[unit.type];
        const std::span<const Fixed> totals = state.attributes.totals(id);
        const bool walks = rule.role != UnitRule::Role::structure;
        std::uint32_t layers = walks ? walker_layers : structure_layers;
        if (totals[attribute::can_be_hit.index] == 0) layers = sheltered_layers;
        scratch.grid.add({unit.position, slot_of(id), layers & layers_of(unit.team)});
        scratch.perception.add(
            EnemySearch{id,
                        {unit.position, totals[attribute::sight.index]},
                        rule.ai == no_rule ? 0 : walker_layers & ~layers_of(unit.team),
                        unit.guess,
                        walks});
        if (walks) {
            const bool pinned = totals[attribute::can_move.index] == 0;
            scratch.perception.add(
                Walker{unit.position, pinned ? Vec2{} : unit.step, rule.radius, pinned});
        }
    });
    scratch.grid.build();
    scratch.perception.start(*scratch.executor, scratch.grid, state.map);
}

/// Other systems have run since the search began, so every flag is read afresh.
void act(State& state, const EnemySearch& search, const NearestEnemy& enemy, Vec2 next_position) {
    const Entity id = search.unit;
    Unit& unit = state.units[id];
    const std::span<const Fixed> totals = state.attributes.totals(id);
    const bool can_move = totals[attribute::can_move.index] != 0;
    const bool can_aim = totals[attribute::can_aim.index] != 0;
    unit.health = std::min(unit.health, totals[attribute::max_health.index]);
    if (unit.health <= 0) state.scratch.deaths.push_back({id});
    if (can_move) unit.position = next_position;
    unit.step = {};
    unit.guess = enemy.guess;

    Agent agent{state,        id, &unit, id, unit.team, state.units.at_slot(enemy.enemy_slot),
                unit.position};
    if (const RuleIndex ai = state.rules.units[unit.type].ai; ai != no_rule) {
        state.rules.trees[ai].tick(agent, unit.ai, state.tick, state.random);
    }
    if (agent.doing == Activity::idle) unit.target = {};

    Activity activity = agent.doing;
    if (!can_move && !can_aim) activity = Activity::disabled;
    if (unit.casts != 0) activity = Activity::casting;
    if (activity != unit.activity) state.machines.change(id, activity, state.tick);
}

/// In a large battle a unit's weapon and enemy are not in the cache, so they are fetched early.
void commit_perception(State& state) {
    state.scratch.perception.commit(
        [&](const EnemySearch& search, const NearestEnemy& enemy) {
            const Entity weapon = state.units[search.unit].weapon;
            sim_bridge::detail::RowPrefetch::total(state.attributes, weapon, attribute::range);
            prefetch_target(state, enemy.enemy_slot);
        },
        [&](const EnemySearch& search, const NearestEnemy& enemy, Vec2 next_position) {
            act(state, search, enemy, next_position);
        });
}

void run_script(State& state) {
    if (state.rules.script == no_rule || state.script_ended) return;
    Agent agent{.state = state, .self = state.mode, .scope = state.mode};
    state.script_ended = state.rules.trees[state.rules.script].tick(
                             agent, state.script, state.tick, state.random) != NodeStatus::running;
}

}  // namespace

void each_signal(const State& state, Entity to, RuleIndex name,
                 uikit::CallbackRef<void(const Signal&)> visit) {
    const std::span<const Signal> signals = state.signals.current();
    const std::vector<std::uint32_t>& order = state.scratch.signal_order;
    auto at = std::partition_point(order.begin(), order.end(),
                                   [&](std::uint32_t index) { return signals[index].to < to; });
    for (; at != order.end() && signals[*at].to == to; ++at) {
        if (signals[*at].name == name) visit(signals[*at]);
    }
}

void play_tick(State& state, std::span<const Command> commands, Checkpoint checkpoint) {
    // Commands are judged before the clock moves, so `dry_run` between ticks agrees.
    state.events.clear();
    for (const Command& command : commands) apply_command(state, command);
    ++state.tick;
    if (state.finished) return;
    close_ended_casts(state);
    deliver_signals(state);  // after the commands, so that a button acts in its own tick
    checkpoint("commands");

    start_perception(state);
    run_buffs(state);
    checkpoint("buffs");
    run_projectiles(state);
    checkpoint("projectiles");
    run_areas(state);
    checkpoint("areas");
    commit_perception(state);
    checkpoint("units");

    run_casts(state);
    checkpoint("casts");
    run_script(state);
    checkpoint("script");
    close_ended_casts(state);
    remove_dead(state);
    update_outcome(state);
    checkpoint("outcome");
}

}  // namespace sim_bridge::battle::detail
