#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>

namespace sim_bridge::battle::detail {
namespace {

Fixed read_input(State& state, std::uint32_t handle, const HitContext& context) {
    const std::array<Entity, 5> holders{context.blow.shooter, context.blow.weapon,
                                        context.projectile, context.target, state.mode};
    const std::uint32_t word = handle >> 16U;
    if (word < holders.size()) {
        const BoardValue value =
            state.blackboard.read(holders[word], static_cast<std::uint16_t>(handle));
        if (const bool* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
        return *std::get_if<Fixed>(&value);
    }
    switch (static_cast<HitValue>(word)) {
        case HitValue::distance: return context.distance;
        case HitValue::roll: return Fixed::from_raw(state.random.between(0, Fixed::scale - 1));
        case HitValue::stacks: return context.stacks;
        case HitValue::power: break;
    }
    return context.blow.impact == no_rule ? Fixed{}
                                          : state.rules.impacts[context.blow.impact].power;
}

/// The result of a named formula, or of the one that the mode puts in its place. Never negative.
Fixed amount_of(State& state, RuleIndex formula, const HitContext& context, Working& working) {
    working.formula = state.rules.mode.formulas[formula];
    const Formula& used = state.rules.formulas[working.formula].formula;
    return std::max(evaluate(state, used, context, working.inputs), Fixed{});
}

void hurt(State& state, const HitContext& context, RuleIndex formula) {
    Hit hit{context.target, context.blow.shooter, context.blow.impact};
    // What awakenings do to the target, such as piercing its armour, lasts for this sum alone.
    const Weapon* weapon = state.weapons.find(context.blow.weapon);
    const Entity moment =
        weapon != nullptr && weapon->awakening != 0 ? state.scopes.create({}) : Entity{};
    if (moment) grant_awakenings(state, context.blow.weapon, Party::target, hit.unit, moment);
    hit.amount = amount_of(state, formula, context, hit.working);
    state.world.close(moment);

    // A shield that breaks is reported after the hit that broke it.
    const std::size_t report = state.events.size();
    state.events.emplace_back();
    hit.absorbed = absorb(state, hit.unit, hit.amount);
    state.events[report] = hit;

    Fixed& health = state.units[hit.unit].health;
    health = std::max(health - (hit.amount - hit.absorbed), Fixed{});
    if (health == 0) state.scratch.deaths.push_back({hit.unit, hit.source});
    state.signals.post({hit.unit, hit_signal, hit.source, hit.amount});
}

void heal(State& state, const HitContext& context, RuleIndex formula) {
    Healed healed{context.target, context.blow.shooter, context.blow.impact};
    Fixed& health = state.units[healed.unit].health;
    const Fixed missing = state.attributes.get(healed.unit, attribute::max_health) - health;
    healed.amount =
        std::min(amount_of(state, formula, context, healed.working), std::max(missing, Fixed{}));
    health += healed.amount;
    state.events.emplace_back(healed);
    state.signals.post({healed.unit, healed_signal, healed.source, healed.amount});
}

void land_on_target(State& state, const HitContext& context) {
    const ImpactRule& impact = state.rules.impacts[context.blow.impact];
    if (impact.dispels != 0) dispel(state, context.target, impact.dispels);
    if (impact.damage != no_rule) hurt(state, context, impact.damage);
    if (living(state, context.target) == nullptr) return;
    if (impact.heal != no_rule) heal(state, context, impact.heal);
    if (impact.interrupts) interrupt(state, context.target);
    if (impact.buff != no_rule && roll_chance(state.random, impact.chance)) {
        apply_buff(state, context.target, impact.buff, context.blow);
    }
}

/// Lists, in id order, the units whose bodies touch a box with rounded corners. A circle is such a
/// box with no size.
void find_hit_units(State& state, std::uint32_t layers, Vec2 centre, Vec2 size, Fixed radius) {
    std::vector<std::uint32_t>& struck = state.scratch.hit_units;
    struck.clear();
    const Box core{centre - size / 2, centre + size / 2};
    const Fixed margin = radius + state.scratch.largest_radius;
    const Box bounds{core.min - Vec2{margin, margin}, core.max + Vec2{margin, margin}};
    state.scratch.grid.each_in(bounds, layers, [&](const GridPoint& point) {
        const Vec2 nearest{std::min(std::max(point.position.x, core.min.x), core.max.x),
                           std::min(std::max(point.position.y, core.min.y), core.max.y)};
        const Unit& unit = state.units[state.units.at_slot(point.id)];
        if (within(point.position, nearest, radius + state.rules.units[unit.type].radius)) {
            struck.push_back(point.id);
        }
    });
    std::sort(struck.begin(), struck.end());
}

void land(State& state, HitContext context, Vec2 point, Vec2 size) {
    const ImpactRule& impact = state.rules.impacts[context.blow.impact];
    const auto land_on = [&](Entity target) {
        const Unit* unit = living(state, target);
        if (unit == nullptr) return;
        // A unit that cannot be hit is still within reach of its friends.
        if (unit->team != context.blow.team && hittable(state, target) == nullptr) return;
        context.target = target;
        land_on_target(state, context);
    };
    if (impact.radius == 0 && size == Vec2{}) return land_on(context.target);
    find_hit_units(state, layers_hit(state, context.blow), point, size,
                   size == Vec2{} ? impact.radius : Fixed{});
    for (const std::uint32_t slot : state.scratch.hit_units) land_on(state.units.at_slot(slot));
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

Fixed evaluate(State& state, const Formula& formula, const HitContext& context,
               std::span<Fixed, max_formula_inputs> inputs) {
    std::size_t count = 0;
    for (const Formula::Input& input : formula.inputs()) {
        inputs[count++] = read_input(state, input.handle, context);
    }
    return formula.evaluate(inputs.first(count));
}

void strike(State& state, const HitContext& context, Vec2 point, Vec2 size) {
    land(state, context, point, size);
    const Weapon* weapon = state.weapons.find(context.blow.weapon);
    for (std::uint8_t level = 0; weapon != nullptr && level < weapon->awakening; ++level) {
        HitContext awakened = context;
        awakened.blow.impact = state.rules.weapons[weapon->type].awakenings[level].impact;
        if (awakened.blow.impact != no_rule) land(state, awakened, point, size);
    }
}

}  // namespace sim_bridge::battle::detail
