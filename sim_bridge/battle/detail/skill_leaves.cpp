#include <sim_bridge/battle/detail/systems.hpp>

#include <array>

// Leaves that make things happen. What they make belongs to the agent's scope.
namespace sim_bridge::battle::detail {
namespace {

/// Where a leaf acts: `"at": "self"`, or by default at the agent's target.
class Spot {
public:
    Spot(LeafArgs& args, bool self_by_default) {
        constexpr std::array<std::string_view, 2> names{"target", "self"};
        self_ = args.choice("at", names, self_by_default ? 1 : 0) == 1;
    }

    [[nodiscard]] Entity unit(const Agent& agent) const {
        const Entity id = self_ ? agent.self : agent.target;
        return living(agent.state, id) != nullptr ? id : Entity{};
    }
    [[nodiscard]] Vec2 point(const Agent& agent) const {
        const Unit* there = agent.state.units.find(self_ ? agent.self : agent.target);
        return there != nullptr ? there->position : agent.point;
    }

private:
    bool self_;
};

Vec2 position_of(const Agent& agent) {
    return agent.unit != nullptr ? agent.unit->position : agent.point;
}

Vec2 size_argument(LeafArgs& args) {
    const Vec2 size = args.point("size", Vec2{});
    if (args.has("size") && (size.x <= 0 || size.y <= 0))
        args.refuse("size", "both sides must be positive");
    return size;
}

/// An action whose `make(agent, scope)` gives things to a scope. With `"for"` the action runs for
/// that long and they end with it. Without, it succeeds at once and they last as long as the cast.
template <class Make>
Action<Agent> scoped_action(LeafArgs& args, const Make& make) {
    if (!args.has("for")) {
        return {.tick = [make](Agent& agent, const ActionStep&) {
            const bool made = agent.state.casts.contains(agent.scope) && has_room(agent.state) &&
                              make(agent, agent.scope);
            return made ? NodeStatus::success : NodeStatus::failure;
        }};
    }
    const auto tick = [make, ticks = args.ticks("for")](Agent& agent, const ActionStep& step) {
        if (step.entering) {
            State& state = agent.state;
            if (!has_room(state)) return NodeStatus::failure;
            const Entity scope =
                state.scopes.create({.ends = state.tick + ticks}, {.owner = agent.scope});
            step.memory[0] = scope.index;
            step.memory[1] = scope.generation;
            if (!make(agent, scope)) return NodeStatus::failure;
        }
        return step.elapsed < ticks ? NodeStatus::running : NodeStatus::success;
    };
    const auto leave = [](Agent& agent, const ActionStep& step, NodeStatus) {
        State& state = agent.state;
        const Entity scope{step.memory[0], step.memory[1]};
        if (state.scopes.contains(scope) && scope != state.mode) state.world.close(scope);
    };
    return {.tick = tick, .leave = leave, .memory_words = 2};
}

Action<Agent> hold_leaf(LeafArgs& args, const Rules& rules) {
    const Spot spot(args, true);
    const auto modifiers = argument_or_refusal(
        args, "modifiers", parse_modifiers(rules, args.text("modifiers"), Party::shooter));
    return scoped_action(args, [spot, modifiers](Agent& agent, Entity scope) {
        const Entity unit = spot.unit(agent);
        if (!unit || !has_line_to(agent, spot.point(agent), agent.cause)) return false;
        for (const PartyModifier& each : modifiers)
            agent.state.attributes.add(unit, each.modifier, scope);
        return true;
    });
}

Action<Agent> cue_leaf(LeafArgs& args, Rules& rules, bool is_sound) {
    const Spot spot(args, true);
    const RuleIndex name = argument_or_refusal(
        args, "name", intern(rules.cues, args.text("name"), "effects and sounds"));
    return scoped_action(args, [=](Agent& agent, Entity scope) {
        agent.state.cues.create({name, is_sound, spot.point(agent), agent.state.tick},
                                {scope, spot.unit(agent)});
        return true;
    });
}

auto strike_leaf(LeafArgs& args, const Rules& rules) {
    const RuleIndex impact = rule_argument(args, "impact", rules.impacts);
    const Spot spot(args, false);
    return [impact, spot, size = size_argument(args)](Agent& agent, const ActionStep&) {
        const Entity target = spot.unit(agent);
        if (!target && size == Vec2{} && agent.state.rules.impacts[impact].radius == 0) {
            return NodeStatus::failure;
        }
        return strike_from(agent, impact, target, spot.point(agent), size) ? NodeStatus::success
                                                                           : NodeStatus::failure;
    };
}

auto shoot_leaf(LeafArgs& args, const Rules& rules) {
    const RuleIndex projectile = rule_argument(args, "projectile", rules.projectiles);
    const RuleIndex impact = rule_argument(args, "impact", rules.impacts);
    return [projectile, impact](Agent& agent, const ActionStep&) {
        const Unit* target = living(agent.state, agent.target);
        if ((agent.target && target == nullptr) || !has_room(agent.state))
            return NodeStatus::failure;
        launch(agent.state,
               {projectile,
                {agent.self, agent.team, impact, {}, agent.cause},
                position_of(agent),
                target != nullptr ? target->position : agent.point,
                agent.target},
               agent.scope);
        return NodeStatus::success;
    };
}

auto area_leaf(LeafArgs& args, const Rules& rules) {
    Area area;
    area.blow.impact = rule_argument(args, "impact", rules.impacts);
    area.size = size_argument(args);
    area.period = args.ticks("every");
    if (area.period == 0 && args.has("every")) args.refuse("every", "it must be at least one tick");
    if (area.blow.impact != no_rule && area.size == Vec2{} &&
        rules.impacts[area.blow.impact].radius == 0) {
        args.refuse("impact", "an area needs a \"size\", or an impact with a radius");
    }
    const Spot spot(args, false);
    return [area, spot, ticks = args.ticks("for")](Agent& agent, const ActionStep&) {
        State& state = agent.state;
        const Vec2 point = spot.point(agent);
        if (!has_room(state) || !has_line_to(agent, point, agent.cause)) return NodeStatus::failure;
        const Entity id =
            state.areas.create({{agent.self, agent.team, area.blow.impact, {}, agent.cause},
                                landing_point(agent, point, agent.cause),
                                area.size,
                                area.period,
                                state.tick + area.period,
                                state.tick + ticks},
                               {.owner = agent.scope});
        record_cause(state, id, agent.cause);
        return NodeStatus::success;
    };
}

std::uint32_t summons_of(const Agent& agent, RuleIndex type) {
    std::uint32_t count = 0;
    const auto count_in = [&](Entity owner) {
        for (const Entity id : agent.state.world.owned(owner)) {
            const Unit* unit = living(agent.state, id);
            if (unit != nullptr && unit->type == type) ++count;
        }
    };
    count_in(agent.self);
    if (agent.scope != agent.self) count_in(agent.scope);
    return count;
}

auto summon_leaf(LeafArgs& args, const Rules& rules) {
    Squad squad;
    squad.unit = rule_argument(args, "unit", rules.units);
    if (squad.unit != no_rule) squad.weapon = rules.units[squad.unit].weapon;
    squad.count = static_cast<std::uint32_t>(args.integer("count", 1, 1000, 1));
    squad.size = args.has("size") ? size_argument(args) : Vec2{2, 2};
    const auto most = static_cast<std::uint32_t>(args.integer("at_most", 1, 1000, 1000));
    const Spot spot(args, true);
    return [squad, most, spot, ticks = args.ticks("for", 0)](Agent& agent, const ActionStep&) {
        if (agent.unit == nullptr) return NodeStatus::failure;
        // Closing a chain of owners recurses, so a summon's summons stop at a fixed depth.
        int depth = 0;
        for (Entity above = agent.scope; above; above = agent.state.world.ties(above).owner)
            ++depth;
        if (depth > 16) return NodeStatus::failure;

        Squad called = squad;
        called.team = agent.team;
        called.at = spot.point(agent);
        called.count = std::min(squad.count, most - std::min(most, summons_of(agent, squad.unit)));
        const bool came = spawn(agent.state, called, agent.scope, agent.self, ticks) != 0;
        return came ? NodeStatus::success : NodeStatus::failure;
    };
}

}  // namespace

void add_skill_leaves(Leaves<Agent>& leaves, Rules& rules) {
    leaves.action("hold", [&rules](LeafArgs& args) { return hold_leaf(args, rules); });
    leaves.action("effect", [&rules](LeafArgs& args) { return cue_leaf(args, rules, false); });
    leaves.action("sound", [&rules](LeafArgs& args) { return cue_leaf(args, rules, true); });
    leaves.action("strike", [&rules](LeafArgs& args) { return strike_leaf(args, rules); });
    leaves.action("shoot", [&rules](LeafArgs& args) { return shoot_leaf(args, rules); });
    leaves.action("area", [&rules](LeafArgs& args) { return area_leaf(args, rules); });
    leaves.action("summon", [&rules](LeafArgs& args) { return summon_leaf(args, rules); });
}

}  // namespace sim_bridge::battle::detail
