#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/files.hpp>
#include <uikit/save/save_game.hpp>

using test::Containing;
using test::ok;
using uikit::KeptEntry;

namespace {

struct SavedVillage : test::Village {
    SavedVillage() { save.add_section("bags", inventory.save_section()); }

    std::string text() { return ok(save.to_bytes()); }
    /// The notes, a line each.
    std::string load(const std::string& saved) {
        std::string notes;
        for (const auto& note : ok(save.parse(saved)).notes) notes += note.cause + '\n';
        return notes;
    }

    uikit::SaveGame save;
};

/// The bytes allocated, and those of the file, in saving and loading a bag of `entries`.
std::pair<double, double> cost_of_saving(uikit::Count entries) {
    SavedVillage village;
    SavedVillage next;
    village.give(village.player, village.ore, entries * 20);
    const test::TempFolder folder;
    const test::Allocations allocations;
    ok(village.save.write(folder.path("save.json")));
    ok(next.save.load(folder.path("save.json")));
    const auto allocated = static_cast<double>(allocations.bytes());
    CHECK(next.inventory[next.player].size() == entries);
    CHECK(next.inventory.total(next.ore) == entries * 20);
    return {allocated, static_cast<double>(test::read(folder.path("save.json")).size())};
}

void check_saving_is_linear(uikit::Count entries) {
    const auto [small_memory, small_file] = cost_of_saving(entries / 8);
    const auto [large_memory, large_file] = cost_of_saving(entries);
    CHECK(large_memory < small_memory * 10);
    CHECK(large_file < small_file * 10);
}

}  // namespace

TEST_CASE("apples stay apples when rows move, and a relic that leaves the table returns with it") {
    SavedVillage first;
    first.give(first.player, first.define({.key = "apple"}), 5);
    ok(first.inventory.trade()
           .add_instance(first.player, first.define({.key = "relic"}), {{"age", 900}})
           .commit());

    SavedVillage second;
    second.define({.key = "pear"});
    second.define({.key = "apple"});
    CHECK(second.load(first.text()) ==
          "1 of \"relic\" in bag \"player\" kept aside: the tables do not define the item\n");
    CHECK(second.slots(second.player) == "apple:5");
    REQUIRE(second.inventory.kept_aside().size() == 1);
    CHECK(second.inventory.kept_aside()[0].reason == KeptEntry::Reason::unknown_item);
    second.give(second.player, second.gold, 1);  // in the relic's slot

    CHECK(first.load(second.text()).empty());
    CHECK(first.slots(first.player) == "apple:5 gold:1 relic:1{age=900}");
    CHECK(first.inventory.kept_aside().empty());
}

TEST_CASE_FIXTURE(SavedVillage, "what no longer fits is kept aside until there is room") {
    ok(inventory.trade().add(player, ore, 50).add(player, sword).commit());
    const std::string saved = text();
    ok(inventory.trade().clear(player).commit());
    SUBCASE("slots") {
        ok(inventory.set_limits(player, {.slots = 2}));
    }
    SUBCASE("weight") {
        ok(inventory.set_limits(player, {.weight = 4}));
    }

    CHECK(load(saved) ==
          "10 of \"ore\" in bag \"player\" kept aside: they no longer fit\n"
          "1 of \"sword\" in bag \"player\" kept aside: they no longer fit\n");
    CHECK(load(text()) == Containing{"10 of \"ore\""});
    ok(inventory.set_limits(player, {}));
    inventory.restore_kept();
    CHECK(slots(player) == "ore:20 ore:20 ore:10 sword:1");
}

TEST_CASE("a stack over a lowered limit spreads out, and moves no other entry") {
    SavedVillage before;
    before.give(before.player, before.define({.key = "egg"}), 40);
    before.give(before.player, before.sword, 1);
    SavedVillage after;
    after.define({.key = "egg", .stack_limit = 16});
    CHECK(after.load(before.text()).empty());
    CHECK(after.slots(after.player) == "egg:16 sword:1 egg:16 egg:8");
}

