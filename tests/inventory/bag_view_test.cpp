#include <uikit/inventory/bag_view.hpp>

#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/list/virtual_list.hpp>

#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>

using test::ok;
using test::Village;
using uikit::Entry;

namespace {

bool by_count(const Entry& a, const Entry& b) {
    return a.count < b.count;
}

std::string rows_of(const uikit::BagView& view, const uikit::Catalog& catalog) {
    std::string text;
    for (uikit::Index row = 0; row < view.count(); ++row) {
        text += catalog[view[row].item].key + ':' + std::to_string(view[row].count) + ' ';
    }
    return text;
}

}  // namespace

TEST_CASE_FIXTURE(Village, "a view sorts, filters and searches a bag") {
    ok(inventory.trade().add(player, sword).add(player, ore, 25).add(player, bar, 7).commit());
    uikit::BagView view(inventory, player);
    CHECK(rows_of(view, catalog) == "sword:1 ore:20 ore:5 bar:7 ");
    view.sort_by(by_count, {.descending = true});
    CHECK(rows_of(view, catalog) == "ore:20 bar:7 ore:5 sword:1 ");
    view.sort_by(
        uikit::by_item(catalog, [&](auto a, auto b) { return catalog[a].name < catalog[b].name; }));
    give(player, define({.key = "acorn"}), 1);
    CHECK(rows_of(view, catalog) == "bar:7 ore:20 ore:5 sword:1 acorn:1 ");
    view.search("OR");
    view.filter_by([](const Entry& held) { return held.count < 10; });
    CHECK(rows_of(view, catalog) == "ore:5 sword:1 acorn:1 ");
    CHECK(view.row_of(entry(player, 0)) == 1);
    CHECK(view.row_of(entry(player, 1)) == uikit::no_row);

    CHECK(test::mistakes_in([&] {
              view.filter_by(
                  [&](const Entry&) { return !inventory.trade().clear(player).commit(); });
          }) == test::Containing{"must only read"});
}

TEST_CASE_FIXTURE(Village, "a trade moves the list, and the selection stays on its entry") {
    ok(inventory.trade().add(player, ore, 3).add(player, bar, 7).commit());
    uikit::BagView view(inventory, player, {.less = by_count});
    uikit::VirtualList list({.selection = uikit::SelectionMode::single});
    list.show(view.rows());
    list.selection().pick(0);
    ok(inventory.trade().add(player, ore, 9).add(player, sword).commit());
    CHECK(list.count() == 3);
    CHECK(list.selection().first() == 2);
    CHECK(view[2].item == ore);
}

TEST_CASE_FIXTURE(Village, "a view is never behind, even when listeners trade") {
    const auto chest = inventory.add_bag("chest");
    const uikit::BagView view(inventory, player, {.less = by_count});
    uikit::Random random(3);
    const auto any_trade = [&] {
        const auto item = catalog.items()[1 + random.below(3)];
        auto trade = inventory.trade();
        trade.add(chest, item, 9).move(chest, player, item, random.between(1, 9));
        if (random.below(2) == 0) trade.remove(player, item, inventory[player].count(item) / 2 + 1);
        if (random.below(9) == 0) trade.tidy(player);
        ok(trade.commit());
    };
    const auto checking = inventory.subscribe([&](const uikit::ChangeSet&) {
        if (random.below(3) == 0) any_trade();
        std::vector<Entry> expected;
        for (const Entry& held : inventory[player]) expected.push_back(held);
        std::stable_sort(expected.begin(), expected.end(), by_count);
        REQUIRE(view.count() == std::ssize(expected));
        for (const Entry& held : expected) REQUIRE(view.row_of(held.id) == &held - expected.data());
    });
    for (int round = 0; round < 300; ++round) any_trade();
}

