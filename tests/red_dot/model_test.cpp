// Drives a graph and a naive model of it with the same random edits, some of them made from inside
// listeners, and compares them after every flush.

#include <tests/inventory/village.hpp>
#include <tests/red_dot/naive_dots.hpp>
#include <tests/support/checks.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/core/random.hpp>
#include <uikit/red_dot/dot_file.hpp>
#include <uikit/red_dot/dot_group.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <array>
#include <deque>
#include <string>

namespace {

class DotModel {
public:
    /// Without `features`, the graph has only switches and marks by hand, as the fastest paths
    /// need.
    DotModel(std::uint64_t seed, bool features) : random_(seed), features_(features) {
        for (std::size_t i = 0; i < truth_.numbers.size(); ++i) {
            observables_.emplace_back(bindings_);
            halves_.emplace_back(bindings_, [this, i] { return observables_[i].get() / 2; });
        }
        for (std::size_t n = 0; n < size; ++n) {
            echoes_.emplace_back(bindings_, [this, n] { return dots_.value(name(n)); });
        }
        recording_ = features && pick(3) == 0;
        dots_.set_recording(recording_);
    }

    void run(int steps) {
        for (int step = 0; step < steps; ++step) {
            CAPTURE(step);
            edit();
            if (pick(100) == 0) reset();
            if (pick(6) == 0) flush(pick(2) == 0 ? SIZE_MAX : pick(4));
        }
    }

private:
    using Naive = test::NaiveDots;
    using Input = Naive::Input;
    using From = Input::From;
    static constexpr std::size_t size = Naive::size;
    static constexpr std::size_t from_file = size - 1;  // a collection of all the others

    struct Watcher {
        std::optional<std::size_t> name{};
        uikit::Dot dot{};
        bool takes_top = false;
        std::optional<uikit::DotTop> last{};  // or the value, as a plain count
        int calls = 0;
        uikit::Subscription subscription{};
    };

    std::size_t pick(std::size_t bound) { return static_cast<std::size_t>(random_.below(bound)); }
    bool feature(std::size_t one_in) { return features_ && pick(one_in) == 0; }
    static std::string name(std::size_t n) {
        return n == from_file ? "file" : std::to_string(n) + ".node";
    }

    Input pick_input(std::size_t reader) {
        if (!features_) return {From::hand, pick(truth_.numbers.size())};
        const std::size_t other = pick(from_file);
        if (pick(5) == 0 && !truth_.all_below(other, true)[reader]) return {From::dot, other};
        return {static_cast<From>(pick(5)), pick(truth_.numbers.size())};
    }

    [[nodiscard]] std::int64_t read(Input input) const {
        const std::size_t i = input.index;
        switch (input.from) {
            case From::own_tracked: tracked_[i].read(); break;
            case From::observable: return observables_[i].get();
            case From::derived: return halves_[i].get();
            case From::bag:
                return village_.inventory[village_.player].count(village_.catalog.items()[i]);
            case From::dot: return i % 2 == 0 ? dots_.value(name(i)) : echoes_[i].get();
            case From::hand: break;
        }
        return truth_.numbers[i];
    }

    void change_number() {
        const std::size_t i = pick(truth_.numbers.size());
        const std::int64_t old = std::exchange(truth_.numbers[i], random_.between(0, 3));
        const std::int64_t now = truth_.numbers[i];
        if (pick(4) == 0) {
            tracked_[i] = uikit::Tracked();
        } else {
            tracked_[i].changed();
        }
        observables_[i].set(now);
        if (pick(4) == 0) REQUIRE(halves_[i].get() == now / 2);
        const uikit::ItemId item = village_.catalog.items()[i];
        if (now > old) village_.give(village_.player, item, now - old);
        if (now < old)
            test::ok(village_.inventory.trade().remove(village_.player, item, old - now).commit());
        for (std::size_t n = 0; n < size; ++n) {
            for (const auto& input : {truth_.nodes[n].count, truth_.nodes[n].when}) {
                if (input && input->from == From::hand && input->index == i)
                    dots_.mark_dirty(ids_[n]);
            }
        }
    }

