#pragma once

#include <tests/sim_bridge/sim/behavior/actor.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace test {

/// What a `NaiveNode` has in place of a `Stage`.
struct NaiveStage {
    std::string facts;
    std::string log;
    char fatal = 0;  ///< The action that aborts the tree.
    bool aborted = false;
    uikit::Random random{7};
    std::uint32_t now = 100;
};

/// The manual's rules, done the plain way: each node is an object that keeps its own status.
class NaiveNode {
public:
    using Kind = sim_bridge::NodeKind;
    using NodeStatus = sim_bridge::NodeStatus;

    /// A random branch, whose actions are named from a to z.
    NaiveNode(uikit::Random& random, int depth) {
        constexpr std::array leaves = {Kind::action, Kind::action, Kind::condition, Kind::wait};
        constexpr std::array branches = {
            Kind::sequence, Kind::selector, Kind::reactive_sequence, Kind::reactive_selector,
            Kind::parallel, Kind::random,   Kind::reactive_sequence, Kind::reactive_selector,
            Kind::invert,   Kind::repeat,   Kind::precondition,      Kind::retry,
            Kind::timeout,  Kind::cooldown};
        const bool is_leaf = depth == 0 || random.below(6) == 0;
        kind_ = is_leaf ? leaves[random.next() % leaves.size()]
                        : branches[random.next() % branches.size()];
        amount_ = random.next() % 4;
        name_ = static_cast<char>('a' + random.below(kind_ == Kind::condition ? 3 : 26));
        fails_ = random.below(2) == 0;
        if (is_leaf) return;
        while (kind_ == Kind::precondition && children_.empty()) {
            if (NaiveNode check(random, 0); check.kind_ == Kind::condition) children_ = {check};
        }
        const std::uint32_t count = kind_ <= Kind::random ? 1 + random.next() % 4 : 1;
        for (std::uint32_t i = 0; i < count; ++i) children_.emplace_back(random, depth - 1);
        if (kind_ == Kind::parallel) amount_ = 1 + amount_ % count;
    }

    [[nodiscard]] std::string json() const {
        const std::string key(to_string(kind_));
        const std::string amount = std::to_string(amount_);
        std::string list;
        for (const NaiveNode& child : children_) list += (list.empty() ? "" : ", ") + child.json();
        switch (kind_) {
            case Kind::action: return act(name_, static_cast<int>(amount_), fails_);
            case Kind::condition: return is(name_);
            case Kind::wait: return R"({"wait": )" + amount + "}";
            case Kind::invert: return R"({"invert": )" + list + "}";
            case Kind::precondition: return over(key, children_[0].json(), children_[1].json());
            case Kind::parallel: return group(key, {list}, R"("succeed": )" + amount);
            default: return kind_ <= Kind::random ? group(key, {list}) : over(key, amount, list);
        }
    }

    /// As `Stage::statuses`.
    [[nodiscard]] std::string statuses() const {
        std::string text(1, "_.SF"[static_cast<int>(status_)]);
        for (const NaiveNode& child : children_) text += child.statuses();
        return text;
    }

    NodeStatus tick(NaiveStage& stage) {
        const bool entering = status_ != NodeStatus::running;
        if (entering) forget_results();
        if (stage.aborted) return NodeStatus::running;
        if (entering) started_ = stage.now;
        status_ = NodeStatus::running;
        status_ = result(stage, entering);
        if (kind_ != Kind::action || status_ == NodeStatus::running || !stage.aborted)
            return status_;
        status_ = NodeStatus::idle;
        return NodeStatus::running;
    }

    void abort(NaiveStage& stage) {
        for (std::size_t i = children_.size(); i-- > 0;) children_[i].abort(stage);
        if (status_ != NodeStatus::running) return;
        status_ = NodeStatus::idle;
        if (kind_ == Kind::action) stage.log += {'!', name_};
    }

private:
    void forget_results() {
        if (status_ != NodeStatus::running) status_ = NodeStatus::idle;
        for (NaiveNode& child : children_) child.forget_results();
    }

