#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/inventory/saved_bags.hpp>
#include <uikit/inventory/server_bag.hpp>

#include <memory_resource>
#include <optional>
#include <string>
#include <thread>
#include <vector>

using test::ok;
using test::Village;
using uikit::detail::InventoryCapture;
using uikit::detail::InventoryLoad;
using uikit::detail::SavedStack;

namespace {

std::string stacks_in(const InventoryCapture& capture, std::string_view bag) {
    std::string text;
    capture.each(bag, [&](const SavedStack& stack) {
        text += std::to_string(stack.slot) + '=' + std::string(stack.item) + ':' +
                std::to_string(stack.count) + (stack.is_new ? "* " : " ");
    });
    return text;
}

InventoryCapture capture_of(const uikit::Inventory& inventory) {
    auto capture = InventoryCapture::of(inventory);
    REQUIRE(capture);
    return *std::move(capture);
}

}  // namespace

TEST_CASE_FIXTURE(Village, "a capture keeps its moment, whatever becomes of the inventory") {
    std::optional<uikit::Inventory> game(catalog);
    const auto pack = game->add_bag("pack", {.marks_new = true});
    ok(game->trade().add(pack, sword).add(pack, ore, 25).tidy(pack).commit());
    const InventoryCapture capture = capture_of(*game);

    SUBCASE("a trade") {
        ok(game->trade().clear(pack).add(pack, bar, 50).commit());
    }
    SUBCASE("all are seen") {
        game->mark_seen(pack);
    }
    SUBCASE("a load") {
        ok(game->restore({}));
    }
    SUBCASE("a reload") {
        catalog = catalog_without({ore});
    }
    SUBCASE("its end") {
        game.reset();
    }
    CHECK(stacks_in(capture, "pack") == "0=ore:20* 1=ore:5* 2=sword:1* ");
    CHECK(capture.size("pack") == 3);
    CHECK(capture.size("no such bag") == 0);
}

TEST_CASE_FIXTURE(Village, "a capture keeps what was aside, although that is put back") {
    ok(inventory.restore({.entries = {{"chest", "ore", 3}}}));
    const InventoryCapture capture = capture_of(inventory);
    CHECK(slots(inventory.add_bag("chest")) == "ore:3");
    REQUIRE(capture.rest().kept_aside.size() == 1);
    CHECK(capture.rest().kept_aside[0].item == "ore");
}

