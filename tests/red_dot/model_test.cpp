// Drives a graph and a naive model of it with the same random edits, some of them made from inside
// listeners, and compares them after every flush.

#include <tests/support/checks.hpp>
#include <uikit/core/random.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <array>
#include <bitset>
#include <string>

namespace {

class DotModel {
public:
    explicit DotModel(std::uint64_t seed) : random_(seed) {}

    void run(int steps) {
        for (int step = 0; step < steps; ++step) {
            CAPTURE(step);
            edit();
            if (pick(100) == 0) reset();
            if (pick(6) == 0) flush(pick(2) == 0 ? SIZE_MAX : pick(4));
        }
    }

private:
    static constexpr std::size_t size = 14;
    using Set = std::bitset<size>;

    struct Node {
        uikit::Dot dot{};
        bool is_module = false;
        bool pushed = false;
        int bit = uikit::no_switch;
        std::int64_t data = 0;
        Set children{};
        int recounts = 0;
    };
    struct Watcher {
        uikit::Dot dot{};
        std::int64_t last = -1;
        int calls = 0;
        uikit::Subscription subscription{};
    };

    std::size_t pick(std::size_t bound) { return static_cast<std::size_t>(random_.below(bound)); }

    [[nodiscard]] Set below(std::size_t n) const {
        Set found = Set().set(n);
        for (Set before; before != found;) {
            before = found;
            for (std::size_t i = 0; i < size; ++i) {
                if (found[i]) found |= nodes_[i].children;
            }
        }
        return found;
    }
    [[nodiscard]] bool on(const Node& node) const {
        return node.bit < 0 || !off_[static_cast<std::size_t>(node.bit)];
    }
    template <class Value>
    [[nodiscard]] std::int64_t sum(std::size_t n, Value value) const {
        const Set set = below(n);
        std::int64_t total = 0;
        for (std::size_t i = 0; i < size; ++i) {
            if (set[i] && nodes_[i].is_module) total += value(nodes_[i]);
        }
        return total;
    }

    void add(std::size_t n) {
        Node& node = nodes_[n];
        const std::string name = std::to_string(n);
        if (pick(2) == 0) {
            node = {.dot = dots_.add_collection(name)};
            return;
        }
        node = {.is_module = true, .pushed = pick(3) == 0, .bit = static_cast<int>(pick(4)) - 1};
        uikit::RedDots::Counter count = [this, &node] {
            ++node.recounts;
            CHECK(on(node));
            return node.data;
        };
        if (node.pushed) count = {};
        node.dot = dots_.add_module(name, {.switch_bit = node.bit}, std::move(count));
    }

    void edit() {
        const std::size_t n = pick(size);
        const std::size_t other = pick(size);
        Node& node = nodes_[n];
        const std::size_t action = pick(20);
        if (!node.dot) {
            add(n);
        } else if (action == 0) {
            dots_.remove(node.dot);
            node = {};
            for (Node& parent : nodes_) parent.children.reset(n);
        } else if (action == 1) {
            const std::size_t bit = pick(3);
            dots_.set_switch(static_cast<int>(bit), !off_.flip(bit)[bit]);
        } else if (action <= 3) {
            watch(watchers_[pick(watchers_.size())], node.dot);
        } else if (node.is_module && action == 4) {
            node.bit = static_cast<int>(pick(4)) - 1;
            dots_.set_switch_bit(node.dot, node.bit);
        } else if (node.is_module) {
            node.data = random_.between(0, 3);
            node.pushed ? dots_.set(node.dot, node.data) : dots_.mark_dirty(node.dot);
        } else if (action <= 8) {
            REQUIRE(dots_.unlink(node.dot, nodes_[other].dot) == node.children[other]);
            node.children.reset(other);
        } else if (nodes_[other].dot) {
            const bool allowed = !node.children[other] && !below(other)[n];
            REQUIRE(bool(dots_.link(node.dot, nodes_[other].dot)) == allowed);
            if (allowed) node.children.set(other);
        }
    }

    void reset() {
        dots_.reset();
        off_.reset();
        for (Node& node : nodes_) {
            if (node.pushed) node.data = 0;
            REQUIRE(dots_.value(node.dot) == 0);
        }
    }

    void watch(Watcher& watcher, uikit::Dot dot) {
        watcher = {.dot = dot};
        watcher.subscription = dots_.subscribe(dot, [this, &watcher](std::int64_t value) {
            const bool first = watcher.last < 0;
            REQUIRE(value != watcher.last);
            watcher.last = value;
            if (first) return;
            REQUIRE(++watcher.calls == 1);
            check_values();
            for (std::size_t edits = pick(3); edits > 0; --edits) edit();
        });
    }

    /// Once a flush, as soon as the values are in: in its first listener, or else after it.
    void check_values() {
        if (std::exchange(checked_, true)) return;
        const bool settled = dots_.backlog() == 0;
        for (std::size_t n = 0; n < size; ++n) {
            if (!nodes_[n].dot) continue;
            const std::int64_t value = dots_.value(nodes_[n].dot);
            const auto truth = [&](const Node& module) { return on(module) ? module.data : 0; };
            const auto dirty = [&](const Node& module) { return dots_.info(module.dot).dirty; };
            if (settled || sum(n, dirty) == 0) {
                REQUIRE(value == sum(n, truth));
            } else if (began_settled_) {
                REQUIRE(value == before_[n]);
            }
            if (!settled) continue;
            std::int64_t explained = 0;
            for (const auto& reason : dots_.why(nodes_[n].dot)) explained += reason.value;
            REQUIRE(explained == value);
        }
        int recounts = 0;
        for (const Node& node : nodes_) recounts += node.recounts;
        REQUIRE(static_cast<std::size_t>(recounts) <= budget_);
        REQUIRE(dots_.audit().empty());
        ended_settled_ = settled;
    }

    void flush(std::size_t budget) {
        for (std::size_t n = 0; n < size; ++n) {
            before_[n] = dots_.value(nodes_[n].dot);
            nodes_[n].recounts = 0;
        }
        for (Watcher& watcher : watchers_) watcher.calls = 0;
        began_settled_ = ended_settled_;
        budget_ = budget;
        checked_ = false;
        dots_.flush({.budget = budget});
        check_values();
        for (const Watcher& watcher : watchers_) {
            // A watcher of a node that a listener has just removed may not have heard 0 yet.
            if (dots_.contains(watcher.dot)) REQUIRE(watcher.last == dots_.value(watcher.dot));
            if (watcher.dot && !watcher.subscription.active()) REQUIRE(watcher.last == 0);
        }
    }

    uikit::Random random_;
    uikit::RedDots dots_;
    std::array<Node, size> nodes_{};
    std::array<Watcher, 6> watchers_{};
    std::array<std::int64_t, size> before_{};
    std::bitset<3> off_;
    std::size_t budget_ = 0;
    bool checked_ = false;
    bool began_settled_ = true;
    bool ended_settled_ = true;
};

void compare_with_model(std::uint64_t seeds) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        DotModel(seed).run(1000);
    }
}

}  // namespace

TEST_CASE("a graph agrees with a naive model under random edits, budgets and meddling listeners") {
    compare_with_model(40);
}

TEST_SUITE("soak") {
    TEST_CASE("a graph agrees with the naive model on many seeds") {
        compare_with_model(3000);
    }
}
