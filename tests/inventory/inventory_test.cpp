#include <tests/inventory/village.hpp>
#include <tests/support/mistakes.hpp>

#include <cmath>
#include <map>
#include <stdexcept>
#include <unordered_set>

using test::Containing;
using test::ok;
using test::refusal;
using test::Village;

TEST_CASE_FIXTURE(Village, "the catalog finds items by text or integer id, and refuses bad ones") {
    const auto air = define({.key = "0"});
    CHECK(catalog.find(0) == air);
    CHECK(catalog[air].name == "0");
    CHECK(catalog.find("ore") == ore);
    CHECK_FALSE(catalog.find("mithril"));
    CHECK(catalog.categories()[catalog.category_of(bar)] == "material");

    CHECK(refusal(catalog.add({.key = "ore"})) == "item \"ore\": another item has this id");
    CHECK(catalog.add({.key = "ore"}).error().code() == uikit::ErrorCode::name_taken);
    CHECK(catalog.add({}).error().code() == uikit::ErrorCode::bad_data);
    CHECK(refusal(catalog.add({})) == "an item needs an id");
    CHECK(refusal(catalog.add({.key = "a", .stack_limit = 0})) == Containing{"stack limit"});
    CHECK(refusal(catalog.add({.key = "a", .weight = -1})) == Containing{"weight"});
    CHECK(refusal(catalog.add({.key = "a", .price = -1})) == Containing{"price"});
    CHECK(catalog.size() == 5);
    give(player, air, 1);
    CHECK(inventory.total(air) == 1);
}

TEST_CASE_FIXTURE(Village, "a removed bag's id never finds the next bag") {
    give(player, ore, 1);
    CHECK(refusal(inventory.remove_bag(player)) == "the bag is not empty");
    ok(inventory.trade().clear(player).commit());
    ok(inventory.remove_bag(player));
    const auto next = inventory.add_bag("player");
    CHECK_FALSE(inventory.contains(player));
    CHECK(inventory.bags() == std::vector{next});
    CHECK(test::mistakes_in([&] { CHECK_FALSE(inventory.add_bag("player")); }) ==
          Containing{"add_bag(\"player\"): the name is taken"});
    CHECK(test::mistakes_in([&] { inventory.add_bag("x", {.slots = -1}); }) ==
          Containing{"from 0"});
}

TEST_CASE_FIXTURE(Village, "a stale or unknown id is reported, and reads as empty") {
    const auto chest = inventory.add_bag("chest");
    const uikit::Bag& held = inventory[chest];
    ok(inventory.remove_bag(chest));
    CHECK(held.size() == 0);
    CHECK(test::mistakes_in([&] { CHECK(inventory[chest].room_for(ore) == 0); }) ==
          Containing{"\"chest\" was removed"});
    CHECK(test::mistakes_in([&] {
              CHECK(inventory[inventory.find_bag("chset")].at(0) == nullptr);
          }) == Containing{"no such bag"});
    CHECK(test::mistakes_in([&] { inventory.mark_seen(chest); }) == Containing{"mark_seen"});
    CHECK(test::mistakes_in([&] { CHECK(catalog[catalog.find("oer")].name.empty()); }) ==
          Containing{"no such item"});
    CHECK(test::mistakes_in([&] { CHECK(catalog.category_of({}) == 0); }) ==
          Containing{"no such item"});
    CHECK_FALSE(inventory.set_limits(chest, {}));
    CHECK_FALSE(inventory.set_limits(player, {.weight = std::nan("")}));
    CHECK(inventory[player].at(-1) == nullptr);
}

TEST_CASE_FIXTURE(Village, "ids hash, and come back from their 64-bit form") {
    give(player, ore, 1);
    const auto check = []<class Id>(Id id) {
        CHECK(std::unordered_set{id}.contains(Id::from_uint64(id.to_uint64())));
    };
    check(ore);
    check(player);
    check(entry(player, 0));
}