TEST_CASE_FIXTURE(Village, "capturing and swapping in copy no entry") {
    give(player, sword, 10'000);
    InventoryLoad load(inventory);
    ok(load.finish(ok(inventory.snapshot())));
    const uikit::EntryId old = entry(player, 0);

    const test::Allocations allocations;
    const InventoryCapture capture = capture_of(inventory);
    ok(load.apply(inventory));
    CHECK(allocations.bytes() < 50'000);
    CHECK(inventory[player].count(sword) == 10'000);
    CHECK(inventory.find(old) == nullptr);
    CHECK(capture.size("player") == 10'000);
    CHECK_FALSE(load.apply(inventory));
}

TEST_CASE_FIXTURE(Village, "a load is right although the game traded while it was built") {
    inventory.define_bag("shop", {.drops = {{bar, 2}}});
    InventoryLoad load(inventory);
    load.add("player", {.item = "ore", .count = 20, .slot = 1});
    load.add("player", {.item = "map", .count = 1, .slot = 2});
    load.add("chest", {.item = "gold", .count = 9});
    ok(load.finish({.once_keys = {"quest"}}));
    give(player, sword, 2);
    const uikit::EntryId made_meanwhile = entry(player, 0);

    ok(load.apply(inventory));
    CHECK(slots(player) == "- ore:20");
    CHECK(inventory.kept_aside().size() == 2);
    CHECK(load.kept_totals().size() == 2);
    CHECK(inventory.was_done("quest"));
    CHECK(inventory.find(made_meanwhile) == nullptr);
    CHECK(slots(ok(inventory.open_bag("shop"))) == "bar:2");
}

TEST_CASE_FIXTURE(Village, "a load does not suit an inventory whose layout has changed") {
    inventory.define_bag("shop", {.drops = {{bar, 2}}});
    give(player, sword, 1);
    InventoryLoad load(inventory);
    ok(load.finish({}));
    CHECK(load.suits(inventory));
    SUBCASE("a bag") {
        inventory.add_bag("chest");
    }
    SUBCASE("a planned bag") {
        ok(inventory.open_bag("shop"));
    }
    SUBCASE("an item") {
        define({.key = "map"});
    }
    SUBCASE("a limit") {
        ok(inventory.set_limits(player, {.categories = {"weapon"}}));
    }
    SUBCASE("a link") {
        const uikit::ServerBag link(inventory, player);
    }
    CHECK_FALSE(load.suits(inventory));
    CHECK_FALSE(load.apply(inventory));
    CHECK(slots(player) == "sword:1");
}

TEST_CASE_FIXTURE(Village, "a load for any thread leaves the game's memory resource alone") {
    struct Counting : std::pmr::memory_resource {
        void* do_allocate(std::size_t size, std::size_t alignment) override {
            bytes += size;
            return std::pmr::new_delete_resource()->allocate(size, alignment);
        }
        void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
            std::pmr::new_delete_resource()->deallocate(block, size, alignment);
        }
        bool do_is_equal(const memory_resource& other) const noexcept override {
            return this == &other;
        }

        std::size_t bytes = 0;
    } memory;
    uikit::Inventory game(catalog, {}, &memory);
    const auto pack = game.add_bag("pack");
    InventoryLoad load(game);
    memory.bytes = 0;
    load.add("pack", {.item = "sword", .count = 1000});
    ok(load.finish({}));
    CHECK(memory.bytes == 0);
    CHECK_FALSE(load.suits(game));
    ok(game.restore({.entries = {{"pack", "sword", 1000}}}));
    CHECK(game[pack].size() == 1000);
    CHECK(memory.bytes > 1000 * sizeof(uikit::Entry));
}

TEST_CASE_FIXTURE(Village, "a load may follow a large snapshot that changed nothing") {
    const auto pack = inventory.add_bag("pack");
    uikit::ServerBag link(inventory, pack);
    std::vector<uikit::ServerEntry> all;
    for (std::uint64_t uid = 1; uid <= 5000; ++uid) all.push_back({uid, "ore", 3});
    ok(link.apply_snapshot(1, all));
    ok(link.apply_snapshot(2, all));
    ok(inventory.restore({}));
    link = {};
    give(pack, ore, 5);
    ok(inventory.trade().remove(pack, ore, 4).commit());
    CHECK(slots(pack) == "ore:1");
}

TEST_CASE_FIXTURE(Village, "a snapshot in the middle of a reload names the item that is dropped") {
    give(player, ore, 3);
    std::optional<uikit::InventorySnapshot> saved;
    const uikit::BagView view(inventory, player, {.filter = [&](const uikit::Entry&) {
                                  saved = ok(inventory.snapshot());
                                  return true;
                              }});
    saved.reset();
    catalog = catalog_without({ore});
    REQUIRE(saved);
    CHECK(saved.value().entries.at(0).item == "ore");
}

TEST_CASE_FIXTURE(Village, "a snapshot lists what it leaves out of a bag that is not saved") {
    const auto cursor = inventory.add_bag("cursor", {.saved = false});
    inventory.define_bag("till", {.drops = {{gold, 1000}}}, {.saved = false});
    ok(inventory.open_bag("till"));
    give(player, gold, 5);
    ok(inventory.trade().move(player, cursor, gold, 5).commit());
    give(cursor, gold, 60);

    const uikit::InventorySnapshot saved = ok(inventory.snapshot());
    REQUIRE(saved.left_out.size() == 1);
    CHECK(saved.left_out[0].bag == "cursor");
    CHECK(saved.left_out[0].count == 60);
    ok(inventory.restore(saved));
    CHECK(slots(cursor) == "gold:5");
}

TEST_CASE_FIXTURE(Village, "another thread copies a capture into a load while the game plays on" *
                               doctest::test_suite("threads")) {
    const auto pack = inventory.add_bag("pack", {.marks_new = true});
    ok(inventory.trade().add(pack, ore, 60'000, {{"bound", true}}).commit());
    const std::string before = slots(pack);
    std::optional<InventoryLoad> load(inventory);
    uikit::Result<> built;
    std::thread worker([&, capture = capture_of(inventory)] {
        capture.each("pack", [&](const SavedStack& stack) { load->add("pack", stack); });
        built = load->finish(capture.rest());
    });
    for (uikit::Slot slot = 0; slot < 3000; slot += 100) {
        ok(inventory.trade().remove(entry(pack, slot), 1).add(pack, sword).commit());
    }
    inventory.mark_seen(pack);
    worker.join();

    ok(built);
    ok(load->apply(inventory));
    worker = std::thread([&] { load.reset(); });
    give(player, gold, 1);
    worker.join();
    CHECK(slots(pack) == before);
}

TEST_CASE_FIXTURE(Village, "another thread reads a capture while the catalog changes" *
                               doctest::test_suite("threads")) {
    give(player, ore, 3);
    std::string stacks;
    std::thread worker(
        [&, capture = capture_of(inventory)] { stacks = stacks_in(capture, "player"); });
    define({.key = "map"});
    catalog = catalog_without({ore});
    worker.join();
    CHECK(stacks.starts_with("0=ore:3"));
}
