#include <uikit/inventory/bag_view.hpp>

#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/list/virtual_list.hpp>

#include <algorithm>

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