TEST_CASE_FIXTURE(Village, "a loop over a bag may empty it or add to it") {
    give(player, ore, 60);
    int visits = 0;
    for (const uikit::Entry& held : inventory[player]) {
        ok(inventory.trade().split(held.id, 1).commit());
        ++visits;
    }
    CHECK(visits == 3);
    for (const uikit::Entry& held : inventory[player]) {
        ok(inventory.trade().remove(player, held.item, 60).commit());
    }
    CHECK(slots(player).empty());
}

TEST_CASE_FIXTURE(Village, "a shop whose rule throws as it opens is not left sold out") {
    const auto failing = [](auto&, auto&) -> uikit::Result<> { throw std::runtime_error("rule"); };
    inventory.define_bag("stall", {.drops = {{sword, 1}}}, {.rule = failing});
    CHECK_THROWS(static_cast<void>(inventory.open_bag("stall")));
    CHECK_FALSE(inventory.find_bag("stall"));
}

TEST_CASE_FIXTURE(Village, "a bag shrinks only as far as its contents allow") {
    give(player, ore, 40);
    ok(inventory.trade().place(entry(player, 0), player, 500).commit());
    CHECK(refusal(inventory.set_limits(player, {.slots = 1})) == "no room for 40 Ore, only for 20");
    CHECK(refusal(inventory.set_limits(player, {.weight = 3})) == Containing{"can carry 30 of 40"});
    CHECK(refusal(inventory.set_limits(player, {.categories = {"weapon"}})) == Containing{"Ore"});
    CHECK(inventory[player].limits().slots == uikit::max_slots);
    ok(inventory.set_limits(player, {.slots = 2}));
    CHECK(slots(player) == "ore:20 ore:20");
}

TEST_CASE("a shop is stocked on first use, by the seed and its name alone") {
    const auto stock_of = [](std::uint64_t seed, const char* first, const char* wanted) {
        Village village;
        ok(village.inventory.restore({.seed = seed}));
        for (const char* name : {"north", "south"}) {
            village.inventory.define_bag(name, {.drops = {{village.gold, 1, 1'000'000}}});
        }
        CHECK_FALSE(village.inventory.find_bag(wanted));
        ok(village.inventory.open_bag(first));
        return village.slots(ok(village.inventory.open_bag(wanted)));
    };
    CHECK(stock_of(1, "north", "south") == stock_of(1, "south", "south"));
    CHECK(stock_of(1, "north", "south") != stock_of(2, "north", "south"));
    CHECK(stock_of(1, "north", "south") != stock_of(1, "north", "north"));
}

TEST_CASE_FIXTURE(Village, "a bag that cannot hold its stock is not made") {
    inventory.define_bag("stall", {.drops = {{sword, 3}}}, {.slots = 2});
    CHECK(refusal(inventory.open_bag("stall")) == "no room for 3 Sword, only for 2");
    CHECK_FALSE(inventory.find_bag("stall"));
    CHECK(refusal(inventory.open_bag("moon")) == "there is no bag named \"moon\"");
}

TEST_CASE_FIXTURE(Village, "loot follows its weights, ranges and sure drops") {
    uikit::LootTable table{
        .drops = {
            {gold, 2, 4}, {.item = ore, .weight = 6}, {.item = sword, .weight = 1}, {.weight = 3}}};
    uikit::Random random(7);
    std::map<uikit::ItemId, uikit::Count> totals;
    for (int roll = 0; roll < 4000; ++roll) {
        for (const auto& [item, count, properties] : table.roll(random)) totals[item] += count;
    }
    CHECK(totals.size() == 3);
    CHECK(std::abs(totals[gold] - 12'000) < 200);
    CHECK(std::abs(totals[ore] - 2400) < 120);
    CHECK(std::abs(totals[sword] - 400) < 80);

    table.draws = 10;
    table.repeats = false;
    CHECK(table.roll(random).size() == 3);
}
