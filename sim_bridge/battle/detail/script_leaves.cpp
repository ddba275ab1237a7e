#include <sim_bridge/battle/detail/systems.hpp>

#include <array>

// Leaves for the blackboard, momentary events, waves and triggers. Any tree may use them.
namespace sim_bridge::battle::detail {
namespace {

enum class Holder : std::uint8_t { self, target, mode };

Holder holder_argument(LeafArgs& args, std::string_view key) {
    constexpr std::array<std::string_view, 3> names{"self", "target", "mode"};
    return static_cast<Holder>(args.choice(key, names, 0));
}

Entity entity_of(const Agent& agent, Holder holder) {
    if (holder == Holder::mode) return agent.state.mode;
    if (holder == Holder::self) return agent.self;
    return agent.state.units.contains(agent.target) ? agent.target : Entity{};
}

/// A key that holds an `A` or a `B`. One that is `written` must be data's own.
template <class A, class B>
std::uint16_t key_argument(LeafArgs& args, std::string_view name, const Rules& rules,
                           bool written) {
    const std::string text = args.text(name);
    const uikit::Result<Key<B>> second = rules.keys.resolve<B>(text);
    const std::uint16_t key =
        second ? second->index : argument_or_refusal(args, name, rules.keys.resolve<A>(text)).index;
    if (written && rules.keys.rules()[key].derived && rules.keys.rules()[key].name == text) {
        args.refuse(name, "the battle works this key out itself; declare your own under \"keys\"");
    }
    return key;
}

/// A formula that a tree works out: its `shooter`, or `self`, is the agent.
class TreeFormula {
public:
    TreeFormula(LeafArgs& args, std::string_view key, const Rules& rules,
                std::optional<std::string_view> fallback = {})
        : formula_(argument_or_refusal(args, key, parse_formula(rules, args.text(key, fallback)))) {
    }

