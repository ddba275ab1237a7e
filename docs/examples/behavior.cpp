#include <sim_bridge/sim/behavior/trees.hpp>

#include <cstdio>
#include <string>

using namespace sim_bridge;

struct Guard {
    Fixed enemy_distance = 20;
};

constexpr std::string_view guard_file = R"({"version": 1, "trees": {"guard":
  {"reactive_selector": [
    {"sequence": [{"condition": "enemy_within", "range": 5},
                  {"action": "say", "text": "Halt!"},
                  {"wait": {"seconds": 1}}]},
    {"action": "patrol"}]}}})";

int main() {
    Leaves<Guard> leaves;
    leaves.condition("enemy_within", [](LeafArgs& args) {
        return [range = args.number("range")](const Guard& guard) {
            return guard.enemy_distance <= range;
        };
    });
    leaves.action("say", [](LeafArgs& args) {
        return [text = args.text("text")](Guard&, const ActionStep&) {
            std::puts(text.c_str());
            return NodeStatus::success;
        };
    });
    leaves.action("patrol", [](LeafArgs&) {
        const auto report = [](Guard&, const ActionStep& step, NodeStatus) {
            std::printf("the patrol ends after %u ticks\n", step.elapsed);
        };
        return Action<Guard>{.tick = [](Guard&, const ActionStep&) { return NodeStatus::running; },
                             .leave = report};
    });

    const auto trees = BehaviorTrees<Guard>::parse({"guard.json", guard_file}, leaves);
    if (!trees) {
        std::puts(trees.error().message().c_str());
        return 1;
    }
    const BehaviorTree<Guard> tree = (*trees)[0];

    Guard guard;
    TreeCursor cursor{};  // part of the guard's state
    uikit::Random random(7);
    for (std::uint32_t now = 0; now < 20; ++now) {
        tree.tick(guard, cursor, now, random);
        guard.enemy_distance -= 1;
    }

    for (std::size_t i = 0; i < tree.nodes().size(); ++i) {
        const TreeNode& node = tree.nodes()[i];
        const std::string line = std::string(std::size_t{2} * node.depth, ' ') + node.text + ": ";
        std::printf("%s%s\n", line.c_str(), std::string(to_string(tree.status(cursor, i))).c_str());
    }
}
