#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>
#include <utility>

namespace sim_bridge::battle::detail {
namespace {

using Flight = ProjectileRule::Flight;

/// The first body on the way from `from` to `to`, so that no speed is enough to pass through one.
Entity first_in_the_way(const State& state, const Projectile& shot, Vec2 from, Vec2 to) {
    const Fixed length = distance(from, to);
    const Vec2 forward = with_length(to - from, 1);
    std::pair<Fixed, Entity> first{Fixed::highest(), {}};
    const Circle around{from, length + state.scratch.largest_radius};
    state.scratch.grid.each_in(around, layers_hit(state, shot.blow), [&](const GridPoint& point) {
        const Entity id = state.units.at_slot(point.id);
        const Unit* unit = hittable(state, id);
        if (unit == nullptr || id == shot.blow.shooter) return;
        const Fixed along = std::clamp(dot(point.position - from, forward), Fixed{}, length);
        if (within(from + forward * along, point.position, state.rules.units[unit->type].radius)) {
            first = std::min(first, {along, id});
        }
    });
    return first.second;
}

/// Returns whether its flight is over.
bool fly(State& state, Entity id, Projectile& shot) {
    const Flight flight = state.rules.projectiles[shot.type].flight;
    const std::span<const Fixed> totals = state.attributes.totals(id);
    const Fixed range = totals[attribute::range.index];
    const Fixed stride =
        std::min(totals[attribute::speed.index] / ticks_per_second, range - shot.flown);
    if (stride <= 0) return true;

    if (flight == Flight::homing) {
        if (const Unit* target = living(state, shot.target)) shot.destination = target->position;
    }
    const Vec2 from = shot.position;
    const Fixed left = distance(from, shot.destination);
    shot.position = move_toward(from, shot.destination, stride);
    shot.flown += std::min(stride, left);

    const bool arrived = shot.position == shot.destination;
    if (flight == Flight::straight) {
        shot.target = first_in_the_way(state, shot, from, shot.position);
        if (!shot.target) return arrived;
    } else if (!arrived) {
        return false;
    } else if (flight == Flight::lobbed) {
        shot.target = first_in_the_way(state, shot, shot.position, shot.position);
    }
    strike(state, {shot.blow, id, shot.target, shot.flown}, shot.position);
    return true;
}

}  // namespace

void launch(State& state, Projectile projectile, Entity owner) {
    const Entity id = state.projectiles.create(projectile, {.owner = owner});
    state.attributes.refresh(id);
    grant_awakenings(state, projectile.blow.weapon, Party::projectile, id, id);
    if (state.rules.projectiles[projectile.type].flight == Flight::straight) {
        state.projectiles[id].destination =
            projectile.position + with_length(projectile.destination - projectile.position,
                                              state.attributes.get(id, attribute::range));
    }
}

void run_projectiles(State& state) {
    state.projectiles.each([&](Entity id, Projectile& shot) {
        if (const Projectile* soon =
                state.projectiles.find(state.projectiles.at_slot(slot_of(id) + 4))) {
            prefetch_target(state, slot_of(soon->target));
        }
        if (fly(state, id, shot)) state.world.close(id);
    });
}

void run_areas(State& state) {
    state.areas.each([&](Entity id, Area& area) {
        if (is_due(state, area.strikes_at)) {
            area.strikes_at = state.tick + area.period;
            strike(state, {.blow = area.blow}, area.position, area.size);
        }
        if (is_due(state, area.ends)) state.world.close(id);
    });
}

}  // namespace sim_bridge::battle::detail
