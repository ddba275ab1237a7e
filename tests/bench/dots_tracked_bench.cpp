#include <tests/bench/bench.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/core/random.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/red_dot/dot_group.hpp>

#include <array>
#include <deque>
#include <memory>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace {

using uikit::Dot;

constexpr int hero_count = 200;
constexpr int changes_in_batch = 20;

struct Stats {
    int level = 1;
    std::array<int, 4> skills{};
    std::array<uikit::Count, 6> gear{};
    bool in_team = false;

    bool operator==(const Stats&) const = default;
};

/// A value that the kit cannot see.
template <class T>
struct Unseen {
    Unseen(uikit::Bindings& /*bindings*/, T first) : value(first) {}
    [[nodiscard]] const T& get() const { return value; }
    void set(T now) { value = now; }

    T value;
};

/// The roster of docs/examples/hero_roster.cpp, on data that is tracked, or on plain variables and
/// a map of counts. Then it keeps a list of the modules that read gold, and marks those.
template <bool tracked>
class Roster {
public:
    Roster() {
        uikit::Random random(1);
        give(experience_, 25);
        for (int id = 0; id < hero_count; ++id) {
            Stats stats{.level = static_cast<int>(random.between(1, 50)), .in_team = id < 5};
            for (int& skill : stats.skills) skill = static_cast<int>(random.between(1, 10));
            for (uikit::Count& power : stats.gear) power = random.between(0, 30);
            const uikit::ItemId shard = *catalog_.add({.key = "shard " + std::to_string(id)});
            give(shard, random.between(1, 55));
            wire(id, stats_.emplace_back(bindings_, stats), shard);
        }
        dots_.flush();
    }

    std::uint64_t play() {
        std::uint64_t digest = 0;
        for (int change = 0; change < changes_in_batch; ++change) {
            gold_.set((gold_.get() + 130) % 2600);
            for (const Dot module : read_gold_) dots_.mark_dirty(module);
            dots_.flush();
            digest =
                digest * 31 + static_cast<std::uint64_t>(dots_.value(heroes_) + dots_.value(home_));
        }
        return digest;
    }

private:
    template <class T>
    using Value = std::conditional_t<tracked, uikit::Observable<T>, Unseen<T>>;

    void give(uikit::ItemId item, uikit::Count count) {
        UIKIT_ASSERT(inventory_.trade().add(bag_.id(), item, count).commit(),
                     "the bag has no limits");
        counts_[item] += count;
    }
    [[nodiscard]] uikit::Count count(uikit::ItemId item) const {
        return tracked ? bag_.count(item) : counts_.at(item);
    }
    void reads_gold(Dot module) {
        if (!tracked) read_gold_.push_back(module);
    }

    void wire(int id, const Value<Stats>& stats, uikit::ItemId shard) {
        uikit::DotGroup& group = groups_.emplace_back(dots_, "hero." + std::to_string(id));
        const Dot card = group.add_collection(
            "card", {.parent = heroes_, .combine = uikit::Combine::any, .tag = id});
        group.add_collection(
            "in team", {.parent = home_, .when = [&stats] { return stats.get().in_team; }}, {card});
        reads_gold(group.add_module("level up", {.parent = card}, [this, &stats] {
            const int level = stats.get().level;
            return gold_.get() >= 100 * level && count(experience_) >= level;
        }));
        group.add_module("ascend", {.parent = card, .kind = uikit::DotKind::reward},
                         [this, shard] { return count(shard) >= 50; });
        const Dot skills = group.add_collection(
            "skills", {.parent = card, .when = [this] { return level_.get() >= 10; }});
        for (std::size_t i = 0; i < 4; ++i) {
            reads_gold(group.add_module(
                "skill." + std::to_string(i), {.parent = skills},
                [this, &stats, i] { return gold_.get() >= 500 * stats.get().skills[i]; }));
        }
        for (std::size_t i = 0; i < 6; ++i) {
            group.add_module("gear." + std::to_string(i), {.parent = card},
                             [this, &stats, i] { return best_gear_.get() > stats.get().gear[i]; });
        }
    }

    uikit::Catalog catalog_;
    uikit::ItemId experience_ = *catalog_.add({.key = "experience"});
    uikit::Inventory inventory_{catalog_};
    const uikit::Bag& bag_ = inventory_[inventory_.add_bag("bag")];
    std::unordered_map<uikit::ItemId, uikit::Count> counts_;
    uikit::Bindings bindings_;
    Value<int> gold_{bindings_, 0};
    Value<int> level_{bindings_, 10};
    Value<uikit::Count> best_gear_{bindings_, 1};
    std::deque<Value<Stats>> stats_;

    uikit::RedDots dots_;
    Dot home_ = dots_.add_collection("home");
    Dot heroes_ = dots_.add_collection("heroes");
    std::vector<Dot> read_gold_;
    std::vector<uikit::DotGroup> groups_;
};

class GoldChanges : public bench::Contest {
public:
    std::uint64_t ours() override { return tracked_.play(); }
    std::uint64_t baseline() override { return by_hand_.play(); }

private:
    Roster<true> tracked_;
    Roster<false> by_hand_;
};

const bench::Enter dots_tracked({.name = "dots_tracked",
                                 .baseline = "the same graph, marked by hand",
                                 .target = 0.5,
                                 .operations = changes_in_batch,
                                 .set_up = [] { return std::make_unique<GoldChanges>(); }});

}  // namespace
