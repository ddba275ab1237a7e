// Assigning, moving and destroying what other objects refer to.

#include <tests/inventory/saved_village.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/inventory/new_item_dots.hpp>
#include <uikit/inventory/server_bag.hpp>

#include <memory>
#include <optional>
#include <type_traits>

using test::Containing;
using test::ok;
using test::SavedVillage;
using uikit::Inventory;
using uikit::Trade;

static_assert(!std::is_move_assignable_v<Inventory>, "assigning would cut off saves and views");
static_assert(
    std::is_same_v<decltype(std::declval<Inventory&>().trade().clear({}).once("")), Trade>,
    "a chain is a value: dropping it warns, and a reference to it cannot dangle");

namespace {

/// An inventory on the heap, with one of everything that can refer to it.
struct Dependants : test::Village {
    Dependants() {
        save.add_section("bags", owned->save_section());
        gift.add(pack, ore, 5);
    }

    std::unique_ptr<Inventory> owned = std::make_unique<Inventory>(catalog);
    uikit::BagId pack = owned->add_bag("pack", {.marks_new = true});
    uikit::SaveGame save;
    uikit::RedDots dots;
    uikit::NewItemDots fresh{dots, "bag", *owned, pack};
    uikit::BagView view{*owned, pack};
    uikit::ServerBag link{*owned, owned->add_bag("gems")};
    Trade gift = owned->trade();
};

}  // namespace

TEST_CASE_FIXTURE(Dependants, "everything follows an inventory that is moved") {
    owned = std::make_unique<Inventory>(std::move(*owned));
    ok(gift.commit());
    ok(link.apply_snapshot(1, {}));
    dots.flush();
    CHECK(view.count() == 1);
    CHECK(dots.value(fresh.dot()) == 1);
    CHECK(ok(save.to_bytes()) == Containing{"ore"});
}

TEST_CASE_FIXTURE(Dependants, "what outlives its inventory gives errors, and no empty save") {
    const std::string saved = ok(save.to_bytes());
    SUBCASE("destroyed between calls") {
        ok(gift.commit());
        owned.reset();
    }
    SUBCASE("destroyed by its own listener") {
        const auto quitting = owned->subscribe([&] { owned.reset(); });
        ok(gift.commit());
    }
    CHECK(test::mistakes_in([&] { CHECK_FALSE(gift.commit()); }) == Containing{"destroyed"});
    CHECK(test::mistakes_in([&] {
              CHECK(test::refusal(save.to_bytes()) == Containing{"destroyed"});
          }) == Containing{"destroyed"});
    CHECK(test::refusal(save.parse(saved)) == Containing{"destroyed"});
    CHECK(link.apply_snapshot(1, {}).error().kind == uikit::SyncError::Kind::unlinked);
    CHECK(view[0].count == 5);
    dots.mark_seen(fresh.dot());
    dots.flush();
    CHECK(dots.value(fresh.dot()) == 0);
}

TEST_CASE("a catalog that no inventory uses is replaced, and one in use may be destroyed") {
    auto catalog = std::make_unique<uikit::Catalog>();
    ok(catalog->add({.key = "old"}));
    *catalog = uikit::Catalog();
    CHECK(catalog->size() == 0);

    const auto ore = ok(catalog->add({.key = "ore"}));
    Inventory inventory(*catalog);
    catalog.reset();
    ok(inventory.trade().add(inventory.add_bag("pack"), ore).commit());
    CHECK(inventory.catalog()[ore].key == "ore");
}

TEST_CASE_FIXTURE(SavedVillage, "a trade that is never committed is reported, unless discarded") {
    CHECK(test::mistakes_in([&] {
              Trade forgotten = inventory.trade();
              forgotten.add(player, gold, 5);
          }) == Containing{"on \"player\" was never committed"});
    Trade cancelled = inventory.trade().add(player, gold, 5);
    cancelled.discard();
    ok(cancelled.commit());
    CHECK(inventory.total(gold) == 0);
}

TEST_CASE_FIXTURE(SavedVillage, "a trade can be kept by reference, copied and assigned") {
    const Trade& wages = inventory.trade().add(player, gold, 5).add(player, ore);
    std::optional<Inventory> other(std::in_place, catalog);
    Trade copy = other->trade().add(other->add_bag("pack"), bar);
    ok(copy.commit());
    other.reset();
    copy = wages;
    ok(copy.add(player, bar).commit());
    ok(wages.commit());
    CHECK(slots(player) == "gold:10 ore:2 bar:1");
}