    void add(std::size_t n) {
        Naive::Node node{.exists = true, .is_module = kept_[n] || pick(2) == 0};
        node.bit = node.is_module || features_ ? std::max(static_cast<int>(pick(6)) - 3, -1) : -1;
        if (feature(3)) node.order = static_cast<int>(pick(3)) - 1;
        if (feature(2)) node.tag = random_.between(0, 99);
        std::function<bool()> when;
        if (feature(4))
            when = [this, input = node.when.emplace(pick_input(n))] { return read(input) > 0; };

        groups_[n] = uikit::DotGroup(dots_, std::to_string(n));
        if (node.is_module) {
            if (feature(2)) node.kind = static_cast<uikit::DotKind>(50 * pick(5));
            add_module(n, node,
                       {node.bit, uikit::no_parent, node.kind, node.order, node.tag, when});
        } else {
            node.is_any = feature(3);
            const auto combine = node.is_any ? uikit::Combine::any : uikit::Combine::sum;
            ids_[n] = groups_[n].add_collection(
                "node", {node.bit, uikit::no_parent, combine, node.order, node.tag, when});
        }
        truth_.nodes[n] = node;
        if (truth_.nodes[from_file].exists) truth_.nodes[from_file].children.push_back(n);
    }

    void add_module(std::size_t n, Naive::Node& node, const uikit::ModuleOptions& options) {
        uikit::RedDots::Counter count;
        node.pushed = kept_[n].value_or(0);
        if (!kept_[n] && pick(4) > 0) {
            node.is_seen_mark = feature(4);
            count = [this, n, input = node.count.emplace(pick_input(n))] {
                ++recounts_;
                CHECK(truth_.on(n));
                return read(input);
            };
        }
        ids_[n] = node.is_seen_mark
                      ? groups_[n].adopt(seen_.add_once(name(n), options, std::move(count)))
                      : groups_[n].add_module("node", options, std::move(count));
    }

    void push(std::size_t n) {
        Naive::Node& node = truth_.nodes[n];
        const std::int64_t value = random_.between(0, 3);
        if (node.exists) node.pushed = value;
        if (!node.exists || feature(2)) {
            kept_[n] = value;
            dots_.set(name(n), value);
        } else {
            if (kept_[n]) kept_[n] = value;
            dots_.set(ids_[n], value);
        }
    }

    void rewire(std::size_t n, std::size_t other) {
        auto& children = truth_.nodes[n].children;
        const bool linked = std::ranges::count(children, other) > 0;
        if (pick(3) == 0) {
            REQUIRE(dots_.unlink(ids_[n], ids_[other]) == linked);
            std::erase(children, other);
        } else if (truth_.nodes[other].exists) {
            const bool allowed = !linked && !truth_.all_below(other)[n];
            if (allowed && truth_.all_below(other, true)[n]) return;  // a dot would read itself
            REQUIRE(bool(dots_.link(ids_[n], ids_[other])) == allowed);
            if (allowed) children.push_back(other);
        }
    }

    void reload_file() {
        Naive::Node& node = truth_.nodes[from_file];
        node = {.exists = true, .is_any = pick(2) == 0};
        std::string settings = node.is_any ? R"(, "combine": "any")" : "";
        if (const std::size_t n = pick(from_file); truth_.nodes[n].exists && pick(2) == 0) {
            node.when = Input{From::dot, n};
            settings += R"(, "when": ")" + name(n) + '"';
        }
        test::ok(file_.parse(R"({"version": 2, "collections": {"file": {"children": ["*.node"])" +
                             settings + "}}}"));
        ids_[from_file] = dots_.find("file");
        for (std::size_t n = 0; n < from_file; ++n) {
            if (truth_.nodes[n].exists) node.children.push_back(n);
        }
    }

    /// What a condition or a mark's function reads of the dots is as of the last flush.
    void see(std::size_t n) {
        const auto shown = [&](std::size_t i) {
            const std::optional<Input>& when = truth_.nodes[i].when;
            return truth_.on(i) && (!when || read(*when) > 0);
        };
        const Naive::Set found = truth_.below(n, shown);
        for (std::size_t i = 0; i < size; ++i) {
            const Naive::Node& node = truth_.nodes[i];
            if (found[i] && node.is_seen_mark && shown(i) && read(*node.count) > 0)
                truth_.seen.set(i);
        }
        dots_.mark_seen(ids_[n]);
    }