TEST_CASE_FIXTURE(Village, "one change to a large bag costs a view few comparisons and no memory") {
    give(player, sword, 20'000);
    int comparisons = 0;
    const uikit::BagView view(inventory, player, {.less = [&](const Entry& a, const Entry& b) {
                                  ++comparisons;
                                  return by_count(a, b);
                              }});
    for (int warming = 0; warming < 3; ++warming) give(player, gold, 1);
    comparisons = 0;
    const test::Allocations allocations;
    give(player, gold, 1);
    CHECK(allocations.count() == 0);
    CHECK(comparisons < 40);
    CHECK(view[20'000].count == 4);
}

TEST_CASE_FIXTURE(Village, "a view finds an item through its keywords") {
    give(player, define({.key = "tie", .name = "铁矿", .keywords = "tiekuang tk"}), 1);
    give(player, bar, 1);
    uikit::BagView view(inventory, player);
    for (const char* typed : {"tk", "TIE kuang", "铁 tk"}) {
        view.search(typed);
        CHECK(rows_of(view, catalog) == "tie:1 ");
    }
}

TEST_CASE_FIXTURE(Village, "a view searches text that its function returns as a string") {
    ok(inventory.trade().add(player, ore, 3).add(player, bar, 7).commit());
    uikit::BagView view(inventory, player, {.text = [&](const Entry& held) {
                            return catalog[held.item].name + ", of which the player has " +
                                   std::to_string(held.count);
                        }});
    view.search("bar 7");
    CHECK(rows_of(view, catalog) == "bar:7 ");
}

TEST_CASE_FIXTURE(Village, "a view of what the player can afford follows the purse") {
    const auto shop = inventory.add_bag("shop");
    ok(inventory.trade().add(shop, ore, 3).add(shop, bar, 7).add(player, gold, 40).commit());
    const auto affordable = [&](const Entry& held) {
        return static_cast<bool>(inventory.trade()
                                     .pay(player, shop, gold, 10, held.count)
                                     .move(held.id, player)
                                     .dry_run());
    };
    const uikit::BagView filtered(inventory, shop, {.filter = affordable});
    const uikit::BagView sorted(inventory, shop, {.less = [&](const Entry& a, const Entry& b) {
                                    return !affordable(a) && affordable(b);
                                }});
    CHECK(rows_of(filtered, catalog) == "ore:3 ");
    CHECK(rows_of(sorted, catalog) == "bar:7 ore:3 ");
    give(player, gold, 30);
    CHECK(rows_of(filtered, catalog) == "ore:3 bar:7 ");
    CHECK(rows_of(sorted, catalog) == "ore:3 bar:7 ");
    give(shop, bar, 1);
    CHECK(rows_of(filtered, catalog) == "ore:3 ");
}

TEST_CASE_FIXTURE(Village, "an order or filter that throws leaves no view or listener behind") {
    ok(inventory.trade().add(player, ore, 3).add(player, bar, 7).add(player, gold, 5).commit());
    bool throws = false;
    const auto works = [&] { return throws ? throw std::runtime_error("script") : true; };
    const uikit::BagView sorted(inventory, player, {.less = [&](const Entry& a, const Entry& b) {
                                    return works() && by_count(a, b);
                                }});
    const uikit::BagView filtered(inventory, player, {.filter = [&](const Entry& held) {
                                      return works() && held.count < 9;
                                  }});
    const uikit::BagView other(inventory, player, {.less = by_count});
    throws = true;
    events = 0;
    CHECK_THROWS_WITH(ok(inventory.trade().add(player, ore, 9).remove(player, gold, 5).commit()),
                      "script");
    CHECK(events == 1);
    CHECK(rows_of(other, catalog) == "bar:7 ore:12 ");
    CHECK(rows_of(sorted, catalog) == "ore:12 bar:7 ");

    throws = false;
    give(player, sword, 1);
    CHECK(rows_of(sorted, catalog) == "sword:1 bar:7 ore:12 ");
    CHECK(rows_of(filtered, catalog) == "bar:7 sword:1 ");
}

TEST_CASE_FIXTURE(Village, "a view of a missing bag or row is reported, and shows nothing") {
    CHECK(test::mistakes_in([&] { CHECK(uikit::BagView(inventory, {}).count() == 0); }) ==
          test::Containing{"BagView: no such bag"});
    const uikit::BagView view(inventory, player);
    CHECK(test::mistakes_in([&] { CHECK_FALSE(view[0]); }) ==
          test::Containing{"\"player\" has no row 0"});
    ok(inventory.remove_bag(player));
    give(inventory.add_bag("next"), ore, 1);
    CHECK(view.count() == 0);
}

TEST_CASE_FIXTURE(Village, "a listener of a view's rows may close the view") {
    std::optional<uikit::BagView> view(std::in_place, inventory, player);
    const auto closing = view->rows().subscribe([&] { view.reset(); });
    give(player, ore, 50);
    CHECK_FALSE(view);
}

TEST_CASE_FIXTURE(Village, "entries in scattered far slots arrive one by one, in slot order") {
    int asked = 0;
    uikit::BagView view(inventory, player, {.filter = [&](const Entry&) { return ++asked > 0; }});
    uikit::Random random(1);
    const auto in_slot_order = [&] {
        uikit::Index row = 0;
        for (const Entry& held : inventory[player]) {
            if (view.row_of(held.id) != row++) return false;
        }
        return row == view.count();
    };
    for (int made = 0; made < 200; ++made) {
        give(player, sword, 1);
        const auto slot = static_cast<uikit::Slot>(random.between(100'000, 16'000'000));
        ok(inventory.trade()
               .apply({uikit::BagMove::Kind::place, entry(player, 0), 1, player, slot})
               .commit());
    }
    CHECK(asked < 1000);
    CHECK(in_slot_order());
    view.sort_by(uikit::by_item(catalog, std::less()), {.descending = true});
    CHECK(in_slot_order());
    give(player, sword, 30'000);
    CHECK(in_slot_order());
}

TEST_CASE_FIXTURE(Village, "marking a large bag as seen reaches a view that reads the marks") {
    const auto loot = inventory.add_bag("loot", {.marks_new = true});
    give(loot, sword, 3000);
    const uikit::BagView fresh(inventory, loot, {.filter = [](auto& held) { return held.is_new; }});
    uikit::BagView plain(inventory, loot, {.less = uikit::by_item(catalog, std::less())});
    std::vector<uikit::RowChange> told;
    const auto listening =
        plain.rows().subscribe([&](const uikit::RowChange& step) { told.push_back(step); });
    inventory.mark_seen(loot);
    CHECK(fresh.count() == 0);
    CHECK(told == std::vector<uikit::RowChange>{{.count = 3000}});
}

TEST_CASE_FIXTURE(Village, "a busy view shows only entries of the bag, and catches up") {
    uikit::BagView view(inventory, player, {.less = by_count, .has_time = [] { return false; }});
    uikit::VirtualList list;
    list.show(view.rows());
    uikit::Random random(1);
    int busy_rounds = 0;
    for (int round = 0; round < 60; ++round) {
        auto trade = inventory.trade();
        if (round % 20 == 10) trade.clear(player);
        for (int added = round % 10 == 0 ? 1500 : 5; added > 0; --added)
            trade.add_stack(player, ore, random.between(1, 20));
        trade.remove(player, ore, random.between(1, round % 10 == 5 ? 2000 : 5));
        if (round % 20 == 17) trade.tidy(player);
        ok(trade.commit());
        busy_rounds += view.busy() ? 1 : 0;
        bool sound = true;
        for (uikit::Index row = 0; row < view.count(); ++row)
            sound = sound && view[row] && view[row].id.to_uint64() == list.key(row);
        REQUIRE(sound);
        list.advance(0.016);
    }
    CHECK(busy_rounds > 10);
    view.finish();
    std::vector<Entry> expected;
    for (const Entry& held : inventory[player]) expected.push_back(held);
    std::stable_sort(expected.begin(), expected.end(), by_count);
    REQUIRE(view.count() == std::ssize(expected));
    for (const Entry& held : expected) REQUIRE(view.row_of(held.id) == &held - expected.data());
}
