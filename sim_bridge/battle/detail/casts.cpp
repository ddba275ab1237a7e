#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>

namespace sim_bridge::battle::detail {
namespace {

Entity find_cooldown(const State& state, Entity unit, RuleIndex skill) {
    for (const Entity id : state.world.attached(unit)) {
        const Cooldown* cooldown = state.cooldowns.find(id);
        if (cooldown != nullptr && cooldown->skill == skill) return id;
    }
    return {};
}

/// A cast that runs to its end leaves its projectiles, areas and summons to the caster.
void hand_over_to_caster(State& state, Entity cast, Entity caster) {
    for (const Entity id : state.world.owned(cast)) {
        if (state.projectiles.contains(id) || state.areas.contains(id) ||
            state.units.contains(id)) {
            state.world.hand_over(id, caster);
        }
    }
}

}  // namespace

const Cooldown* cooldown_of(const State& state, Entity unit, RuleIndex skill) {
    return state.cooldowns.find(find_cooldown(state, unit, skill));
}

bool is_casting(const State& state, Entity unit, RuleIndex skill) {
    if (state.units[unit].casts == 0) return false;
    for (const Entity id : state.world.owned(unit)) {
        const Cast* cast = state.casts.find(id);
        if (cast != nullptr && cast->skill == skill) return true;
    }
    return false;
}

std::optional<Refusal> check_skill(const State& state, Entity unit, RuleIndex skill) {
    const std::vector<RuleIndex>& known = state.rules.units[state.units[unit].type].skills;
    if (std::ranges::find(known, skill) == known.end()) return Refusal::unknown_skill;
    if (const Cooldown* cooldown = cooldown_of(state, unit, skill)) {
        const std::uint16_t uses = state.rules.skills[skill].uses;
        if (uses != 0 && cooldown->uses >= uses) return Refusal::used_up;
        if (state.tick < cooldown->ready_at) return Refusal::cooling_down;
    }
    if (!state.attributes.allows(unit, attribute::can_cast) || is_casting(state, unit, skill)) {
        return Refusal::cannot_cast;
    }
    return std::nullopt;
}

void start_cast(State& state, Entity unit, RuleIndex skill, Entity target, Vec2 point) {
    Entity cooldown = find_cooldown(state, unit, skill);
    if (!cooldown) cooldown = state.cooldowns.create({skill}, {.host = unit});
    state.cooldowns[cooldown].ready_at = state.tick + state.rules.skills[skill].cooldown;
    ++state.cooldowns[cooldown].uses;
    state.casts.create({skill, target, point}, {.owner = unit});
    ++state.units[unit].casts;
    state.events.emplace_back(CastChanged{unit, skill, CastStage::started});
}

void interrupt(State& state, Entity unit) {
    if (state.units[unit].casts == 0) return;
    for (const Entity id : state.world.owned(unit)) {
        Cast* cast = state.casts.find(id);
        if (cast == nullptr || !state.rules.skills[cast->skill].interruptible) continue;
        // One that has run to its end in this tick is past interrupting.
        if (cast->stage == CastStage::started || plays_as_1_0(state)) {
            cast->stage = CastStage::interrupted;
        }
    }
}

void on_cast_closed(State& state, Entity id, const Cast& cast) {
    const Entity caster = state.world.ties(id).owner;
    --state.units[caster].casts;
    const bool cut_short = cast.stage == CastStage::started;
    state.events.emplace_back(
        CastChanged{caster, cast.skill, cut_short ? CastStage::interrupted : cast.stage});
}

void close_ended_casts(State& state) {
    state.casts.each([&](Entity id, const Cast& cast) {
        if (cast.stage != CastStage::started) state.world.close(id);
    });
}

void run_casts(State& state) {
    each_in_turn(state, state.casts, [&](Entity id, Cast& cast) {
        if (cast.stage != CastStage::started) return;
        const Entity caster = state.world.ties(id).owner;
        Unit& unit = state.units[caster];
        if (const Unit* target = living(state, cast.target)) cast.point = target->position;

        Agent agent{state, caster, &unit, id, unit.team, cast.target, cast.point};
        agent.cause.skill = cast.skill;
        const NodeStatus status = state.rules.trees[state.rules.skills[cast.skill].tree].tick(
            agent, cast.cursor, state.tick, state.random);
        cast.target = agent.target;
        cast.point = agent.point;
        if (status == NodeStatus::running) return;
        cast.stage = status == NodeStatus::success ? CastStage::finished : CastStage::failed;
        hand_over_to_caster(state, id, caster);
    });
}

}  // namespace sim_bridge::battle::detail
