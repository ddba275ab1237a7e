#include <demo_app/screens/dots/roster.hpp>

#include <fmt/format.h>

namespace demo {
namespace {

using uikit::Dot;
using uikit::DotKind;

constexpr int hero_count = 200;
constexpr int team_size = 5;
constexpr uikit::Count shards_to_ascend = 50;
constexpr int gold_per_level = 100;
constexpr int gold_per_skill_level = 200;
constexpr std::int64_t hours_in_day = 24;

}  // namespace

Roster::Hero::Hero(uikit::Bindings& bindings, int hero_number, uikit::ItemId own_shard, Stats first)
    : number(hero_number),
      shard(own_shard),
      stats(bindings, first, fmt::format("hero {}", number)) {}

Roster::Roster() {
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        for (std::size_t tier = 1; tier <= best_tier; ++tier) {
            gear_[slot][tier] =
                *catalog_.add({.key = fmt::format("gear {} tier {}", slot + 1, tier)});
        }
    }
    wire_menus();
    for (int number = 1; number <= hero_count; ++number) {
        Stats stats{.level = static_cast<int>(random_.between(2, 30)),
                    .in_team = number <= team_size};
        for (int& skill : stats.skills)
            skill = stats.level / 2 + static_cast<int>(random_.between(0, 3));
        for (std::size_t& tier : stats.gear)
            tier = random_.below(40) == 0 ? 0 : best_tier - random_.below(2);
        const uikit::ItemId shard = *catalog_.add({.key = fmt::format("shard {}", number)});
        wire_hero(heroes.emplace_back(bindings_, number, shard, stats));
    }
    find_loot();
    next_day();
}

void Roster::wire_menus() {
    const Dot home = dots.add_collection("home");
    dots.add_collection("heroes");
    dots.add_collection("team", {.parent = home});
    dots.add_module("mail", {.parent = home});

    const auto is_open = [this] { return level.get() >= 20 && event_is_open.get(); };
    const Dot shop = dots.add_collection("event shop", {.parent = home, .when = is_open});
    seen.add_once("event shop.offers", {.parent = shop, .kind = DotKind::fresh});

    const auto next_five = [](std::int64_t hour) {
        return (hour + 19) / hours_in_day * hours_in_day + 5;
    };
    seen.add_timed("free item", next_five, {.parent = home, .kind = DotKind::reward});
}

void Roster::wire_hero(Hero& hero) {
    uikit::DotGroup& group = hero.group = {dots, fmt::format("hero.{:03}", hero.number)};
    const Dot card = hero.card = group.add_collection(
        "card",
        {.parent = dots.find("heroes"), .combine = uikit::Combine::any, .tag = hero.number});
    const auto in_team = [&hero] { return hero.stats.get().in_team; };
    group.add_collection("in team", {.parent = dots.find("team"), .when = in_team}, {card});

    hero.level_up = group.add_module("level up", {.parent = card},
                                     [this, &hero] { return can_level_up(hero); });
    hero.ascend =
        group.add_module("ascend", {.parent = card, .kind = DotKind::reward},
                         [this, &hero] { return bag().count(hero.shard) >= shards_to_ascend; });

    const auto unlocked = [this] { return level.get() >= 10; };
    hero.all_skills = group.add_collection("skills", {.parent = card, .when = unlocked});
    for (std::size_t i = 0; i < skill_count; ++i) {
        hero.skills[i] =
            group.add_module(fmt::format("skill.{}", i + 1), {.parent = hero.all_skills},
                             [this, &hero, i] { return can_improve(hero, i); });
    }
    for (std::size_t i = 0; i < slot_count; ++i) {
        hero.gear[i] = group.add_module(
            fmt::format("gear.{}", i + 1), {.parent = card},
            [this, &hero, i] { return best_in_bag(i) > hero.stats.get().gear[i]; });
    }
}

std::size_t Roster::best_in_bag(std::size_t slot) const {
    std::size_t tier = best_tier;
    while (tier > 0 && bag().count(gear_[slot][tier]) == 0) --tier;
    return tier;
}

bool Roster::can_level_up(const Hero& hero) const {
    const int reached = hero.stats.get().level;
    return gold.get() >= gold_per_level * reached && bag().count(experience_) >= reached;
}

bool Roster::can_improve(const Hero& hero, std::size_t skill) const {
    return gold.get() >= gold_per_skill_level * hero.stats.get().skills[skill];
}

bool Roster::spend(uikit::ItemId item, uikit::Count count) {
    return static_cast<bool>(inventory_.trade().remove(bag_, item, count).commit());
}

void Roster::find_loot() {
    const Hero& lucky = heroes[random_.below(random_.below(2) == 0 ? team_size : hero_count)];
    const uikit::ItemId gear = gear_[random_.below(slot_count)][1 + random_.below(best_tier - 1)];
    // The bag has no limits, so nothing can refuse this.
    static_cast<void>(inventory_.trade()
                          .add(bag_, experience_, 10)
                          .add(bag_, lucky.shard, shards_to_ascend)
                          .add(bag_, gear, 1)
                          .commit());
}

void Roster::next_day() {
    seen.set_time(++day_ * hours_in_day + 12);
}

void Roster::level_up(Hero& hero) {
    if (!can_level_up(hero) || !spend(experience_, hero.stats.get().level)) return;
    gold.set(gold.get() - gold_per_level * hero.stats.get().level);
    hero.stats.edit([](Stats& stats) { ++stats.level; });
}

void Roster::ascend(const Hero& hero) {
    spend(hero.shard, shards_to_ascend);
}

void Roster::improve_skill(Hero& hero, std::size_t skill) {
    if (!can_improve(hero, skill)) return;
    gold.set(gold.get() - gold_per_skill_level * hero.stats.get().skills[skill]);
    hero.stats.edit([skill](Stats& stats) { ++stats.skills[skill]; });
}

void Roster::wear_best(Hero& hero, std::size_t slot) {
    const std::size_t tier = best_in_bag(slot);
    if (tier <= hero.stats.get().gear[slot] || !spend(gear_[slot][tier], 1)) return;
    hero.stats.edit([&](Stats& stats) { stats.gear[slot] = tier; });
}

}  // namespace demo
