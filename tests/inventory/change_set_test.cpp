#include <tests/inventory/village.hpp>

#include <stdexcept>
#include <vector>

using test::ok;
using test::Village;
using uikit::ChangeSet;

TEST_CASE_FIXTURE(Village, "one trade publishes one change set, of net changes") {
    const auto shop = inventory.add_bag("shop");
    give(player, ore, 5);
    give(shop, sword, 1);
    std::vector<uikit::ItemChange> items;
    std::vector<uikit::EntryChange> entries;
    const auto listening = inventory.subscribe([&](const ChangeSet& changes) {
        items.insert(items.end(), changes.items.begin(), changes.items.end());
        entries.assign(changes.entries.begin(), changes.entries.end());
    });
    events = 0;
    ok(inventory.trade()
           .add(player, bar, 3)
           .remove(player, ore, 2)
           .move(shop, player, sword)
           .remove(player, bar, 3)
           .commit());

    CHECK(events == 1);
    CHECK(items ==
          std::vector<uikit::ItemChange>{{player, ore, -2}, {player, sword, 1}, {shop, sword, -1}});
    REQUIRE(entries.size() == 2);
    CHECK(entries[0].before.count == 5);
    CHECK(entries[0].after.count == 3);
    CHECK(entries[1].before.bag == shop);
    CHECK(entries[1].after.bag == player);
}

TEST_CASE_FIXTURE(Village, "a trade made by a listener is published after the one it heard") {
    std::string heard;
    const auto quest = inventory.subscribe([&](const ChangeSet& changes) {
        if (changes.items[0].item != ore) return;
        give(player, gold, 1);
        give(player, bar, 1);
        CHECK(changes.items[0].item == ore);
    });
    const auto log = inventory.subscribe(
        [&](const ChangeSet& changes) { heard += catalog[changes.items[0].item].key + ' '; });
    give(player, ore, 1);
    CHECK(heard == "ore gold bar ");
}

TEST_CASE_FIXTURE(Village,
                  "a listener that throws leaves the trade done and the inventory usable") {
    const auto failing = inventory.subscribe(
        [](const ChangeSet&) { throw std::runtime_error("ui"); }, {.once = true});
    CHECK_THROWS(give(player, ore, 1));
    give(player, ore, 1);
    CHECK(slots(player) == "ore:2");
    CHECK(events == 2);
}

TEST_CASE_FIXTURE(Village, "what arrives is new until it is seen, and rearranging marks nothing") {
    const auto pack = inventory.add_bag("pack", {.marks_new = true});
    give(player, sword, 2);
    ok(inventory.trade().add(pack, ore, 25).move(player, pack, sword).commit());
    ok(inventory.trade().move(player, pack, sword).unmarked().commit());
    CHECK(slots(pack) == "ore:20* ore:5* sword:1* sword:1");
    CHECK(inventory[pack].new_count("material") == 2);

    inventory.mark_seen(entry(pack, 2));
    inventory.mark_seen(pack, "no such category");
    CHECK(inventory[pack].new_count() == 2);
    inventory.mark_seen(pack, "material");
    ok(inventory.trade().split(entry(pack, 0), 3).tidy(pack).commit());
    CHECK(inventory[pack].new_count() == 0);

    give(pack, ore, 1);
    CHECK(slots(pack) == "ore:20 ore:6* sword:1 sword:1");
    inventory.mark_seen(pack);
    events = 0;
    inventory.mark_seen(pack);
    inventory.mark_seen(entry(pack, 1));
    CHECK(events == 0);
}

TEST_CASE_FIXTURE(Village, "one listener removes an emptied chest, and the next reads it") {
    const auto chest = inventory.add_bag("chest");
    give(chest, ore, 2);
    const auto tidying = inventory.subscribe([&] {
        ok(inventory.remove_bag(chest));
        inventory.add_bag("next chest");
    });
    std::string log;
    const auto logging = inventory.subscribe([&](const ChangeSet& changes) {
        for (const auto& [bag, item, change] : changes.items) {
            log += inventory[bag].name() + std::to_string(inventory[bag].count(item)) + ' ';
            inventory.mark_seen(bag);
        }
    });
    ok(inventory.trade().move_all(chest, player).commit());
    CHECK(log == "player2 chest0 ");
    CHECK_FALSE(inventory.contains(chest));
}