    void edit() {
        const std::size_t n = pick(from_file);
        Naive::Node& node = truth_.nodes[n];
        const std::size_t action = pick(30);
        if (action <= 4) {
            change_number();
        } else if (action == 5) {
            const std::size_t bit = pick(3);
            dots_.set_switch(static_cast<int>(bit), !truth_.off.flip(bit)[bit]);
        } else if (action <= 7 && (node.exists || features_)) {
            watch(watchers_[pick(watchers_.size())], n);
        } else if (action == 8 && feature(2)) {
            reload_file();
        } else if (!node.exists) {
            feature(8) ? push(n) : add(n);
        } else if (action == 9) {
            pick(2) == 0 ? groups_[n].clear() : dots_.remove(ids_[n]);
            node = {};
            for (Naive::Node& parent : truth_.nodes) std::erase(parent.children, n);
        } else if (action == 10 && (node.is_module || features_)) {
            node.bit = static_cast<int>(pick(4)) - 1;
            dots_.set_switch_bit(ids_[n], node.bit);
        } else if (action == 11 && features_) {
            node.forced = pick(3) == 0 ? std::optional(random_.between(0, 3)) : std::nullopt;
            dots_.force(ids_[n], node.forced);
        } else if (action == 12) {
            see(n);
        } else if (!node.is_module) {
            rewire(n, pick(from_file));
        } else if (!node.count) {
            push(n);
        }
    }

    void reset() {
        dots_.reset();
        truth_.off.reset();
        truth_.seen.reset();
        kept_ = {};
        for (std::size_t n = 0; n < size; ++n) {
            truth_.nodes[n].pushed = 0;
            truth_.nodes[n].forced.reset();
            REQUIRE(dots_.value(ids_[n]) == 0);
        }
    }

    [[nodiscard]] uikit::DotTop shown_to(const Watcher& watcher) const {
        const uikit::Dot dot = watcher.name ? dots_.find(name(*watcher.name)) : watcher.dot;
        return watcher.takes_top ? dots_.top(dot) : uikit::DotTop{.count = dots_.value(dot)};
    }

    void watch(Watcher& watcher, std::size_t n) {
        watcher = {.takes_top = feature(2)};
        const auto hear = [this, &watcher](uikit::DotTop now) {
            const auto last = std::exchange(watcher.last, now);
            if (!last) return;
            REQUIRE((last != now));
            REQUIRE(++watcher.calls == 1);
            check_values();
            for (std::size_t edits = pick(3); edits > 0; --edits) edit();
        };
        const auto subscribe = [&](const auto& target) {
            if (watcher.takes_top) return dots_.subscribe(target, hear);
            return dots_.subscribe(target, [hear](std::int64_t value) { hear({.count = value}); });
        };
        if (!truth_.nodes[n].exists || feature(2)) {
            watcher.name = n;
            watcher.subscription = subscribe(name(n));
        } else {
            watcher.dot = ids_[n];
            watcher.subscription = subscribe(ids_[n]);
        }
    }

    [[nodiscard]] bool any_dirty(Naive::Set nodes) const {
        for (std::size_t n = 0; n < size; ++n) {
            if (nodes[n] && dots_.info(ids_[n]).dirty) return true;
        }
        return false;
    }

    /// Once a flush, as soon as the values are in: in its first listener, or else after it.
    void check_values() {
        if (std::exchange(checked_, true)) return;
        REQUIRE(recounts_ <= budget_);
        truth_.known = {};
        const bool settled = dots_.backlog() == 0;
        const bool dots_read_dots = std::ranges::any_of(truth_.nodes, [](const Naive::Node& node) {
            return (node.count && node.count->from == From::dot) ||
                   (node.when && node.when->from == From::dot);
        });
        const auto takes_from_below = [&](std::size_t i) {
            return dots_.info(ids_[i]).open && !truth_.nodes[i].forced;
        };
        for (std::size_t n = 0; n < size; ++n) {
            if (!truth_.nodes[n].exists) continue;
            CAPTURE(n);
            if (settled || !any_dirty(truth_.all_below(n, true))) {
                REQUIRE(dots_.value(ids_[n]) == truth_.value(n));
                REQUIRE((dots_.top(ids_[n]) == truth_.top(n)));
            } else if (began_settled_ && !dots_read_dots &&
                       any_dirty(truth_.below(n, takes_from_below))) {
                REQUIRE(dots_.value(ids_[n]) == before_[n]);
            }
            if (settled) check_explanations(n);
        }
        for (const uikit::DotFault& fault : dots_.audit()) {
            if (fault.kind == uikit::DotFault::Kind::stale) FAIL(fault.text);
        }
        ended_settled_ = settled;
    }