TEST_CASE("a huge saved count opens a bounded number of stacks, and the rest is kept aside") {
    constexpr uikit::Count eggs = 1'000'000'000'000;
    SavedVillage before;
    before.give(before.player, before.define({.key = "egg"}), eggs);
    SavedVillage after;
    const auto egg = after.define({.key = "egg", .stack_limit = 16});
    CHECK(after.load(before.text()) == Containing{"kept aside"});
    CHECK(after.inventory[after.player].size() == 65'538);
    REQUIRE(after.inventory.kept_aside().size() == 1);
    CHECK(after.inventory.total(egg) + after.inventory.kept_aside()[0].count == eggs);
}

TEST_CASE_FIXTURE(SavedVillage, "a bag that is added after the load gets its contents then") {
    SavedVillage before;
    before.give(before.inventory.add_bag("chest 7"), before.bar, 3);
    CHECK(load(before.text()) == Containing{"the game has no such bag"});
    CHECK(slots(inventory.add_bag("chest 7")) == "bar:3");
    CHECK(inventory.kept_aside().empty());
}

TEST_CASE_FIXTURE(SavedVillage,
                  "a saved shop stays sold out, and one that is not saved starts over") {
    const auto define_shops = [](SavedVillage& village) {
        village.inventory.define_bag("smith", {.drops = {{village.sword, 1}}});
        village.inventory.define_bag("peddler", {.drops = {{village.ore, 2}}}, {.saved = false});
    };
    define_shops(*this);
    const std::string before_shopping = text();
    const auto smith = ok(inventory.open_bag("smith"));
    const auto peddler = ok(inventory.open_bag("peddler"));
    ok(inventory.trade().move_all(smith, player).move_all(peddler, player).commit());

    SavedVillage next;
    SUBCASE("defined before the load") {
        define_shops(next);
        next.load(text());
    }
    SUBCASE("defined after it") {
        next.load(text());
        next.load(next.text());
        define_shops(next);
    }
    CHECK(next.slots(ok(next.inventory.open_bag("smith"))).empty());
    CHECK(next.slots(ok(next.inventory.open_bag("peddler"))) == "ore:2");

    events = 0;
    load(before_shopping);
    CHECK(events == 1);
    CHECK(slots(smith) == "sword:1");
    CHECK(inventory.total(sword) == 1);
}

TEST_CASE_FIXTURE(SavedVillage,
                  "a load does not double what was moved to a bag that is not saved") {
    give(player, gold, 5);
    const std::string saved = text();
    ok(inventory.trade().move_all(player, inventory.add_bag("floor", {.saved = false})).commit());
    load(saved);
    CHECK(inventory.total(gold) == 5);
}

TEST_CASE_FIXTURE(SavedVillage, "a keyed trade does not pay again after a restart") {
    ok(inventory.trade().once("battle 9").add(player, gold, 50).commit());
    SavedVillage next;
    next.load(text());
    CHECK_FALSE(next.inventory.trade().once("battle 9").add(next.player, next.gold, 50).commit());
    CHECK(next.inventory.total(next.gold) == 50);
}

TEST_CASE_FIXTURE(SavedVillage, "a bad entry fails the load, and the bags stay as they were") {
    uikit::SaveGame other;
    auto section = inventory.save_section();
    section.write = [](uikit::SaveWriter out) {
        const auto row = out["bags"]["player"].append();
        row.append() = 0;
        row.append() = "ore";
        row.append() = -4;
    };
    other.add_section("bags", std::move(section));
    give(player, bar, 2);
    CHECK(test::refusal(save.parse(ok(other.to_bytes()))) ==
          Containing{"bags.player[0]: an entry needs"});
    CHECK(slots(player) == "bar:2");
}

TEST_CASE_FIXTURE(SavedVillage, "the sample of format 1 opens") {
    const auto pack = inventory.add_bag("pack", {.marks_new = true});
    inventory.define_bag("shop", {.drops = {{sword, 1}}});
    CHECK(load(test::read(test::source_file("tests/save/format_1.json"))) ==
          "2 of \"relic\" in bag \"pack\" kept aside: the tables do not define the item\n");
    CHECK(slots(player) == "gold:9007199254740993");
    CHECK(slots(pack) ==
          "ore:20 - sword:1{attack=-7}{bound=true}{maker=欧冶子}{speed=1.25}* ore:3*");
    CHECK(slots(ok(inventory.open_bag("shop"))).empty());
    CHECK(inventory.was_done("battle 1"));
    CHECK(text() == Containing{R"("hero":{"version":3,"data":{"level":12,"title":null}})"});
}

TEST_CASE("saving and loading take memory and space linear in the entries") {
    check_saving_is_linear(8000);
}

TEST_CASE("a bag of a million entries saves and loads" * doctest::test_suite("soak")) {
    check_saving_is_linear(1'000'000);
}
