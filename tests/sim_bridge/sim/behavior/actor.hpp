#pragma once

#include <sim_bridge/sim/behavior/trees.hpp>
#include <tests/support/checks.hpp>

#include <functional>
#include <string>
#include <utility>

namespace test {

/// An agent that writes down what its tree makes it do.
struct Actor {
    std::string facts;  ///< `{"condition": "is", "fact": "a"}` holds while this has an "a".
    std::string log;    ///< `+a` when the action a starts, `-a` when it ends, `!a` when aborted.
    std::int64_t haste = 0;
    std::function<void(char)> on_tick;
};

/// `{"action": "do", "as": "a", "ticks": 2, "fails": true}` takes 2 more ticks after its first.
inline sim_bridge::Leaves<Actor> actor_leaves() {
    using sim_bridge::ActionStep;
    using sim_bridge::LeafArgs;
    using sim_bridge::NodeStatus;
    sim_bridge::Leaves<Actor> leaves;
    leaves.value("haste", [](const Actor& actor) { return actor.haste; });
    leaves.condition("is", [](LeafArgs& args) {
        return [fact = args.text("fact")](const Actor& actor) {
            return actor.facts.find(fact) != std::string::npos;
        };
    });
    leaves.action("do", [](LeafArgs& args) {
        const char name = args.text("as")[0];
        const std::uint32_t ticks = args.ticks("ticks", 0);
        const NodeStatus end =
            args.boolean("fails", false) ? NodeStatus::failure : NodeStatus::success;
        return sim_bridge::Action<Actor>{
            .tick =
                [=](Actor& actor, const ActionStep& step) {
                    // Its memory starts clean, and no other node writes to it.
                    REQUIRE(step.memory[0] == (step.entering ? 0 : step.node + 1));
                    step.memory[0] = step.node + 1;
                    if (step.entering) actor.log += {'+', name};
                    if (actor.on_tick) actor.on_tick(name);
                    return step.elapsed < ticks ? NodeStatus::running : end;
                },
            .leave =
                [=](Actor& actor, const ActionStep& step, NodeStatus outcome) {
                    REQUIRE(step.memory[0] == step.node + 1);
                    actor.log += {outcome == NodeStatus::idle ? '!' : '-', name};
                },
            .memory_words = 1};
    });
    return leaves;
}

inline std::string act(char name, int ticks = 0, bool fails = false) {
    return R"({"action": "do", "as": ")" + std::string(1, name) + R"(", "ticks": )" +
           std::to_string(ticks) + (fails ? R"(, "fails": true})" : "}");
}
inline std::string fail(char name, int ticks = 0) {
    return act(name, ticks, true);
}
inline std::string is(char fact) {
    return R"({"condition": "is", "fact": ")" + std::string(1, fact) + "\"}";
}
inline std::string group(const std::string& kind, std::initializer_list<std::string> children,
                         const std::string& more = "") {
    std::string list;
    for (const std::string& child : children) list += (list.empty() ? "" : ", ") + child;
    return "{\"" + kind + "\": [" + list + "]" + (more.empty() ? "" : ", " + more) + "}";
}
inline std::string over(const std::string& kind, const std::string& value,
                        const std::string& child) {
    return "{\"" + kind + "\": " + value + R"(, "child": )" + child + "}";
}

inline uikit::Result<sim_bridge::BehaviorTrees<Actor>> parse_trees(const std::string& trees,
                                                                   std::size_t words = 64,
                                                                   bool leave_before_start = true) {
    const std::string text = R"({"version": 1, "trees": {)" + trees + "}}";
    return sim_bridge::BehaviorTrees<Actor>::parse(
        {"ai.json", text}, actor_leaves(),
        {.cursor_words = words, .leave_before_start = leave_before_start});
}

/// One actor that runs one tree.
struct Stage {
    explicit Stage(const std::string& root, const std::string& other_trees = "",
                   bool leave_before_start = true)
        : trees(ok(parse_trees(R"("main": )" + root + other_trees, 1000, leave_before_start))),
          tree(trees[0]),
          cursor(tree.cursor_words()) {}

    /// The log of some ticks. Each ends in `.`, or in `S` or `F` when the tree succeeds or fails.
    std::string run(int ticks = 1) {
        for (int i = 0; i < ticks; ++i) {
            const sim_bridge::NodeStatus result = tree.tick(actor, cursor, now++, random);
            actor.log += "_.SF"[static_cast<int>(result)];
        }
        return std::exchange(actor.log, {});
    }
    std::string abort() {
        tree.abort(actor, cursor, now);
        return std::exchange(actor.log, {});
    }
    /// A character for each node: `_` is idle.
    [[nodiscard]] std::string statuses() const {
        std::string text;
        for (std::size_t node = 0; node < tree.nodes().size(); ++node) {
            text += "_.SF"[static_cast<int>(tree.status(cursor, node))];
        }
        return text;
    }

    sim_bridge::BehaviorTrees<Actor> trees;
    sim_bridge::BehaviorTree<Actor> tree;
    std::vector<std::uint32_t> cursor;
    Actor actor;
    uikit::Random random{7};
    std::uint32_t now = 100;
};

}  // namespace test
