#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>
#include <utility>

namespace sim_bridge::battle::detail {
namespace {

using Flight = ProjectileRule::Flight;

bool flies_over_walls(const State& state, const Projectile& shot) {
    return state.rules.projectiles[shot.type].flight == Flight::lobbed ||
           lobs(state, shot.blow.cause);
}

/// Where a shot heads for something at `point`: the near side of a structure, unless it flies over.
Vec2 mark_for(const State& state, const Projectile& shot, Vec2 point) {
    return flies_over_walls(state, shot) ? point
                                         : state.scratch.terrain.near_side(point, shot.position);
}

/// The first body on the way from `from` to `to`, so that no speed is enough to pass through one.
Entity first_in_the_way(const State& state, const Projectile& shot, std::uint32_t layers, Vec2 from,
                        Vec2 to) {
    const SpatialGrid& grid = *state.scratch.grid;
    const Fixed length = distance(from, to);
    const Vec2 forward = with_length(to - from, 1);
    std::pair<Fixed, std::uint32_t> earliest{Fixed::highest(), 0};
    Entity first;
    grid.each_in(
        Circle{from, length + state.scratch.largest_radius}, layers, [&](const GridPoint& point) {
            const Entity id = state.units.at_slot(point.id);
            const Unit* unit = hittable(state, id);
            if (unit == nullptr || id == shot.blow.shooter) return;
            const Fixed along = std::clamp(dot(point.position - from, forward), Fixed{}, length);
            const Vec2 closest = from + forward * along;
            const std::pair rank{along, grid.tie_rank(point.id)};
            if (rank < earliest &&
                within(closest, point.position, state.rules.units[unit->type].radius) &&
                state.scratch.terrain.sees(closest, point.position)) {
                earliest = rank;
                first = id;
            }
        });
    return first;
}

/// The structure that is the wall which a shot has just met, if it is one that the shot can hit.
Entity structure_met(const State& state, const Projectile& shot) {
    const auto found = state.scratch.grid->nearest({shot.position, Fixed::ratio(3, 4)},
                                                   layers_hit(state, shot.blow) & structure_layers);
    return found ? state.units.at_slot(found->id) : Entity{};
}

/// Returns whether its flight is over.
bool fly(State& state, Entity id, Projectile& shot) {
    const Flight flight = state.rules.projectiles[shot.type].flight;
    const std::span<const Fixed> totals = state.attributes.totals(id);
    const Fixed range = totals[attribute::range.index];
    const Fixed stride =
        std::min(totals[attribute::speed.index] / ticks_per_second, range - shot.flown);
    if (stride <= 0) return true;

    if (const Unit* target = flight == Flight::homing ? living(state, shot.target) : nullptr) {
        shot.destination = mark_for(state, shot, target->position);
    }
    const Vec2 from = shot.position;
    const Fixed left = distance(from, shot.destination);
    const Vec2 to = move_toward(from, shot.destination, stride);
    const bool over_walls = flies_over_walls(state, shot);
    const std::optional<Vec2> wall =
        over_walls ? std::nullopt : state.scratch.terrain.wall_between(from, to);
    shot.position = wall.value_or(to);
    shot.flown += wall ? distance(from, *wall) : std::min(stride, left);

    const bool arrived = shot.position == shot.destination;
    std::uint32_t layers = layers_hit(state, shot.blow);
    if (flight == Flight::straight) {
        // Over walls, it passes structures by unless it was fired at one.
        const Unit* aimed_at = state.units.find(shot.target);
        if (over_walls && (aimed_at == nullptr || !is_structure(state, *aimed_at)))
            layers &= ~structure_layers;
        const Entity body = first_in_the_way(state, shot, layers, from, shot.position);
        if (body || !over_walls) shot.target = body;
        if (!body && !wall) return arrived;
        if (!body) shot.target = structure_met(state, shot);
    } else if (wall) {
        shot.target = structure_met(state, shot);
    } else if (!arrived) {
        return false;
    } else if (flight == Flight::lobbed) {
        shot.target = first_in_the_way(state, shot, layers, shot.position, shot.position);
    }
    strike(state, {shot.blow, id, shot.target, shot.flown}, shot.position);
    return true;
}

}  // namespace

void launch(State& state, Projectile projectile, Entity owner) {
    const Vec2 aim = projectile.destination;
    projectile.destination = mark_for(state, projectile, aim);
    if (!flies_over_walls(state, projectile))
        projectile.position = state.scratch.terrain.near_side(projectile.position, aim);

    const Entity id = state.projectiles.create(projectile, {.owner = owner});
    state.attributes.refresh(id);
    grant_awakenings(state, projectile.blow.weapon, Party::projectile, id, id);
    if (!projectile.blow.weapon) record_cause(state, id, projectile.blow.cause);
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