    Fixed operator()(const Agent& agent) const {
        HitContext context{.blow = {agent.self, agent.team}, .target = agent.target};
        if (agent.unit != nullptr) {
            const Unit* target = agent.state.units.find(agent.target);
            context.blow.weapon = agent.unit->weapon;
            context.distance =
                distance(agent.unit->position, target != nullptr ? target->position : agent.point);
        }
        return evaluate(agent.state, formula_, context);
    }

private:
    Formula formula_;
};

NodeStatus write(Agent& agent, Holder holder, std::uint16_t key, const BoardValue& value) {
    const Entity entity = entity_of(agent, holder);
    if (!entity) return NodeStatus::failure;
    agent.state.blackboard.write(entity, key, value);
    return NodeStatus::success;
}

void add_blackboard_leaves(Leaves<Agent>& leaves, const Rules& rules) {
    leaves.condition("check", [&rules](LeafArgs& args) {
        return [formula = TreeFormula(args, "that", rules)](const Agent& agent) {
            return formula(agent) != 0;
        };
    });
    leaves.value("formula", [&rules](LeafArgs& args) {
        return [formula = TreeFormula(args, "is", rules)](const Agent& agent) {
            return round_to_int(formula(agent));
        };
    });
    leaves.action("set", [&rules](LeafArgs& args) {
        const std::uint16_t key = key_argument<Fixed, bool>(args, "key", rules, true);
        const bool is_flag = std::holds_alternative<bool>(rules.keys.rules()[key].initial);
        const Holder holder = holder_argument(args, "on");
        return [=, formula = TreeFormula(args, "to", rules)](Agent& agent, const ActionStep&) {
            const Fixed value = formula(agent);
            return write(agent, holder, key, is_flag ? BoardValue{value != 0} : BoardValue{value});
        };
    });
    leaves.action("remember", [&rules](LeafArgs& args) {
        const std::uint16_t key = key_argument<Entity, Vec2>(args, "key", rules, true);
        const bool is_point = std::holds_alternative<Vec2>(rules.keys.rules()[key].initial);
        return [=, holder = holder_argument(args, "on")](Agent& agent, const ActionStep&) {
            return write(agent, holder, key,
                         is_point ? BoardValue{agent.point} : BoardValue{agent.target});
        };
    });
    leaves.action("aim", [&rules](LeafArgs& args) {
        const std::uint16_t key = key_argument<Entity, Vec2>(args, "key", rules, false);
        return [=, holder = holder_argument(args, "on")](Agent& agent, const ActionStep&) {
            const BoardValue value = agent.state.blackboard.read(entity_of(agent, holder), key);
            const Entity* target = std::get_if<Entity>(&value);
            const Unit* unit = target != nullptr ? living(agent.state, *target) : nullptr;
            if (target != nullptr && unit == nullptr) return NodeStatus::failure;
            agent.target = unit != nullptr ? *target : Entity{};
            agent.point = unit != nullptr ? unit->position : *std::get_if<Vec2>(&value);
            return NodeStatus::success;
        };
    });
}

RuleIndex signal_argument(LeafArgs& args, Rules& rules) {
    return argument_or_refusal(args, "name", intern(rules.signals, args.text("name"), "signals"));
}

void add_signal_leaves(Leaves<Agent>& leaves, Rules& rules) {
    leaves.action("send", [&rules](LeafArgs& args) {
        const RuleIndex name = signal_argument(args, rules);
        const Holder holder = holder_argument(args, "to");
        return
            [=, amount = TreeFormula(args, "amount", rules, "1")](Agent& agent, const ActionStep&) {
                const Entity to = entity_of(agent, holder);
                if (to) agent.state.signals.post({to, name, agent.self, amount(agent)});
                return to ? NodeStatus::success : NodeStatus::failure;
            };
    });
    leaves.condition("signal", [&rules](LeafArgs& args) {
        return [name = signal_argument(args, rules)](const Agent& agent) {
            bool came = false;
            each_signal(agent.state, agent.self, name, [&](const Signal&) { came = true; });
            return came;
        };
    });
    leaves.action("receive", [&rules](LeafArgs& args) {
        const RuleIndex name = signal_argument(args, rules);
        std::optional<Key<Fixed>> total;
        if (args.has("add_to")) total = {key_argument<Fixed, Fixed>(args, "add_to", rules, true)};
        return [=](Agent& agent, const ActionStep&) {
            Blackboard& board = agent.state.blackboard;
            NodeStatus status = NodeStatus::failure;
            each_signal(agent.state, agent.self, name, [&](const Signal& signal) {
                status = NodeStatus::success;
                if (living(agent.state, signal.from) != nullptr) agent.target = signal.from;
                if (total)
                    board.set(agent.self, *total, board.get(agent.self, *total) + signal.amount);
            });
            return status;
        };
    });
}

void add_scenario_leaves(Leaves<Agent>& leaves, const Rules& rules) {
    leaves.action("spawn", [&rules](LeafArgs& args) {
        return [squad = read_squad(args, rules)](Agent& agent, const ActionStep&) {
            return spawn(agent.state, squad) != 0 ? NodeStatus::success : NodeStatus::failure;
        };
    });
    leaves.action("win", [&rules](LeafArgs& args) {
        return [team = team_argument(args, rules)](Agent& agent, const ActionStep&) {
            declare_winner(agent.state, team);
            return NodeStatus::success;
        };
    });
    leaves.condition("alive", [&rules](LeafArgs& args) {
        const Team team = team_argument(args, rules);
        const RuleIndex type =
            args.has("unit") ? rule_argument(args, "unit", rules.units) : no_rule;
        const auto most = static_cast<std::size_t>(args.integer("at_most", 0, max_units));
        return [=](const Agent& agent) {
            return (type == no_rule ? survivors(agent.state, team)
                                    : agent.state.unit_count(team, type)) <= most;
        };
    });
    leaves.condition("near", [&rules](LeafArgs& args) {
        const std::uint32_t layers = layers_of(team_argument(args, rules)) & ~structure_layers;
        const Circle place{place_argument(args, "point", rules), args.number("within")};
        return [=](const Agent& agent) {
            return agent.state.scratch.grid->nearest(place, layers).has_value();
        };
    });
}

}  // namespace

void add_script_leaves(Leaves<Agent>& leaves, Rules& rules) {
    add_blackboard_leaves(leaves, rules);
    add_signal_leaves(leaves, rules);
    add_scenario_leaves(leaves, rules);
}

}  // namespace sim_bridge::battle::detail
