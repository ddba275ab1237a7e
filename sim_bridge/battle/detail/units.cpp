#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>

namespace sim_bridge::battle::detail {
namespace {

constexpr std::uint32_t body_ticks = 2 * ticks_per_second;

/// From the middle of the squad's box. Ranks are as near to square cells as the box allows.
Vec2 offset_in(State& state, const Squad& squad, std::uint32_t member) {
    const Vec2 half = squad.size / 2;
    if (squad.scattered) {
        const Fixed x = Fixed::from_raw(state.random.between(-half.x.raw, half.x.raw));
        return {x, Fixed::from_raw(state.random.between(-half.y.raw, half.y.raw))};
    }
    const std::int64_t count = squad.count;
    const std::int64_t columns = std::clamp<std::int64_t>(
        round_to_int(sqrt(multiply_divide(count, squad.size.x, squad.size.y))), 1, count);
    const std::int64_t rows = (count + columns - 1) / columns;
    const Vec2 offset = Vec2{multiply_divide(half.x, 2 * (member % columns) + 1, columns),
                             multiply_divide(half.y, 2 * (member / columns) + 1, rows)} -
                        half;
    if (count % columns == 0) return offset;
    // The gap in a short rank is at one side's front and the other's back, so it goes by lot.
    const Mirror mirror = state.scratch.terrain.mirror();
    return {mirror.x ? -offset.x : offset.x, mirror.y ? -offset.y : offset.y};
}

void set_wall(State& state, Tile tile, bool blocked) {
    state.map.set_blocked(tile, blocked);
    state.scratch.terrain.set_blocked(tile, blocked);
}

void arm(State& state, Entity id, const Squad& squad) {
    const Entity weapon = state.weapons.create({squad.weapon, squad.awakening}, {.owner = id});
    state.units[id].weapon = weapon;
    state.attributes.refresh(weapon);
    grant_awakenings(state, weapon, Party::weapon, weapon, weapon);
    grant_awakenings(state, weapon, Party::shooter, id, weapon);
}

void report_death(State& state, const Unit& unit, const Death& death) {
    --state.unit_count(unit.team, unit.type);
    if (is_structure(state, unit)) set_wall(state, tile_at(unit.position), false);
    state.events.emplace_back(Died{death.unit, death.source, unit.type, unit.team, death.cause});
}

void die(State& state, const Death& death) {
    Unit* unit = state.units.find(death.unit);
    if (unit == nullptr || unit->activity == Activity::dead) return;
    const UnitRule& rule = state.rules.units[unit->type];
    if (rule.ai != no_rule) {
        Agent agent{state, death.unit, unit, death.unit, unit->team};
        state.rules.trees[rule.ai].abort(agent, unit->ai, state.tick);
    }
    report_death(state, *unit, death);
    state.machines.change(death.unit, Activity::dead, state.tick);
    unit->health = 0;
    unit->step = {};
    unit->order = {};
    unit->target = {};
    unit->ends = state.tick + body_ticks;

    // Arrows in the air fly on, and still read the shooter and its weapon.
    state.world.close_if(state.world.owned(death.unit), [&](Entity owned) {
        return !state.projectiles.contains(owned) && owned != unit->weapon &&
               !state.scopes.contains(owned);
    });
    state.world.close_if(state.world.attached(death.unit),
                         [&](Entity attached) { return state.buffs.contains(attached); });

    if (death.source) state.signals.post({death.source, killed_signal, death.unit, 1});
    if (!state.world.ties(death.unit).owner) {
        const std::size_t items = state.rules.items.size();
        roll_drops(state, rule.loot, std::span(state.dropped).subspan(unit->team * items, items));
    }
}

}  // namespace

std::uint32_t spawn(State& state, const Squad& squad, Entity owner, Entity summoner,
                    std::uint32_t lifetime) {
    std::uint32_t spawned = 0;
    for (std::uint32_t member = 0;
         member < squad.count && state.units.size() < max_units && has_room(state); ++member) {
        const Vec2 offset = offset_in(state, squad, member);
        Unit unit{.type = squad.unit,
                  .team = squad.team,
                  .ends = lifetime != 0 ? state.tick + lifetime : 0};
        if (is_structure(state, unit)) {
            const Tile tile = tile_at(squad.at + offset);
            if (state.map.blocked(tile)) continue;
            set_wall(state, tile, true);
            unit.position = center_of(tile);
        } else {
            unit.position = state.scratch.terrain.standing_point(squad.at + offset);
            if (squad.marches) unit.order = {.verb = Verb::march, .point = squad.march_to + offset};
        }
        const Entity id = state.units.create(unit, {.owner = owner});
        state.machines.change(id, Activity::idle, state.tick);
        state.attributes.refresh(id);
        if (squad.weapon != no_rule) arm(state, id, squad);
        state.units[id].health = state.attributes.get(id, attribute::max_health);
        ++state.unit_count(squad.team, squad.unit);
        if (state.tick != 0) state.events.emplace_back(Spawned{id, summoner, squad.unit});
        ++spawned;
    }
    return spawned;
}

void grant(State& state, std::span<const PartyModifier> modifiers, Party party, Entity target,
           const Scope& why, Entity owner) {
    Entity scope;
    for (const PartyModifier& each : modifiers) {
        if (each.party != party) continue;
        if (!scope) scope = state.scopes.create(why, {.owner = owner});
        state.attributes.add(target, each.modifier, scope);
    }
}

void grant_awakenings(State& state, Entity weapon, Party party, Entity target, Entity owner) {
    const Weapon* held = state.weapons.find(weapon);
    for (std::uint8_t level = 0; held != nullptr && level < held->awakening; ++level) {
        grant(state, state.rules.weapons[held->type].awakenings[level].modifiers, party, target,
              {Purpose::awakening, held->type, level}, owner);
    }
}

void on_enter(State& state, Entity id, Activity activity, Entity scope) {
    state.units[id].activity = activity;
    if (activity != Activity::dead) return;
    for (const Attribute flag :
         {attribute::can_move, attribute::can_aim, attribute::can_cast, attribute::can_be_hit}) {
        state.attributes.add(id, {flag, Operation::lock}, scope);
    }
}

void on_unit_closed(State& state, Entity id, const Unit& unit) {
    if (unit.activity != Activity::dead) report_death(state, unit, {id});
}

void remove_dead(State& state) {
    for (const Death& death : state.scratch.deaths) die(state, death);
    state.scratch.deaths.clear();
    for (const Entity id : state.scratch.leaving) state.world.close(id);
    state.scratch.leaving.clear();
}

}  // namespace sim_bridge::battle::detail