    void check_explanations(std::size_t n) const {
        const bool lit = truth_.value(n) > 0;
        Naive::Set reasons = truth_.below(
            n, [&](std::size_t i) { return truth_.open(i) && !truth_.nodes[i].forced; });
        for (std::size_t i = 0; i < size; ++i) {
            const Naive::Node& node = truth_.nodes[i];
            const bool explains = node.forced || (lit ? node.is_module : !truth_.open(i));
            if (!explains || lit != (truth_.value(i) > 0)) reasons.reset(i);
        }
        for (const uikit::DotReason& reason : dots_.why(ids_[n])) {
            reasons.flip(static_cast<std::size_t>(std::ranges::find(ids_, reason.path.back()) -
                                                  ids_.begin()));
        }
        REQUIRE(reasons.none());

        const uikit::DotTarget target = dots_.first_lit(ids_[n]);
        REQUIRE(bool(target) == lit);
        if (lit && n != from_file) {
            const auto [module, tag] = truth_.first_lit(n);
            REQUIRE((target.module == ids_[module] && target.tag == tag));
        }
        if (recording_) {
            const auto changes = dots_.history(ids_[n]);
            REQUIRE((changes.empty() ? 0 : changes.front().after) == truth_.value(n));
            for (const uikit::DotChange& change : changes) REQUIRE_FALSE(change.cause.empty());
        }
    }

    void flush(std::size_t budget) {
        for (std::size_t n = 0; n < size; ++n) before_[n] = dots_.value(ids_[n]);
        for (Watcher& watcher : watchers_) watcher.calls = 0;
        recounts_ = 0;
        began_settled_ = ended_settled_;
        budget_ = budget;
        checked_ = false;
        const std::uint64_t revision = dots_.revision();
        dots_.flush({.budget = budget});
        check_values();
        for (const Watcher& watcher : watchers_) {
            // A watcher of a node that a listener has just removed may not have heard 0 yet.
            if (watcher.last && (dots_.revision() == revision || dots_.contains(watcher.dot))) {
                REQUIRE((watcher.last == shown_to(watcher)));
            }
            if (watcher.name) REQUIRE(watcher.subscription.active());
        }
    }

    uikit::Random random_;
    bool features_;
    bool recording_ = false;
    Naive truth_;
    std::array<std::optional<std::int64_t>, size> kept_{};  // counts that were pushed by name

    uikit::Bindings bindings_;
    std::deque<uikit::Observable<std::int64_t>> observables_;
    std::deque<uikit::Derived<std::int64_t>> halves_;
    std::deque<uikit::Derived<std::int64_t>> echoes_;  // of each node's value
    std::array<uikit::Tracked, 4> tracked_;
    test::Village village_;

    uikit::RedDots dots_;
    uikit::SeenMarks seen_{dots_};
    uikit::DotFile file_{dots_};
    std::array<uikit::DotGroup, size> groups_;
    std::array<uikit::Dot, size> ids_{};
    std::array<Watcher, 6> watchers_{};

    std::array<std::int64_t, size> before_{};
    std::size_t recounts_ = 0;
    std::size_t budget_ = 0;
    bool checked_ = false;
    bool began_settled_ = true;
    bool ended_settled_ = true;
};

void compare_with_model(std::uint64_t seeds) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        DotModel(seed, seed % 4 != 0).run(1000);
    }
}

}  // namespace

TEST_CASE("a graph agrees with a naive model under random edits, budgets and meddling listeners") {
    compare_with_model(24);
    DotModel(501, true).run(1000);  // an `any` collection whose only recorded change is undone
    DotModel(61, true).run(1000);   // a reload drops a condition that waits in a budgeted round
}

TEST_SUITE("soak") {
    TEST_CASE("a graph agrees with the naive model on many seeds") {
        compare_with_model(1500);
    }
}
