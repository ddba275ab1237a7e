#include <sim_bridge/sim/behavior/trees.hpp>
#include <tests/fuzz/fuzzer.hpp>

#include <vector>

namespace {

using namespace sim_bridge;

struct Agent {
    std::uint32_t now = 0;
    int running = 0;
};

Leaves<Agent> agent_leaves() {
    Leaves<Agent> leaves;
    leaves.value("haste", [](const Agent& agent) { return std::int64_t{agent.now % 5} - 1; });
    leaves.condition("every", [](LeafArgs& args) {
        args.number("range", Fixed(1));
        args.percent("chance", Percent{});
        args.point("at", Vec2{});
        args.text("name", "");
        return [period = args.integer("period", 1, 9, 2)](const Agent& agent) {
            return period > 0 && agent.now % period == 0;
        };
    });
    leaves.action("do", [](LeafArgs& args) {
        const std::uint32_t ticks = args.ticks("ticks", 0);
        const NodeStatus end =
            args.boolean("fails", false) ? NodeStatus::failure : NodeStatus::success;
        return Action<Agent>{
            .tick =
                [=](Agent& agent, const ActionStep& step) {
                    UIKIT_ASSERT(step.memory[0] == (step.entering ? 0 : step.node + 1),
                                 "an action's memory is its own");
                    step.memory[0] = step.node + 1;
                    if (step.entering) ++agent.running;
                    return step.elapsed < ticks ? NodeStatus::running : end;
                },
            .leave = [](Agent& agent, const ActionStep&, NodeStatus) { --agent.running; },
            .memory_words = 1};
    });
    return leaves;
}

void run_tree(const BehaviorTree<Agent>& tree) {
    Agent agent{.now = UINT32_MAX - 8};  // the clock wraps on the way
    std::vector<std::uint32_t> cursor(tree.cursor_words());
    uikit::Random random(7);
    for (int tick = 0; tick < 24; ++tick) {
        tree.tick(agent, cursor, ++agent.now, random);
        UIKIT_ASSERT(tree.accepts(cursor), "a tree accepts the cursors that it makes");
    }
    for (std::size_t node = 0; node < tree.nodes().size(); ++node) {
        (void)tree.ticks_left(cursor, node, agent.now);
    }
    tree.abort(agent, cursor, agent.now);
    UIKIT_ASSERT(agent.running == 0, "each action that starts is left once");
}

}  // namespace

void fuzz(std::string_view input) {
    static const Leaves<Agent> leaves = agent_leaves();
    const auto trees = BehaviorTrees<Agent>::parse({"f", input}, leaves, {.cursor_words = 256});
    if (!trees) return;
    for (std::size_t index = 0; index < trees->size(); ++index) run_tree((*trees)[index]);
}
