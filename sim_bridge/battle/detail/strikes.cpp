#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>

namespace sim_bridge::battle::detail {
namespace {

/// Lists, in id order, the units whose bodies touch a box with rounded corners. A circle is such a
/// box with no size.
void find_hit_units(State& state, std::uint32_t layers, Vec2 centre, Vec2 size, Fixed radius) {
    std::vector<std::uint32_t>& struck = state.scratch.hit_units;
    struck.clear();
    const Box core{centre - size / 2, centre + size / 2};
    const Fixed margin = radius + state.scratch.largest_radius;
    const Box bounds{core.min - Vec2{margin, margin}, core.max + Vec2{margin, margin}};
    state.scratch.grid->each_in(bounds, layers, [&](const GridPoint& point) {
        const Vec2 nearest{std::min(std::max(point.position.x, core.min.x), core.max.x),
                           std::min(std::max(point.position.y, core.min.y), core.max.y)};
        const Unit& unit = state.units[state.units.at_slot(point.id)];
        if (within(point.position, nearest, radius + state.rules.units[unit.type].radius)) {
            struck.push_back(point.id);
        }
    });
    std::sort(struck.begin(), struck.end());
}

void aim_impact(State& state, HitContext context, Vec2 point, Vec2 size) {
    const ImpactRule& impact = state.rules.impacts[context.blow.impact];
    if (impact.radius == 0 && size == Vec2{}) return add_landing(state, context);

    // A blast spreads from where it lands, so walls stop it however it got there. Only one that is
    // lobbed all around its own caster goes over them.
    const bool over_walls =
        context.target == context.blow.shooter && lobs(state, context.blow.cause);
    find_hit_units(state, layers_hit(state, context.blow), point, size,
                   size == Vec2{} ? impact.radius : Fixed{});
    for (const std::uint32_t slot : state.scratch.hit_units) {
        context.target = state.units.at_slot(slot);
        if (over_walls || state.scratch.terrain.sees(point, state.units[context.target].position)) {
            add_landing(state, context);
        }
    }
}

}  // namespace

std::uint32_t layers_hit(const State& state, const Blow& blow) {
    switch (state.rules.impacts[blow.impact].affects) {
        case ImpactRule::Side::enemies:
            return (walker_layers | structure_layers) & ~layers_of(blow.team);
        case ImpactRule::Side::allies:
            return layers_of(blow.team) & (walker_layers | sheltered_layers);
        case ImpactRule::Side::all: break;
    }
    return all_layers;
}

void strike(State& state, const HitContext& context, Vec2 point, Vec2 size) {
    aim_impact(state, context, point, size);
    const Weapon* weapon = state.weapons.find(context.blow.weapon);
    for (std::uint8_t level = 0; weapon != nullptr && level < weapon->awakening; ++level) {
        HitContext awakened = context;
        awakened.blow.impact = state.rules.weapons[weapon->type].awakenings[level].impact;
        if (awakened.blow.impact != no_rule) aim_impact(state, awakened, point, size);
    }
}

bool strike_from(const Agent& agent, RuleIndex impact, Entity target, Vec2 point, Vec2 size) {
    if (!has_line_to(agent, point, agent.cause)) return false;
    const Vec2 from = agent.unit != nullptr ? agent.unit->position : agent.point;
    strike(agent.state,
           {.blow =
                {.shooter = agent.self, .team = agent.team, .impact = impact, .cause = agent.cause},
            .target = target,
            .distance = distance(from, point)},
           landing_point(agent, point, agent.cause), size);
    return true;
}

Vec2 landing_point(const Agent& agent, Vec2 point, Cause cause) {
    if (agent.unit == nullptr || lobs(agent.state, cause) || point == agent.unit->position) {
        return point;
    }
    return agent.state.scratch.terrain.near_side(point, agent.unit->position);
}

}  // namespace sim_bridge::battle::detail
