#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>
#include <utility>

// Leaves that move a unit and choose its fights. In a scenario's script, which has no unit, they
// fail.
namespace sim_bridge::battle::detail {
namespace {

template <class Behavior>
auto unit_action(Behavior behavior) {
    return [behavior](Agent& agent, const ActionStep&) {
        return agent.unit != nullptr ? behavior(agent) : NodeStatus::failure;
    };
}

Entity nearest_enemy(const Agent& agent, Fixed range, std::uint32_t layers) {
    const Scratch& scratch = agent.state.scratch;
    const Circle around{agent.unit->position, range};
    const auto found = layers == walker_layers
                           ? scratch.perception.targets_of(agent.unit->team).nearest(around)
                           : scratch.grid->nearest(around, layers & ~layers_of(agent.team));
    return found ? agent.state.units.at_slot(found->id) : Entity{};
}

/// The ally in the skill's reach with the lowest share of its health, if that is below `limit`.
Entity weakest_ally(const Agent& agent, RuleIndex skill, Percent limit) {
    const State& state = agent.state;
    const SpatialGrid& grid = *state.scratch.grid;
    std::pair<Fixed, std::uint32_t> lowest{Fixed{1} * limit, 0};
    Entity weakest;
    grid.each_in(Circle{agent.unit->position, state.rules.skills[skill].range},
                 layers_of(agent.team) & ~structure_layers, [&](const GridPoint& point) {
                     const Entity id = state.units.at_slot(point.id);
                     const Unit* ally = living(state, id);
                     if (ally == nullptr) return;
                     const std::pair rank{
                         ally->health / state.attributes.get(id, attribute::max_health),
                         grid.tie_rank(point.id)};
                     if (rank < lowest && has_line_to(agent, ally->position, {.skill = skill})) {
                         lowest = rank;
                         weakest = id;
                     }
                 });
    return weakest;
}

/// The tree's target if the skill reaches it. A skill that lobs also finds an enemy behind a wall.
Entity enemy_for(const Agent& agent, RuleIndex skill) {
    const State& state = agent.state;
    const auto if_reached = [&](Entity id) {
        const Unit* enemy = hittable(state, id);
        return enemy != nullptr && skill_reaches(agent, skill, enemy->position) ? id : Entity{};
    };
    const Entity target = if_reached(agent.target);
    const SkillRule& rule = state.rules.skills[skill];
    if (target || !rule.lobs || !state.scratch.terrain.hides()) return target;
    const Fixed sight = state.attributes.get(agent.self, attribute::sight);
    return if_reached(nearest_enemy(agent, std::min(rule.range, sight), walker_layers));
}

NodeStatus cast_if_useful(Agent& agent, RuleIndex skill, Percent below) {
    State& state = agent.state;
    if (check_skill(state, agent.self, skill)) return NodeStatus::failure;
    const SkillRule::Aim aim = state.rules.skills[skill].aim;
    const Entity target = aim == SkillRule::Aim::self   ? agent.self
                          : aim == SkillRule::Aim::ally ? weakest_ally(agent, skill, below)
                                                        : enemy_for(agent, skill);
    if (!target) return NodeStatus::failure;
    start_cast(state, agent.self, skill, aim == SkillRule::Aim::point ? Entity{} : target,
               state.units[target].position);
    return NodeStatus::success;
}

NodeStatus march(Agent& agent) {
    Order& order = agent.unit->order;
    if (order.verb != Verb::march) return NodeStatus::failure;
    agent.unit->target = {};
    const NodeStatus status = advance(agent, order.point, 1);
    if (status != NodeStatus::running) order = {};
    return status;
}

/// A search of the whole map is dear, so a unit keeps its target, and units take turns to look.
NodeStatus hunt(Agent& agent) {
    const State& state = agent.state;
    const std::uint32_t turn = state.tick + state.scratch.grid.tie_rank(slot_of(agent.self));
    Entity target = agent.unit->target;
    if (turn % (hittable(state, target) != nullptr ? 2 * ticks_per_second : 6) == 0) {
        constexpr Fixed anywhere = 2 * TileMap::max_side;
        target = nearest_enemy(agent, anywhere, walker_layers);
        if (!target) target = nearest_enemy(agent, anywhere, structure_layers);
    }
    return engage(agent, target);
}

NodeStatus retreat(Agent& agent) {
    const Unit* threat = living(agent.state, agent.target);
    if (threat == nullptr) return NodeStatus::failure;
    const Vec2 position = agent.unit->position;
    const Vec2 refuge =
        agent.state.scratch.terrain.slide(position, with_length(position - threat->position, 1));
    agent.unit->target = {};
    return walk(agent, refuge, Fixed::ratio(1, 4)) == NodeStatus::running ? NodeStatus::running
                                                                          : NodeStatus::failure;
}

}  // namespace

void add_unit_leaves(Leaves<Agent>& leaves, Rules& rules) {
    leaves.action("obey", unit_action(obey));
    leaves.action("fight", unit_action([](Agent& agent) { return engage(agent, agent.target); }));
    leaves.action("march", unit_action(march));
    leaves.action("hunt", unit_action(hunt));
    leaves.action("retreat", unit_action(retreat));
    leaves.action("demolish", [&rules](LeafArgs& args) {
        const RuleIndex type =
            args.has("unit") ? rule_argument(args, "unit", rules.units) : no_rule;
        return unit_action([type](Agent& agent) {
            const State& state = agent.state;
            const auto found = state.scratch.grid->nearest(
                {agent.unit->position, state.attributes.get(agent.self, attribute::sight)},
                structure_layers & ~layers_of(agent.team), [&](const GridPoint& point) {
                    return (type == no_rule ||
                            state.units[state.units.at_slot(point.id)].type == type) &&
                           in_view(agent, point.position);
                });
            return found ? engage(agent, state.units.at_slot(found->id)) : NodeStatus::failure;
        });
    });
    leaves.action("cast", [&rules](LeafArgs& args) {
        const RuleIndex skill = rule_argument(args, "skill", rules.skills);
        const Percent below = args.percent("ally_below", Percent::whole(101));
        return unit_action([=](Agent& agent) { return cast_if_useful(agent, skill, below); });
    });

    leaves.condition("has_target", [](LeafArgs& args) {
        return [range = args.number("within", Fixed::highest())](const Agent& agent) {
            const Unit* target = living(agent.state, agent.target);
            return target != nullptr &&
                   (agent.unit == nullptr || within(agent.unit->position, target->position, range));
        };
    });
}

}  // namespace sim_bridge::battle::detail
