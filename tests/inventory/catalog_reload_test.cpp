#include <tests/inventory/saved_village.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/inventory/server_bag.hpp>

namespace catalog_reload_test {

using test::ok;
using test::SavedVillage;
using Message = std::vector<uikit::ServerEntry>;

TEST_CASE_FIXTURE(SavedVillage, "assigning a catalog that is in use reloads its items by key") {
    ok(inventory.trade().add(player, ore, 15).add(player, bar, 2).commit());
    const uikit::BagView view(inventory, player, {.less = [&](const auto& a, const auto& b) {
                                  return catalog[a.item].name < catalog[b.item].name;
                              }});
    uikit::Catalog edited;
    ok(edited.add({.key = "acorn"}));
    ok(edited.add({.key = "bar", .name = "Steel", .weight = 4}));
    ok(edited.add({.key = "ore", .name = "Iron", .stack_limit = 10}));
    catalog = std::move(edited);

    CHECK(catalog.find("ore") == ore);
    CHECK(view[0].item == ore);
    CHECK(inventory[player].weight() == 8);
    give(player, catalog.find("acorn"), 4);
    CHECK(slots(player) == "ore:15 bar:2 acorn:4");
    CHECK(load(text()).empty());
    CHECK(slots(player) == "ore:10 bar:2 acorn:4 ore:5");
}

TEST_CASE_FIXTURE(SavedVillage,
                  "an item that the catalog loses is kept aside, and returns with it") {
    const auto pack = inventory.add_bag("pack", {.marks_new = true});
    ok(inventory.trade().add(pack, bar).add(pack, ore, 7, {{"bound", true}}).commit());
    const uikit::BagView view(inventory, pack);
    std::string heard;
    const auto listening = inventory.subscribe([&](const uikit::ChangeSet& changes) {
        CHECK(changes.cause == uikit::ChangeSet::Cause::load);
        for (const auto& [bag, item, change] : changes.items) {
            heard += catalog[item].name + std::to_string(change) + ' ';
        }
    });
    uikit::Catalog whole = catalog_without({});
    const uikit::Item dropped = catalog[ore];
    catalog = catalog_without({ore});
    CHECK_FALSE((catalog.find("ore") || catalog.contains(ore)));
    CHECK(catalog.size() == 3);
    CHECK(view.count() == 1);
    CHECK(inventory[pack].new_count() == 1);
    REQUIRE(inventory.kept_aside().size() == 1);
    CHECK(inventory.kept_aside()[0].reason == uikit::KeptEntry::Reason::unknown_item);
    CHECK(text() == test::Containing{"\"ore\",7"});
    CHECK(test::refused(inventory.trade().add(pack, ore).commit()).reason ==
          test::Reason::unknown_item);
    const auto by_key = [&](auto a, auto b) { return catalog[a].key < catalog[b].key; };
    CHECK(uikit::by_item(catalog, by_key)({.item = bar}, {.item = sword}));

    SUBCASE("by a reload") {
        catalog = std::move(whole);
    }
    SUBCASE("by adding it") {
        CHECK(define(dropped) == ore);
        inventory.restore_kept();
    }
    CHECK(catalog.items()[1] == ore);
    CHECK(slots(pack) == "bar:1* ore:7{bound=true}*");
    CHECK(inventory.kept_aside().empty());
    CHECK(heard == "Ore-7 Ore7 ");
}

TEST_CASE_FIXTURE(SavedVillage, "a server's items leave and enter unknown_items with a reload") {
    const auto pack = inventory.add_bag("pack", {.marks_new = true});
    uikit::ServerBag link(inventory, pack);
    ok(link.apply_snapshot(1, Message{{1, "ore", 5}, {2, "bar", 2}}));
    ok(link.apply_delta(2, Message{{3, "hat", 1, 4}, {1, "ore", 6}}));
    ok(link.predict(7, inventory.trade().remove(pack, ore, 6).remove(pack, bar)));

    uikit::Catalog whole = catalog_without({});
    uikit::Catalog patched = catalog_without({ore});
    ok(patched.add({.key = "hat"}));
    events = 0;
    catalog = std::move(patched);
    CHECK(events == 1);
    CHECK(slots(pack) == "- bar:2 - - hat:1*");
    CHECK(link.uid_of(entry(pack, 4)) == 3);
    REQUIRE(link.unknown_items().size() == 1);
    CHECK(link.unknown_items()[0].count == 6);
    CHECK(inventory.kept_aside().empty());

    catalog = std::move(whole);
    CHECK(slots(pack) == "- bar:1");
    link.reject(7);
    CHECK(slots(pack) == "ore:6* bar:2");
}

TEST_CASE_FIXTURE(SavedVillage, "a shop opens without the stock that a reload dropped") {
    inventory.define_bag("smith", {.drops = {{gold, 1}}});
    inventory.define_bag("smith", {.drops = {{ore, 2}, {sword, 1}}});
    inventory.define_bag("peddler", {.drops = {{ore, 2}}}, {.saved = false});
    ok(inventory.open_bag("peddler"));
    catalog = catalog_without({ore});
    CHECK(slots(ok(inventory.open_bag("smith"))) == "sword:1");
    CHECK(ok(inventory.snapshot()).kept_aside.empty());
}

TEST_CASE_FIXTURE(SavedVillage, "every inventory has followed a reload before any listener runs") {
    uikit::Inventory other(catalog);
    const auto chest = other.add_bag("chest");
    ok(other.trade().add(chest, ore).commit());
    give(player, ore, 1);
    uikit::Slot seen_in_chest = -1;
    const auto listening = inventory.subscribe([&] { seen_in_chest = other[chest].size(); });
    catalog = catalog_without({ore});
    CHECK(seen_in_chest == 0);
}

TEST_CASE_FIXTURE(SavedVillage, "a reload from inside a rule is reported, and changes nothing") {
    const auto odd = inventory.add_bag("odd", {.rule = [&](auto&, auto&) -> uikit::Result<> {
                                           catalog = catalog_without({ore});
                                           return {};
                                       }});
    CHECK(test::mistakes_in([&] { give(odd, ore, 1); }) == test::Containing{"Catalog::operator="});
    CHECK(catalog.contains(ore));
}

TEST_CASE_FIXTURE(SavedVillage, "an unsaved bag's stock does not become the player's in a reload") {
    const auto ground = inventory.add_bag("ground", {.saved = false});
    give(ground, ore, 3);
    give(player, ore, 2);
    ok(inventory.trade().move_all(player, ground).commit());
    auto whole = catalog_without({});
    catalog = catalog_without({ore});
    const std::string while_away = text();
    catalog = std::move(whole);
    CHECK(slots(ground) == "ore:5");
    for (const std::string& saved : {text(), while_away}) {
        load(saved);
        CHECK(slots(ground) == "ore:2");
    }
}

TEST_CASE_FIXTURE(SavedVillage, "a bag that is made again gets what was kept aside for it") {
    const auto chest = inventory.add_bag("chest");
    give(chest, ore, 3);
    auto whole = catalog_without({});
    catalog = catalog_without({ore});
    ok(inventory.remove_bag(chest));
    catalog = std::move(whole);
    CHECK(slots(inventory.add_bag("chest")) == "ore:3");
}

}  // namespace catalog_reload_test
