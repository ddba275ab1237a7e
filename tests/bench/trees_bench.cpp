#include <sim_bridge/sim/behavior/trees.hpp>
#include <tests/bench/bench.hpp>

#include <array>
#include <utility>
#include <vector>

namespace {

using sim_bridge::ActionStep;
using sim_bridge::NodeStatus;

struct Soldier {
    std::uint32_t health = 0;
    std::uint32_t distance = 0;
    std::uint32_t ammo = 0;
};

constexpr std::string_view soldier_tree = R"({"version": 1, "trees": {"soldier":
  {"reactive_selector": [
    {"sequence": [{"condition": "hurt"}, {"action": "flee"}, {"wait": 20}, {"action": "heal"}]},
    {"sequence": [{"condition": "in_range"},
                  {"selector": [{"condition": "loaded"},
                                {"sequence": [{"wait": 10}, {"action": "reload"}]}]},
                  {"action": "fire"}, {"wait": 5}]},
    {"sequence": [{"condition": "in_sight"}, {"action": "approach"}]},
    {"action": "patrol"}]}}})";

bool hurt(const Soldier& s) {
    return s.health < 20;
}
bool in_range(const Soldier& s) {
    return s.distance <= 10;
}
bool in_sight(const Soldier& s) {
    return s.distance <= 40;
}
bool loaded(const Soldier& s) {
    return s.ammo > 0;
}

NodeStatus flee(Soldier& s) {
    return (s.distance += 3) < 90 ? NodeStatus::running : NodeStatus::success;
}
NodeStatus approach(Soldier& s) {
    return --s.distance > 10 ? NodeStatus::running : NodeStatus::success;
}
NodeStatus patrol(Soldier& s) {
    --s.distance;
    return NodeStatus::running;
}
NodeStatus heal(Soldier& s) {
    s.health = 100;
    return NodeStatus::success;
}
NodeStatus reload(Soldier& s) {
    s.ammo = 6;
    return NodeStatus::success;
}
NodeStatus fire(Soldier& s) {
    --s.ammo;
    s.health -= 7;
    return NodeStatus::success;
}

// The usual design: each agent owns a tree of objects, and each object keeps its own progress.
struct VirtualNode {
    virtual ~VirtualNode() = default;
    virtual NodeStatus tick(Soldier& soldier, std::uint32_t now) = 0;
    virtual void halt() {}
};
using VirtualTree = std::unique_ptr<VirtualNode>;

template <bool (*Holds)(const Soldier&)>
struct VirtualCondition final : VirtualNode {
    NodeStatus tick(Soldier& soldier, std::uint32_t /*now*/) override {
        return Holds(soldier) ? NodeStatus::success : NodeStatus::failure;
    }
};

template <NodeStatus (*Act)(Soldier&)>
struct VirtualAction final : VirtualNode {
    NodeStatus tick(Soldier& soldier, std::uint32_t /*now*/) override { return Act(soldier); }
};

struct VirtualWait final : VirtualNode {
    explicit VirtualWait(std::uint32_t duration) : ticks(duration) {}
    NodeStatus tick(Soldier& /*soldier*/, std::uint32_t now) override {
        if (!waiting) until = now + ticks;
        waiting = now < until;
        return waiting ? NodeStatus::running : NodeStatus::success;
    }
    void halt() override { waiting = false; }

    std::uint32_t ticks;
    std::uint32_t until = 0;
    bool waiting = false;
};

template <NodeStatus CarryOn, bool Reactive = false>
struct VirtualComposite final : VirtualNode {
    NodeStatus tick(Soldier& soldier, std::uint32_t now) override {
        for (std::size_t at = Reactive ? 0 : current; at < children.size(); ++at) {
            const NodeStatus result = children[at]->tick(soldier, now);
            if (result == CarryOn) continue;
            if (at < current) halt();
            current = result == NodeStatus::running ? at : 0;
            return result;
        }
        current = 0;
        return CarryOn;
    }
    void halt() override { children[std::exchange(current, 0)]->halt(); }

    std::vector<VirtualTree> children;
    std::size_t current = 0;
};

template <NodeStatus CarryOn, bool Reactive = false>
VirtualTree composite(auto... children) {
    auto node = std::make_unique<VirtualComposite<CarryOn, Reactive>>();
    node->children.reserve(sizeof...(children));
    (node->children.push_back(std::move(children)), ...);
    return node;
}