    NodeStatus result(NaiveStage& stage, bool entering) {
        const bool time_is_up = stage.now - started_ >= amount_;
        switch (kind_) {
            case Kind::action:
                if (entering) stage.log += {'+', name_};
                stage.aborted = name_ == stage.fatal;
                if (!time_is_up) return NodeStatus::running;
                stage.log += {'-', name_};
                return fails_ ? NodeStatus::failure : NodeStatus::success;
            case Kind::condition:
                return stage.facts.find(name_) != std::string::npos ? NodeStatus::success
                                                                    : NodeStatus::failure;
            case Kind::wait: return time_is_up ? NodeStatus::success : NodeStatus::running;
            case Kind::selector: return in_turn(stage, NodeStatus::failure, false);
            case Kind::reactive_sequence: return in_turn(stage, NodeStatus::success, true);
            case Kind::reactive_selector: return in_turn(stage, NodeStatus::failure, true);
            case Kind::parallel: return together(stage);
            case Kind::random:
                if (entering)
                    count_ = static_cast<std::uint32_t>(stage.random.below(children_.size()));
                return children_[count_].tick(stage);
            case Kind::invert: {
                const NodeStatus inner = children_[0].tick(stage);
                if (inner == NodeStatus::running) return inner;
                return inner == NodeStatus::success ? NodeStatus::failure : NodeStatus::success;
            }
            case Kind::repeat: return in_rounds(stage, NodeStatus::success, entering);
            case Kind::retry: return in_rounds(stage, NodeStatus::failure, entering);
            case Kind::timeout:
                if (!time_is_up) return children_[0].tick(stage);
                children_[0].abort(stage);
                return NodeStatus::failure;
            case Kind::cooldown: {
                if (entering && stage.now < ready_at_) return NodeStatus::failure;
                const NodeStatus inner = children_[0].tick(stage);
                if (entering && inner != NodeStatus::failure) ready_at_ = stage.now + amount_;
                return inner;
            }
            default: return in_turn(stage, NodeStatus::success, false);
        }
    }

    NodeStatus in_turn(NaiveStage& stage, NodeStatus carry_on, bool reactive) {
        for (std::size_t i = 0; i < children_.size(); ++i) {
            if (!reactive && children_[i].status_ == carry_on) continue;
            const NodeStatus inner = children_[i].tick(stage);
            if (inner == carry_on) continue;
            for (std::size_t later = children_.size(); --later > i;) {
                if (!stage.aborted) children_[later].abort(stage);
                children_[later].forget_results();
            }
            return inner;
        }
        return carry_on;
    }

    NodeStatus together(NaiveStage& stage) {
        const auto with = [&](NodeStatus status) {
            return static_cast<std::size_t>(
                std::ranges::count(children_, status, &NaiveNode::status_));
        };
        for (NaiveNode& child : children_) {
            if (child.status_ == NodeStatus::idle || child.status_ == NodeStatus::running)
                child.tick(stage);
            const bool won = with(NodeStatus::success) >= amount_;
            if (!won && children_.size() - with(NodeStatus::failure) >= amount_) continue;
            abort(stage);
            return won ? NodeStatus::success : NodeStatus::failure;
        }
        return NodeStatus::running;
    }

    NodeStatus in_rounds(NaiveStage& stage, NodeStatus carry_on, bool entering) {
        if (entering) count_ = 0;
        for (bool started = false; count_ < amount_; ++count_) {
            if (started) return NodeStatus::running;
            started = children_[0].status_ != NodeStatus::running;
            if (const NodeStatus inner = children_[0].tick(stage); inner != carry_on) return inner;
        }
        return carry_on;
    }

    Kind kind_;
    std::uint32_t amount_;
    char name_;
    bool fails_;
    std::vector<NaiveNode> children_;

    NodeStatus status_ = NodeStatus::idle;
    std::uint32_t started_ = 0;
    std::uint32_t count_ = 0;  // rounds done, or the child that was picked
    std::uint32_t ready_at_ = 0;
};

}  // namespace test
