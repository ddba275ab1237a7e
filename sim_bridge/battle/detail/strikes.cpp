#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>

namespace sim_bridge::battle::detail {
namespace {

Fixed read_input(State& state, std::uint32_t handle, const Parties& parties) {
    const std::array<Entity, 5> holders{parties.blow.shooter, parties.blow.weapon,
                                        parties.projectile, parties.target, state.mode};
    const std::uint32_t word = handle >> 16U;
    if (word < holders.size()) {
        const BoardValue value =
            state.blackboard.read(holders[word], static_cast<std::uint16_t>(handle));
        if (const bool* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
        return *std::get_if<Fixed>(&value);
    }
    switch (static_cast<Circumstance>(word)) {
        case Circumstance::distance: return parties.distance;
        case Circumstance::roll: return Fixed::from_raw(state.random.between(0, Fixed::scale - 1));
        case Circumstance::stacks: return parties.stacks;
        case Circumstance::power: break;
    }
    return parties.blow.impact == no_rule ? Fixed{}
                                          : state.rules.impacts[parties.blow.impact].power;
}

/// The result of a named formula, or of the one that the mode puts in its place. Never negative.
Fixed amount_of(State& state, RuleIndex formula, const Parties& parties, Working& working) {
    working.formula = state.rules.mode.formulas[formula];
    const Formula& used = state.rules.formulas[working.formula].formula;
    return std::max(work_out(state, used, parties, working.inputs), Fixed{});
}

void hurt(State& state, const Parties& parties, RuleIndex formula) {
    Hit hit{parties.target, parties.blow.shooter, parties.blow.impact};
    // What awakenings do to the target, such as piercing its armour, lasts for this sum alone.
    const Weapon* weapon = state.weapons.find(parties.blow.weapon);
    const Entity moment =
        weapon != nullptr && weapon->awakening != 0 ? state.scopes.create({}) : Entity{};
    if (moment) grant_awakenings(state, parties.blow.weapon, Party::target, hit.unit, moment);
    hit.amount = amount_of(state, formula, parties, hit.working);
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

void heal(State& state, const Parties& parties, RuleIndex formula) {
    Healed healed{parties.target, parties.blow.shooter, parties.blow.impact};
    Fixed& health = state.units[healed.unit].health;
    const Fixed missing = state.attributes.get(healed.unit, attribute::max_health) - health;
    healed.amount =
        std::min(amount_of(state, formula, parties, healed.working), std::max(missing, Fixed{}));
    health += healed.amount;
    state.events.emplace_back(healed);
    state.signals.post({healed.unit, healed_signal, healed.source, healed.amount});
}

void land_on_target(State& state, const Parties& parties) {
    const ImpactRule& impact = state.rules.impacts[parties.blow.impact];
    if (impact.dispels != 0) dispel(state, parties.target, impact.dispels);
    if (impact.damage != no_rule) hurt(state, parties, impact.damage);
    if (living(state, parties.target) == nullptr) return;
    if (impact.heal != no_rule) heal(state, parties, impact.heal);
    if (impact.interrupts) interrupt(state, parties.target);
    if (impact.buff != no_rule && comes_up(state.random, impact.chance)) {
        apply_buff(state, parties.target, impact.buff, parties.blow);
    }
}

/// Lists, in id order, the units whose bodies touch a box with rounded corners. A circle is such a
/// box with no size.
void find_struck(State& state, std::uint32_t layers, Vec2 centre, Vec2 size, Fixed radius) {
    std::vector<std::uint32_t>& struck = state.scratch.struck;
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

void land(State& state, Parties parties, Vec2 point, Vec2 size) {
    const ImpactRule& impact = state.rules.impacts[parties.blow.impact];
    const auto land_on = [&](Entity target) {
        const Unit* unit = living(state, target);
        if (unit == nullptr) return;
        // A unit that cannot be hit is still within reach of its friends.
        if (unit->team != parties.blow.team && hittable(state, target) == nullptr) return;
        parties.target = target;
        land_on_target(state, parties);
    };
    if (impact.radius == 0 && size == Vec2{}) return land_on(parties.target);
    find_struck(state, layers_struck(state, parties.blow), point, size,
                size == Vec2{} ? impact.radius : Fixed{});
    for (const std::uint32_t slot : state.scratch.struck) land_on(state.units.at_slot(slot));
}

}  // namespace

std::uint32_t layers_struck(const State& state, const Blow& blow) {
    switch (state.rules.impacts[blow.impact].affects) {
        case ImpactRule::Side::enemies:
            return (walker_layers | structure_layers) & ~layers_of(blow.team);
        case ImpactRule::Side::allies:
            return layers_of(blow.team) & (walker_layers | sheltered_layers);
        case ImpactRule::Side::all: break;
    }
    return all_layers;
}

Fixed work_out(State& state, const Formula& formula, const Parties& parties,
               std::span<Fixed, max_formula_inputs> inputs) {
    std::size_t count = 0;
    for (const Formula::Input& input : formula.inputs()) {
        inputs[count++] = read_input(state, input.handle, parties);
    }
    return formula.evaluate(inputs.first(count));
}

void strike(State& state, const Parties& parties, Vec2 point, Vec2 size) {
    land(state, parties, point, size);
    const Weapon* weapon = state.weapons.find(parties.blow.weapon);
    for (std::uint8_t level = 0; weapon != nullptr && level < weapon->awakening; ++level) {
        Parties awakened = parties;
        awakened.blow.impact = state.rules.weapons[weapon->type].awakenings[level].impact;
        if (awakened.blow.impact != no_rule) land(state, awakened, point, size);
    }
}

}  // namespace sim_bridge::battle::detail
