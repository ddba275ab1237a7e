#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>

namespace sim_bridge::battle::detail {
namespace {

/// How near the centres must be for the agent's weapon to reach a body of `radius`.
Fixed reach_to(const Agent& agent, Fixed radius) {
    return agent.state.attributes.get(agent.unit->weapon, attribute::range) +
           agent.state.rules.units[agent.unit->type].radius + radius;
}

void attack(Agent& agent, Entity target, Vec2 target_position) {
    State& state = agent.state;
    Unit& unit = *agent.unit;
    unit.target = target;
    unit.step = {};
    agent.doing = Activity::fighting;
    if (state.tick < unit.reloaded_at || !state.attributes.allows(agent.self, attribute::can_aim)) {
        return;
    }
    const Fixed reload = state.attributes.get(unit.weapon, attribute::reload) * ticks_per_second;
    unit.reloaded_at =
        state.tick + static_cast<std::uint32_t>(std::max<std::int64_t>(round_to_int(reload), 1));
    state.events.emplace_back(Attacked{agent.self, target});

    const WeaponRule& rule = state.rules.weapons[state.weapons[unit.weapon].type];
    const Blow blow{agent.self, unit.team, rule.impact, unit.weapon,
                    cause_of_weapon(state, unit.weapon)};
    if (rule.projectile == no_rule) {
        strike(
            state,
            {.blow = blow, .target = target, .distance = distance(unit.position, target_position)},
            landing_point(agent, target_position, blow.cause));
    } else if (has_room(state)) {
        launch(state, {rule.projectile, blow, unit.position, target_position, target}, agent.self);
    }
}

/// Sets the unit's next step, and returns the waypoint that it leads to.
Vec2 head_for(Agent& agent, Vec2 goal) {
    State& state = agent.state;
    Unit& unit = *agent.unit;
    const Vec2 waypoint =
        state.scratch.terrain.next_waypoint(unit.route, state.scratch.finder, unit.position, goal);
    const std::span<const Fixed> totals = state.attributes.totals(agent.self);
    if (totals[attribute::can_move.index] != 0 && waypoint != unit.position) {
        unit.step = move_toward({}, waypoint - unit.position,
                                totals[attribute::speed.index] / ticks_per_second);
        unit.order.arrived = false;
        agent.doing = Activity::moving;
    }
    return waypoint;
}

/// Attacks the enemy structure that is nearest, if the weapon reaches it.
bool break_through(Agent& agent) {
    State& state = agent.state;
    if (!state.weapons.contains(agent.unit->weapon)) return false;
    const Vec2 position = agent.unit->position;
    const auto found = state.scratch.grid->nearest(
        {position, reach_to(agent, state.scratch.largest_radius)},
        structure_layers & ~layers_of(agent.team),
        [&](const GridPoint& point) { return in_view(agent, point.position); });
    const Entity id = found ? state.units.at_slot(found->id) : Entity{};
    const Unit* wall = hittable(state, id);
    if (wall == nullptr ||
        !within(position, wall->position, reach_to(agent, state.rules.units[wall->type].radius))) {
        return false;
    }
    attack(agent, id, wall->position);
    return true;
}

/// Many units cannot stand on one point. So a unit has also arrived when it touches one that has
/// stopped, and such units fill much of the room between it and the goal.
bool reached_crowd_at_goal(const Agent& agent, Vec2 goal) {
    const State& state = agent.state;
    const Vec2 position = agent.unit->position;
    const Fixed reach = state.rules.units[agent.unit->type].radius + Fixed::ratio(1, 8);
    const auto radius_if_there = [&](const GridPoint& point) {
        const Unit& other = state.units[state.units.at_slot(point.id)];
        const Fixed radius = state.rules.units[other.type].radius;
        const bool there = other.order.arrived || (other.activity != Activity::moving &&
                                                   within(point.position, goal, radius));
        return there && &other != agent.unit ? radius : Fixed{};
    };
    const auto touches = [&](const GridPoint& point) {
        const Fixed radius = radius_if_there(point);
        return radius > 0 && within(position, point.position, reach + radius);
    };
    const SpatialGrid& grid = *state.scratch.grid;
    if (!grid.nearest({position, reach + state.scratch.largest_radius}, all_layers, touches))
        return false;

    const Fixed left = distance(position, goal);
    Fixed filled;
    grid.each_in(Circle{goal, left}, all_layers, [&](const GridPoint& point) {
        const Fixed radius = radius_if_there(point);
        filled += radius * radius;
    });
    return left <= reach + sqrt(filled * 2);
}

NodeStatus move_as_ordered(Agent& agent) {
    Order& order = agent.unit->order;
    agent.unit->target = {};
    const NodeStatus status = reached_crowd_at_goal(agent, order.point)
                                  ? NodeStatus::success
                                  : walk(agent, order.point, Fixed::ratio(1, 4));
    if (status != NodeStatus::running) order = {.arrived = true};
    return status;
}

NodeStatus cast_as_ordered(Agent& agent) {
    State& state = agent.state;
    const Order& order = agent.unit->order;
    const SkillRule& skill = state.rules.skills[order.skill];
    Entity target;
    Vec2 point = order.point;
    if (skill.aim != SkillRule::Aim::point) {
        target = skill.aim == SkillRule::Aim::self ? agent.self : order.target;
        const Unit* unit = living(state, target);
        if (unit == nullptr) return NodeStatus::failure;
        point = unit->position;
    }
    if (!skill_reaches(agent, order.skill, point)) {
        return walk(agent, point, 0) == NodeStatus::running ? NodeStatus::running
                                                            : NodeStatus::failure;
    }
    if (const std::optional<Refusal> refusal = check_skill(state, agent.self, order.skill)) {
        return *refusal == Refusal::cannot_cast ? NodeStatus::running : NodeStatus::failure;
    }
    start_cast(state, agent.self, order.skill, target, point);
    return NodeStatus::success;
}

}  // namespace

bool in_view(const Agent& agent, Vec2 point) {
    return !agent.state.scratch.terrain.hides() ||
           has_line_to(agent, point, cause_of_weapon(agent.state, agent.unit->weapon));
}

bool skill_reaches(const Agent& agent, RuleIndex skill, Vec2 point) {
    return within(agent.unit->position, point, agent.state.rules.skills[skill].range) &&
           has_line_to(agent, point, {.skill = skill});
}

NodeStatus walk(Agent& agent, Vec2 goal, Fixed near_enough) {
    const Unit& unit = *agent.unit;
    if (within(unit.position, goal, near_enough)) return NodeStatus::success;
    if (is_structure(agent.state, unit)) return NodeStatus::failure;
    return head_for(agent, goal) == unit.position ? NodeStatus::success : NodeStatus::running;
}

NodeStatus advance(Agent& agent, Vec2 goal, Fixed near_enough) {
    const Unit& unit = *agent.unit;
    if (within(unit.position, goal, near_enough)) return NodeStatus::success;
    if (is_structure(agent.state, unit)) return NodeStatus::failure;
    const Vec2 waypoint = head_for(agent, goal);
    // A route that ends beside its goal is not cut off by anything worth breaking.
    if (unit.route.cut_off() && within(unit.position, waypoint, 4) &&
        !(agent.state.map.blocked(tile_at(goal)) && within(waypoint, goal, Fixed::ratio(3, 2))) &&
        break_through(agent)) {
        return NodeStatus::running;
    }
    return waypoint == unit.position ? NodeStatus::success : NodeStatus::running;
}

NodeStatus engage(Agent& agent, Entity target) {
    State& state = agent.state;
    const Unit* enemy = hittable(state, target);
    if (enemy == nullptr || enemy->team == agent.team ||
        !state.weapons.contains(agent.unit->weapon)) {
        return NodeStatus::failure;
    }
    if (within(agent.unit->position, enemy->position,
               reach_to(agent, state.rules.units[enemy->type].radius)) &&
        in_view(agent, enemy->position)) {
        attack(agent, target, enemy->position);
        return NodeStatus::running;
    }
    agent.unit->target = target;
    return advance(agent, enemy->position, 0) == NodeStatus::running ? NodeStatus::running
                                                                     : NodeStatus::failure;
}

NodeStatus obey(Agent& agent) {
    Order& order = agent.unit->order;
    NodeStatus status = NodeStatus::failure;
    switch (order.verb) {
        case Verb::move: return move_as_ordered(agent);
        case Verb::attack: status = engage(agent, order.target); break;
        case Verb::cast: status = cast_as_ordered(agent); break;
        default:
            return NodeStatus::failure;  // a march has a leaf of its own, to put fighting first
    }
    if (status != NodeStatus::running) order = {};
    return status;
}

}  // namespace sim_bridge::battle::detail
