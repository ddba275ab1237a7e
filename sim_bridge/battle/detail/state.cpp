#include <sim_bridge/battle/detail/state.hpp>

#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>
#include <utility>

namespace sim_bridge::battle::detail {
namespace {

/// The base values of a unit, a weapon or a projectile. Null for any other entity.
const std::vector<Fixed>* base_values_of(const State& state, Entity entity) {
    const Rules& rules = state.rules;
    if (const Unit* unit = state.units.find(entity)) return &rules.units[unit->type].base;
    if (const Weapon* weapon = state.weapons.find(entity)) return &rules.weapons[weapon->type].base;
    if (const Projectile* shot = state.projectiles.find(entity)) {
        return &rules.projectiles[shot->type].base;
    }
    return nullptr;
}

BoardValue derive(const State& state, Entity entity, std::uint16_t key) {
    const Rules& rules = state.rules;
    if (key < rules.attributes.size()) {
        if (base_values_of(state, entity) == nullptr) return rules.keys.rules()[key].initial;
        const Fixed total = state.attributes.get(entity, {key});
        return rules.attributes[key].is_flag ? BoardValue{total != 0} : BoardValue{total};
    }
    const auto field = static_cast<Field>(key - rules.attributes.size());
    if (field == Field::seconds) return Fixed::ratio(state.tick, ticks_per_second);
    const Unit* unit = state.units.find(entity);
    if (unit == nullptr) return rules.keys.rules()[key].initial;
    switch (field) {
        case Field::health: return unit->health;
        case Field::shield: return shield_of(state, entity);
        case Field::team: return Fixed{unit->team};
        default: return unit->position;
    }
}

/// Ties go by lots that are drawn once for a battle, so that neither an id nor a compass point is
/// an advantage, and no choice wavers from tick to tick.
void draw_lots(State& state) {
    uikit::Random lots(state.setup.seed, 3);
    const auto toss = [&] { return lots.below(2) == 1; };
    const std::uint32_t tie_seed = std::max(lots.next(), 1U);
    state.scratch.grid = LazyGrid(tie_seed);
    state.scratch.perception.set_teams(state.rules.teams.size(), tie_seed);
    state.scratch.terrain = Terrain(state.map, {toss(), toss(), toss()}, true);
}

/// Room for the usual peaks, so that most battles allocate only in their first tick.
void reserve(State& state) {
    std::size_t units = 64;
    for (const Squad& squad : state.rules.squads) units += squad.count;
    state.units.reserve(units);
    state.weapons.reserve(units);
    state.machines.reserve(units);
    state.projectiles.reserve(units);
    state.buffs.reserve(units);
    state.casts.reserve(units / 4);
    state.areas.reserve(units / 4);
    state.cues.reserve(units / 2);
    state.cooldowns.reserve(units);
    state.scopes.reserve(units * 2);
    state.blackboard.reserve(units);
    state.attributes.reserve(units * 4);
    state.attributes.reserve(state.units, units);
    state.attributes.reserve(state.weapons, units);
    state.attributes.reserve(state.projectiles, units);
    state.signals.reserve(units);
    state.events.reserve(units * 2);
    state.scratch.signal_order.reserve(units);
    state.scratch.turns.reserve(units);
    state.scratch.landings.reserve(64 + units / 4);
    state.scratch.hit_units.reserve(units);
    state.scratch.deaths.reserve(units * 2);
    state.scratch.leaving.reserve(units);
    state.scratch.perception.reserve(units);
    if (state.map.has_walls()) state.scratch.finder.reserve(state.map);
}

}  // namespace

State::State(Setup given)
    : setup(std::move(given)),
      rules(*setup.rules),
      random(setup.seed, 1),
      loot_random(setup.seed, 2),
      units(world, "unit", [this](Entity id, Unit& unit) { on_unit_closed(*this, id, unit); }),
      casts(world, "cast", [this](Entity id, Cast& cast) { on_cast_closed(*this, id, cast); }),
      machines(world, {.allows = [](Activity from, Activity) { return from != Activity::dead; },
                       .enter = [this](Entity id, Activity activity,
                                       Entity scope) { on_enter(*this, id, activity, scope); }}),
      attributes(world, rules.attributes,
                 [this](Entity entity, Attribute which) {
                     return (*base_values_of(*this, entity))[which.index];
                 }),
      blackboard(world, rules.keys,
                 [this](Entity entity, std::uint16_t key) { return derive(*this, entity, key); }),
      map(rules.map),
      dropped(rules.teams.size() * rules.items.size()),
      loot(rules.items.size()) {
    scratch.unit_count.resize(rules.teams.size() * rules.units.size());
    for (const UnitRule& unit : rules.units) {
        scratch.largest_radius = std::max(scratch.largest_radius, unit.radius);
    }
    if (plays_as_1_0(*this)) {
        scratch.terrain = Terrain(map, {}, false);
        scratch.perception.set_teams(rules.teams.size(), 0);
    } else {
        draw_lots(*this);
    }
    reserve(*this);
    mode = scopes.create({.purpose = Purpose::mode});
    for (const auto& [key, value] : rules.mode.values) blackboard.write(mode, key, value);
    for (const Squad& squad : rules.squads) spawn(*this, squad);
}

}  // namespace sim_bridge::battle::detail
