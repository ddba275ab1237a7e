#include <uikit/binding/observable.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/red_dot/dot_group.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <string>

using uikit::Dot;
using uikit::DotKind;

constexpr std::int64_t hour = 3600;
constexpr std::int64_t day = 24 * hour;

using Gear = std::array<std::int64_t, 6>;  // a power for each slot

struct Stats {
    int level = 1;
    std::array<int, 4> skills{1, 1, 1, 1};
    Gear gear{};
    bool in_team = false;

    bool operator==(const Stats&) const = default;
};

struct Hero {
    int id;
    uikit::ItemId shard;
    uikit::Observable<Stats> stats;
    uikit::DotGroup group{};  // last, so that the hero's nodes go before the data that they read

    Hero(uikit::Bindings& bindings, int number, uikit::ItemId own_shard)
        : id(number), shard(own_shard), stats(bindings, {.in_team = number < 5}) {}
};

/// The power of the best item in the bag, for each gear slot.
Gear best_gear_in(const uikit::Bag& bag, const uikit::Catalog& catalog) {
    Gear best{};
    for (const uikit::Entry& entry : bag) {
        const uikit::Properties& item = catalog[entry.item].properties;
        const auto slot = static_cast<std::size_t>(item.integer("slot", -1));
        if (slot < best.size()) best[slot] = std::max(best[slot], item.integer("power"));
    }
    return best;
}

struct Game {
    uikit::Catalog catalog;
    uikit::ItemId experience = *catalog.add({.key = "experience"});
    uikit::Inventory inventory{catalog};
    const uikit::Bag& bag = inventory[inventory.add_bag("bag")];

    uikit::Bindings bindings;
    uikit::Observable<int> gold{bindings, 0, "gold"};
    uikit::Observable<int> level{bindings, 1, "player level"};
    uikit::Observable<bool> event_is_open{bindings, false, "event is open"};
    uikit::Derived<Gear> best_gear{bindings, [this] { return best_gear_in(bag, catalog); }};

    uikit::RedDots dots;
    uikit::SeenMarks seen{dots};
    uikit::DotGroup menus{dots, ""};
    std::deque<Hero> heroes;
};

// The wiring: all of it.

void wire_menus(Game& game) {
    const Dot home = game.menus.add_collection("home");
    game.menus.add_collection("heroes");
    game.menus.add_collection("team", {.parent = home});
    game.menus.add_module("mail", {.parent = home});

    const auto is_open = [&game] { return game.level.get() >= 20 && game.event_is_open.get(); };
    const Dot shop = game.menus.add_collection("event shop", {.parent = home, .when = is_open});
    game.seen.add_once("event shop.offers", {.parent = shop, .kind = DotKind::fresh});

    const auto next_five = [](std::int64_t now) {
        return (now + 19 * hour) / day * day + 5 * hour;
    };
    game.seen.add_timed("free item", next_five, {.parent = home, .kind = DotKind::reward});
}

void wire_hero(Game& game, Hero& hero) {
    uikit::DotGroup& group = hero.group = {game.dots, "hero." + std::to_string(hero.id)};
    const Dot card = group.add_collection(
        "card",
        {.parent = game.dots.find("heroes"), .combine = uikit::Combine::any, .tag = hero.id});
    const auto in_team = [&hero] { return hero.stats.get().in_team; };
    group.add_collection("in team", {.parent = game.dots.find("team"), .when = in_team}, {card});

    group.add_module("level up", {.parent = card}, [&game, &hero] {
        const int level = hero.stats.get().level;
        return game.gold.get() >= 100 * level && game.bag.count(game.experience) >= level;
    });
    group.add_module("ascend", {.parent = card, .kind = DotKind::reward},
                     [&game, &hero] { return game.bag.count(hero.shard) >= 50; });

    const auto unlocked = [&game] { return game.level.get() >= 10; };
    const Dot skills = group.add_collection("skills", {.parent = card, .when = unlocked});
    for (std::size_t i = 0; i < 4; ++i) {
        group.add_module("skill." + std::to_string(i), {.parent = skills}, [&game, &hero, i] {
            return game.gold.get() >= 500 * hero.stats.get().skills[i];
        });
    }
    for (std::size_t i = 0; i < 6; ++i) {
        group.add_module("gear." + std::to_string(i), {.parent = card}, [&game, &hero, i] {
            return game.best_gear.get()[i] > hero.stats.get().gear[i];
        });
    }
}

// A little play.

void frame(Game& game, const char* what) {
    game.dots.flush();
    const uikit::DotTop top = game.dots.top("home");
    const char* kind = top.kind == DotKind::reward  ? "reward"
                       : top.kind == DotKind::fresh ? "new"
                                                    : "plain";
    std::printf("%-24s Heroes %3d, Home %d %s\n", what, static_cast<int>(game.dots.value("heroes")),
                static_cast<int>(top.count), kind);
}

int main() {
    Game game;
    const auto give = [&game](uikit::ItemId item, uikit::Count count) {
        const auto given = game.inventory.trade().add(game.bag.id(), item, count).commit();
        if (!given) std::puts(given.error().message().c_str());
    };
    game.dots.set("mail", 2);  // the server may speak first
    wire_menus(game);
    for (int id = 0; id < 200; ++id) {
        const uikit::ItemId shard = *game.catalog.add({.key = "shard " + std::to_string(id)});
        wire_hero(game, game.heroes.emplace_back(game.bindings, id, shard));
    }
    frame(game, "Two letters:");

    give(game.heroes[3].shard, 50);
    give(game.heroes[150].shard, 50);
    frame(game, "Shards for two heroes:");
    const Dot home = game.dots.find("home");
    std::printf("A tap on Home opens hero %d\n", static_cast<int>(game.dots.first_lit(home).tag));
    std::puts(game.dots.why(home).back().text.c_str());

    game.heroes[3].stats.edit([](Stats& stats) { stats.in_team = false; });
    game.gold.set(500);
    game.level.set(10);
    frame(game, "Gold, and level 10:");
    std::puts(game.dots.why(game.dots.find("event shop")).front().text.c_str());

    game.level.set(20);
    game.event_is_open.set(true);
    frame(game, "The event opens:");

    game.seen.set_time(100 * day + 4 * hour);
    game.dots.mark_seen(home);
    game.heroes.pop_back();
    game.gold.set(0);
    give(*game.catalog.add({.key = "helmet", .properties = {{"slot", 0}, {"power", 5}}}), 1);
    frame(game, "All seen, and a helmet:");
    game.seen.set_time(100 * day + 5 * hour);
    frame(game, "05:00:");
}
