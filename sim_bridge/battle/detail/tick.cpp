#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace sim_bridge::battle::detail {
namespace {

/// A hint that a unit will soon move or decide.
UIKIT_ALWAYS_INLINE inline void prefetch_unit(const State& state, Entity id) {
    sim_bridge::detail::RowPrefetch::whole(state.units, slot_of(id));
    sim_bridge::detail::RowPrefetch::totals(state.attributes, id);
}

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
    scratch.perception.begin(scratch.terrain);
    scratch.grid.clear();
    each_in_turn(state, state.units, [&](Entity id, const Unit& unit) {
        if (is_due(state, unit.ends)) scratch.leaving.push_back(id);
        if (unit.activity == Activity::dead) return;
        const UnitRule& rule = state.rules.units[unit.type];
        const std::span<const Fixed> totals = state.attributes.totals(id);
        const bool walks = rule.role != UnitRule::Role::structure;
        std::uint32_t layers = walks ? walker_layers : structure_layers;
        if (totals[attribute::can_be_hit.index] == 0) layers = sheltered_layers;
        scratch.grid.add(unit.position, slot_of(id), layers & layers_of(unit.team));
        if (layers == walker_layers)
            scratch.perception.add_target(unit.position, slot_of(id), unit.team);
        scratch.perception.add(EnemySearch{
            id,
            {unit.position, totals[attribute::sight.index]},
            unit.guess,
            unit.team,
            rule.ai != no_rule,
            walks,
            scratch.terrain.hides() && lobs(state, cause_of_weapon(state, unit.weapon))});
        if (walks) {
            const bool pinned = totals[attribute::can_move.index] == 0;
            scratch.perception.add(
                Walker{unit.position, pinned ? Vec2{} : unit.step, rule.radius, pinned});
        }
    });
    scratch.perception.start_steering(*scratch.executor);
    scratch.perception.start_looking(*scratch.executor);
    scratch.grid.finish();
}

void move_unit(State& state, Entity id, Vec2 next_position) {
    Unit& unit = state.units[id];
    const std::span<const Fixed> totals = state.attributes.totals(id);
    unit.health = std::min(unit.health, totals[attribute::max_health.index]);
    if (unit.health <= 0) state.scratch.deaths.push_back({id});
    if (totals[attribute::can_move.index] != 0) unit.position = next_position;
    unit.step = {};
}

void decide(State& state, Entity id, const NearestEnemy& enemy) {
    Unit& unit = state.units[id];
    const std::span<const Fixed> totals = state.attributes.totals(id);
    const bool can_move = totals[attribute::can_move.index] != 0;
    const bool can_aim = totals[attribute::can_aim.index] != 0;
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

/// All move before any decides, so that all decide on the same field.
void run_units(State& state) {
    Perception& perception = state.scratch.perception;
    const bool one_by_one = plays_as_1_0(state);
    if (!one_by_one) {
        perception.each_move([&](Entity id) { prefetch_unit(state, id); },
                             [&](Entity id, Vec2 position) { move_unit(state, id, position); });
    }
    perception.each_search(
        // In a large battle a unit's weapon and enemy are not in the cache.
        [&](const EnemySearch& search, const NearestEnemy& enemy) {
            const Entity weapon = state.units[search.unit].weapon;
            prefetch_unit(state, search.unit);
            sim_bridge::detail::RowPrefetch::total(state.attributes, weapon, attribute::range);
            prefetch_target(state, enemy.enemy_slot);
        },
        [&](const EnemySearch& search, const NearestEnemy& enemy, Vec2 next_position) {
            if (one_by_one) move_unit(state, search.unit, next_position);
            decide(state, search.unit, enemy);
        });
}

void run_script(State& state) {
    if (state.rules.script == no_rule || state.script_ended) return;
    Agent agent = scenario_agent(state);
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

// From any start and in either direction, each of two comes first as often as the other. Unlike a
// shuffle, that still walks through memory in order.
void draw_turns(State& state) {
    std::vector<Entity>& turns = state.scratch.turns;
    if (turns.size() < 2 || plays_as_1_0(state)) return;
    std::ranges::rotate(
        turns, turns.begin() + static_cast<std::ptrdiff_t>(state.random.below(turns.size())));
    if (state.random.below(2) == 1) std::ranges::reverse(turns);
}

void play_tick(State& state, std::span<const Command> commands, const Players& players,
               Checkpoint checkpoint) {
    // Commands are judged before the clock moves, so `dry_run` between ticks agrees.
    state.events.clear();
    apply_commands(state, commands, players);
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
    run_units(state);
    checkpoint("units");
    run_casts(state);
    checkpoint("casts");
    run_script(state);
    checkpoint("script");
    Agent scenario = scenario_agent(state);
    state.step_addon(scenario, checkpoint);

    land_together(state);
    checkpoint("hits");
    close_ended_casts(state);
    remove_dead(state);
    update_outcome(state);
    state.let_addon_observe(*state.scratch.battle);
    checkpoint("outcome");
}

}  // namespace sim_bridge::battle::detail
