#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>

// A formula reads the striker's side of a hit when the strike is made, and the target's side when
// the tick's strikes land, before any of them has changed a unit's health.
namespace sim_bridge::battle::detail {
namespace {

enum class Inputs : std::uint8_t { strikers, targets, all };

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

void read_inputs(State& state, const Formula& formula, const HitContext& context, Inputs wanted,
                 std::span<Fixed> inputs) {
    std::size_t at = 0;
    for (const Formula::Input& input : formula.inputs()) {
        const bool of_target = input.handle >> 16U == static_cast<std::uint32_t>(Party::target);
        if (wanted == Inputs::all || of_target == (wanted == Inputs::targets)) {
            inputs[at] = read_input(state, input.handle, context);
        }
        ++at;
    }
}

/// Reads for a named formula, or for the one that the mode puts in its place. Once the target's
/// side is read it works out the amount, which is never negative.
void work_out(State& state, RuleIndex formula, const HitContext& context, Inputs wanted,
              Landing::Sum& sum) {
    if (formula == no_rule) return;
    sum.working.formula = state.rules.mode.formulas[formula];
    const Formula& used = state.rules.formulas[sum.working.formula].formula;
    read_inputs(state, used, context, wanted, sum.working.inputs);
    if (wanted == Inputs::strikers) return;
    sum.amount =
        std::max(used.evaluate(std::span(sum.working.inputs).first(used.inputs().size())), Fixed{});
}

const ImpactRule& impact_of(const State& state, const Landing& landing) {
    return state.rules.impacts[landing.context.blow.impact];
}

/// A unit that cannot be hit is still within reach of its friends.
bool can_land(const State& state, const HitContext& context) {
    const Unit* unit = living(state, context.target);
    return unit != nullptr &&
           (unit->team == context.blow.team || hittable(state, context.target) != nullptr);
}

// The stages of a landing, in order.

void dispel_by(State& state, const Landing& landing) {
    const Tags tags = impact_of(state, landing).dispels;
    if (tags != 0) dispel(state, landing.context.target, tags);
}

void work_out_damage(State& state, Landing& landing, Inputs wanted) {
    const HitContext& context = landing.context;
    const RuleIndex formula = impact_of(state, landing).damage;
    if (formula == no_rule) return;
    // What awakenings do to the target, such as piercing its armour, lasts for this sum alone.
    const Weapon* weapon = state.weapons.find(context.blow.weapon);
    const Entity moment =
        weapon != nullptr && weapon->awakening != 0 ? state.scopes.create({}) : Entity{};
    if (moment) grant_awakenings(state, context.blow.weapon, Party::target, context.target, moment);
    work_out(state, formula, context, wanted, landing.damage);
    state.world.close(moment);
}

void hurt(State& state, const Landing& landing) {
    if (impact_of(state, landing).damage == no_rule) return;
    const Blow& blow = landing.context.blow;
    Hit hit{.unit = landing.context.target,
            .source = blow.shooter,
            .impact = blow.impact,
            .amount = landing.damage.amount,
            .working = landing.damage.working,
            .cause = blow.cause};

    // A shield that breaks is reported after the hit that broke it.
    const std::size_t report = state.events.size();
    state.events.emplace_back();
    hit.absorbed = absorb(state, hit.unit, hit.amount);
    state.events[report] = hit;

    Fixed& health = state.units[hit.unit].health;
    health = std::max(health - (hit.amount - hit.absorbed), Fixed{});
    if (health == 0) state.scratch.deaths.push_back({hit.unit, hit.source, hit.cause});
    state.signals.post({hit.unit, hit_signal, hit.source, hit.amount});
}

void heal(State& state, const Landing& landing) {
    const Entity target = landing.context.target;
    if (impact_of(state, landing).heal == no_rule || living(state, target) == nullptr) return;
    const Blow& blow = landing.context.blow;
    Fixed& health = state.units[target].health;
    const Fixed missing = state.attributes.get(target, attribute::max_health) - health;
    const Fixed gained = std::min(landing.healing.amount, std::max(missing, Fixed{}));
    health += gained;
    state.events.emplace_back(
        Healed{target, blow.shooter, blow.impact, gained, landing.healing.working, blow.cause});
    state.signals.post({target, healed_signal, blow.shooter, gained});
}

bool grants_immunity(const State& state, const Landing& landing) {
    const RuleIndex buff = impact_of(state, landing).buff;
    return buff != no_rule && state.rules.buffs[buff].immune != 0;
}

void afflict(State& state, const Landing& landing) {
    const ImpactRule& impact = impact_of(state, landing);
    const Entity target = landing.context.target;
    if (living(state, target) == nullptr) return;
    if (impact.interrupts) interrupt(state, target);
    if (impact.buff != no_rule && roll_chance(state.random, impact.chance)) {
        apply_buff(state, target, impact.buff, landing.context.blow);
    }
}

void land_alone(State& state, Landing landing) {
    if (!can_land(state, landing.context)) return;
    dispel_by(state, landing);
    work_out_damage(state, landing, Inputs::all);
    hurt(state, landing);
    if (living(state, landing.context.target) == nullptr) return;
    work_out(state, impact_of(state, landing).heal, landing.context, Inputs::all, landing.healing);
    heal(state, landing);
    afflict(state, landing);
}

}  // namespace

Fixed evaluate(State& state, const Formula& formula, const HitContext& context) {
    std::array<Fixed, max_formula_inputs> inputs;
    read_inputs(state, formula, context, Inputs::all, inputs);
    return formula.evaluate(std::span(inputs).first(formula.inputs().size()));
}

void add_landing(State& state, const HitContext& context) {
    if (plays_as_1_0(state)) return land_alone(state, {context});
    if (living(state, context.target) == nullptr) return;
    Landing& landing = state.scratch.landings.emplace_back(Landing{context});
    const ImpactRule& impact = impact_of(state, landing);
    work_out(state, impact.damage, context, Inputs::strikers, landing.damage);
    work_out(state, impact.heal, context, Inputs::strikers, landing.healing);
}

void land_together(State& state) {
    std::vector<Landing>& landings = state.scratch.landings;
    std::erase_if(landings, [&](const Landing& each) { return !can_land(state, each.context); });
    for (const Landing& each : landings) dispel_by(state, each);
    for (Landing& each : landings) {
        work_out_damage(state, each, Inputs::targets);
        work_out(state, impact_of(state, each).heal, each.context, Inputs::targets, each.healing);
    }
    for (const Landing& each : landings) hurt(state, each);
    for (const Landing& each : landings) heal(state, each);
    expire_buffs(state);
    // A ward keeps off a stun that lands with it.
    for (const bool immunities : {true, false}) {
        for (const Landing& each : landings) {
            if (grants_immunity(state, each) == immunities) afflict(state, each);
        }
    }
    landings.clear();
}

}  // namespace sim_bridge::battle::detail