VirtualTree virtual_soldier_tree() {
    using std::make_unique;
    constexpr NodeStatus all = NodeStatus::success;
    constexpr NodeStatus any = NodeStatus::failure;
    return composite<any, true>(
        composite<all>(make_unique<VirtualCondition<hurt>>(), make_unique<VirtualAction<flee>>(),
                       make_unique<VirtualWait>(20), make_unique<VirtualAction<heal>>()),
        composite<all>(make_unique<VirtualCondition<in_range>>(),
                       composite<any>(make_unique<VirtualCondition<loaded>>(),
                                      composite<all>(make_unique<VirtualWait>(10),
                                                     make_unique<VirtualAction<reload>>())),
                       make_unique<VirtualAction<fire>>(), make_unique<VirtualWait>(5)),
        composite<all>(make_unique<VirtualCondition<in_sight>>(),
                       make_unique<VirtualAction<approach>>()),
        make_unique<VirtualAction<patrol>>());
}

/// A batch is one tick of every agent. They start at random points of one long cycle.
class SoldierTrees : public bench::Contest {
public:
    static constexpr int agents = 10'000;

    SoldierTrees() {
        sim_bridge::Leaves<Soldier> leaves;
        leaves.condition("hurt", [](const Soldier& s) { return hurt(s); });
        leaves.condition("in_range", [](const Soldier& s) { return in_range(s); });
        leaves.condition("in_sight", [](const Soldier& s) { return in_sight(s); });
        leaves.condition("loaded", [](const Soldier& s) { return loaded(s); });
        leaves.action("flee", [](Soldier& s, const ActionStep&) { return flee(s); });
        leaves.action("approach", [](Soldier& s, const ActionStep&) { return approach(s); });
        leaves.action("patrol", [](Soldier& s, const ActionStep&) { return patrol(s); });
        leaves.action("heal", [](Soldier& s, const ActionStep&) { return heal(s); });
        leaves.action("reload", [](Soldier& s, const ActionStep&) { return reload(s); });
        leaves.action("fire", [](Soldier& s, const ActionStep&) { return fire(s); });
        trees_ = *sim_bridge::BehaviorTrees<Soldier>::parse({"soldier", soldier_tree}, leaves,
                                                            {.cursor_words = Cursor().size()});
        UIKIT_ASSERT(trees_[0].nodes().size() == 19, "the workload is a tree of 19 nodes");

        for (int i = 0; i < agents; ++i) {
            const Soldier soldier{random_.next() % 100, random_.next() % 90, random_.next() % 7};
            shared_.emplace_back(soldier, Cursor());
            owning_.emplace_back(soldier, virtual_soldier_tree());
        }
    }

    std::uint64_t ours() override {
        const sim_bridge::BehaviorTree<Soldier> tree = trees_[0];
        return tick_all(shared_, ++our_tick_,
                        [&](Soldier& soldier, Cursor& cursor, std::uint32_t now) {
                            return tree.tick(soldier, cursor, now, random_);
                        });
    }
    std::uint64_t baseline() override {
        return tick_all(owning_, ++their_tick_,
                        [](Soldier& soldier, const VirtualTree& tree, std::uint32_t now) {
                            return tree->tick(soldier, now);
                        });
    }

private:
    using Cursor = std::array<std::uint32_t, 8>;

    static std::uint64_t tick_all(auto& all, std::uint32_t now, auto tick) {
        std::uint64_t digest = 0;
        for (auto& [soldier, brain] : all) {
            const auto result = static_cast<std::uint32_t>(tick(soldier, brain, now));
            digest = digest * 3 + result + soldier.health + soldier.distance + soldier.ammo;
        }
        return digest;
    }

    uikit::Random random_{1};
    sim_bridge::BehaviorTrees<Soldier> trees_;
    std::vector<std::pair<Soldier, Cursor>> shared_;
    std::vector<std::pair<Soldier, VirtualTree>> owning_;
    std::uint32_t our_tick_ = 0;
    std::uint32_t their_tick_ = 0;
};

const bench::Enter trees_row({.name = "trees",
                              .baseline = "a tree of virtual nodes per agent",
                              .target = 2,
                              .operations = SoldierTrees::agents,
                              .set_up = [] { return std::make_unique<SoldierTrees>(); }});

}  // namespace
