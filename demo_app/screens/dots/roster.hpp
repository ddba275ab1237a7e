#pragma once

#include <uikit/binding/observable.hpp>
#include <uikit/core/random.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/red_dot/dot_group.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>

namespace demo {

/// A collector's game in miniature, for the `dots` screen: 200 heroes and their red dots. Its
/// actions only change data. None of them mentions a dot that counts.
class Roster {
public:
    static constexpr std::size_t skill_count = 4;
    static constexpr std::size_t slot_count = 6;

    struct Stats {
        int level = 1;
        std::array<int, skill_count> skills{};
        std::array<std::size_t, slot_count> gear{};  ///< The tier that each slot holds, or 0.
        bool in_team = false;

        bool operator==(const Stats&) const = default;
    };
    struct Hero {
        Hero(uikit::Bindings& bindings, int hero_number, uikit::ItemId own_shard, Stats first);

        int number;  ///< From 1. It is also the tag of the hero's card.
        uikit::ItemId shard;
        uikit::Observable<Stats> stats;
        uikit::Dot card{};
        uikit::Dot level_up{};
        uikit::Dot ascend{};
        uikit::Dot all_skills{};
        std::array<uikit::Dot, skill_count> skills{};
        std::array<uikit::Dot, slot_count> gear{};
        uikit::DotGroup group{};  ///< Last, so that the nodes go before the data that they read.
    };

    Roster();

    void find_loot();
    void next_day();
    void level_up(Hero& hero);
    void ascend(const Hero& hero);
    void improve_skill(Hero& hero, std::size_t skill);
    void wear_best(Hero& hero, std::size_t slot);

private:
    static constexpr std::size_t best_tier = 5;

    [[nodiscard]] const uikit::Bag& bag() const { return inventory_[bag_]; }
    [[nodiscard]] std::size_t best_in_bag(std::size_t slot) const;
    [[nodiscard]] bool can_level_up(const Hero& hero) const;
    [[nodiscard]] bool can_improve(const Hero& hero, std::size_t skill) const;
    bool spend(uikit::ItemId item, uikit::Count count);
    void wire_menus();
    void wire_hero(Hero& hero);

    uikit::Bindings bindings_;
    uikit::Catalog catalog_;
    uikit::ItemId experience_ = *catalog_.add({.key = "experience"});
    std::array<std::array<uikit::ItemId, best_tier + 1>, slot_count> gear_{};  // by slot and tier
    uikit::Inventory inventory_{catalog_};
    uikit::BagId bag_ = inventory_.add_bag("bag");
    uikit::Random random_;
    std::int64_t day_ = 0;

public:
    uikit::Observable<int> gold{bindings_, 300, "gold"};
    uikit::Observable<int> level{bindings_, 5, "player level"};
    uikit::Observable<bool> event_is_open{bindings_, false, "event is open"};
    uikit::RedDots dots;
    uikit::SeenMarks seen{dots};
    std::deque<Hero> heroes;
};

}  // namespace demo
