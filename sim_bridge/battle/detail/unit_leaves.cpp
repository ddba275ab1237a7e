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
    const auto found = agent.state.scratch.grid.nearest({agent.unit->position, range},
                                                        layers & ~layers_of(agent.team));
    return found ? agent.state.units.at_slot(found->id) : Entity{};
}

/// The ally in range with the lowest share of its health, if that is below `limit`.
Entity weakest_ally(const Agent& agent, Fixed range, Percent limit) {
    const State& state = agent.state;
    std::pair<Fixed, Entity> weakest{Fixed{1} * limit, {}};
    state.scratch.grid.each_in(
        Circle{agent.unit->position, range}, layers_of(agent.team) & ~structure_layers,
        [&](const GridPoint& point) {
            const Entity id = state.units.at_slot(point.id);
            if (const Unit* ally = living(state, id)) {
                weakest = std::min(
                    weakest, {ally->health / state.attributes.get(id, attribute::max_health), id});
            }
        });
    return weakest.second;
}

NodeStatus cast_if_useful(Agent& agent, RuleIndex skill, Percent below) {
    State& state = agent.state;
    const SkillRule& rule = state.rules.skills[skill];
    const bool hostile = rule.aim == SkillRule::Aim::enemy || rule.aim == SkillRule::Aim::point;
    Entity target = hostile ? agent.target : agent.self;
    if (const Unit* enemy = hostile ? hittable(state, target) : nullptr;
        hostile &&
        (enemy == nullptr || !within(agent.unit->position, enemy->position, rule.range))) {
        return NodeStatus::failure;
    }
    if (check_skill(state, agent.self, skill)) return NodeStatus::failure;
    if (rule.aim == SkillRule::Aim::ally) target = weakest_ally(agent, rule.range, below);
    if (!target) return NodeStatus::failure;
    start_cast(state, agent.self, skill, rule.aim == SkillRule::Aim::point ? Entity{} : target,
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
    const std::uint32_t turn = state.tick + slot_of(agent.self);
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
        agent.state.map.slide(position, with_length(position - threat->position, 1));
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
            const auto found = state.scratch.grid.nearest(
                {agent.unit->position, state.attributes.get(agent.self, attribute::sight)},
                structure_layers & ~layers_of(agent.team), [&](const GridPoint& point) {
                    return type == no_rule ||
                           state.units[state.units.at_slot(point.id)].type == type;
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
