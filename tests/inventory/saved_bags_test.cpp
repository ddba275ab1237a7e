#include <tests/inventory/saved_village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/inventory/server_bag.hpp>

using test::Containing;
using test::ok;
using test::SavedVillage;
using uikit::KeptEntry;

namespace {

/// The bytes allocated, and those of the file, in saving and loading a bag of `entries`.
std::pair<double, double> cost_of_saving(uikit::Count entries) {
    SavedVillage village;
    SavedVillage next;
    village.give(village.player, village.ore, entries * 20);
    const test::TempFolder folder;
    const test::Allocations allocations;
    REQUIRE(village.save.write(folder.path("save.json")));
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

TEST_CASE_FIXTURE(SavedVillage,
                  "an unsaved bag saves the player's own sword, and not one like it") {
    const auto ground = inventory.add_bag("ground", {.saved = false});
    give(ground, sword, 1);
    ok(inventory.trade().add_instance(player, sword, {{"attack", 9}}).commit());
    ok(inventory.trade().move_all(player, ground).commit());
    ok(inventory.trade().set_properties(entry(ground, 1), {{"attack", 10}}).commit());
    ok(inventory.trade().remove(ground, sword).commit());
    give(ground, sword, 1);
    load(text());
    CHECK(slots(ground) == "- sword:1{attack=10}");
}

TEST_CASE_FIXTURE(SavedVillage, "a reward that is claimed onto a cursor is saved with its key") {
    const auto cursor = inventory.add_bag("cursor", {.saved = false});
    ok(inventory.trade().once("quest").add(cursor, gold, 60).commit());
    load(text());
    CHECK(slots(cursor) == "gold:60");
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
    ok(inventory.trade().remove(player, ore, 20).commit());
    inventory.restore_kept();
    CHECK(inventory.total(ore) == 30);
    ok(inventory.set_limits(player, {}));
    CHECK(inventory.total(sword) == 1);
    CHECK(inventory.kept_aside().empty());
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

TEST_CASE_FIXTURE(SavedVillage, "what the player has on an unsaved cursor outlasts a save") {
    const auto cursor = inventory.add_bag("cursor", {.saved = false});
    give(player, gold, 100);
    give(cursor, ore, 3);  // the game's, not the player's
    ok(inventory.trade().move(player, cursor, gold, 60).commit());

    SavedVillage next;
    const auto next_cursor = next.inventory.add_bag("cursor", {.saved = false});
    CHECK(next.load(text()) == Containing{"60 of \"gold\" in bag \"cursor\" came back"});
    next.load(next.text());
    CHECK(next.slots(next.player) == "gold:40");
    CHECK(next.slots(next_cursor) == "- gold:60");

    ok(next.inventory.trade().move_all(next_cursor, next.player).commit());
    next.give(next_cursor, next.gold, 7);
    CHECK(next.load(next.text()) == Containing{"7 of \"gold\" in bag \"cursor\" were not saved"});
    CHECK(next.inventory.total(next.gold) == 100);
}

TEST_CASE_FIXTURE(SavedVillage,
                  "what is bought onto an unsaved bag is saved, but not a shop's till") {
    inventory.define_bag("stall", {.drops = {{sword, 2}}}, {.saved = false});
    const auto stall = ok(inventory.open_bag("stall"));
    const auto cursor = inventory.add_bag("cursor", {.saved = false});
    const auto anvil = inventory.add_bag("anvil", {.saved = false});
    give(player, gold, 100);
    ok(inventory.trade().pay(player, stall, gold, 30).move(stall, cursor, sword).commit());
    ok(inventory.trade().move_all(cursor, anvil).commit());
    load(text());
    CHECK(slots(anvil) == "sword:1");
    CHECK(slots(cursor).empty());
    CHECK(slots(stall) == "sword:1 sword:1");
    CHECK(inventory.total(gold) == 70);
}

TEST_CASE_FIXTURE(SavedVillage, "a new game or another account has nothing of the last one") {
    const auto set_up = [](SavedVillage& village) {
        village.inventory.define_bag("shop", {.drops = {{village.gold, 1, 1'000'000}}});
        ok(village.inventory.open_bag("shop"));
        village.inventory.add_bag("cursor", {.saved = false});
        return uikit::ServerBag(village.inventory,
                                village.inventory.add_bag("gems", {.marks_new = true}));
    };
    using Message = std::vector<uikit::ServerEntry>;
    SavedVillage fresh;
    const auto fresh_link = set_up(fresh);
    auto link = set_up(*this);
    ok(inventory.restore(
        {.seed = 99,
         .once_keys = {"first login"},
         .bags = {"shop", "old chest"},
         .entries = {{"player", "relic", 1}, {"old chest", "ore", 2}, {"gems", "bar", 3}}}));
    give(player, gold, 500);
    ok(inventory.trade().move(player, inventory.find_bag("cursor"), gold, 60).commit());
    ok(link.apply_snapshot(900, Message{{1, "ore", 5}, {2, "dlc_hat", 1}}));
    ok(link.apply_delta(901, Message{{1, "ore", 6}}));

    SUBCASE("a reset") {
        save.reset();
    }
    SUBCASE("a save without the section") {
        load(ok(uikit::SaveGame().to_bytes()));
    }
    SUBCASE("another account's save") {
        load(fresh.text());
    }
    SUBCASE("without a SaveGame") {
        ok(inventory.restore({}));
    }
    CHECK(text() == fresh.text());
    for (const auto item : catalog.items())
        CHECK(inventory.total(item) == fresh.inventory.total(item));
    CHECK(link.unknown_items().empty());
    CHECK_FALSE(link.number());
    ok(link.apply_snapshot(1, Message{{1, "ore", 9}}));
    CHECK(slots(inventory.find_bag("gems")) == "ore:9");
}

TEST_CASE_FIXTURE(SavedVillage, "a snapshot with a bad entry is refused whole") {
    give(player, ore, 1);
    const auto restored =
        inventory.restore({.entries = {{"player", "bar", 1}, {"player", "ore", -1}}});
    REQUIRE_FALSE(restored);
    CHECK(restored.error().code() == uikit::ErrorCode::bad_data);
    CHECK(slots(player) == "ore:1");
}

TEST_CASE_FIXTURE(SavedVillage,
                  "a rule that saves or loads gets an error, and no half-done trade") {
    const std::string before = text();
    const auto odd = inventory.add_bag("odd", {.rule = [&](auto&, auto&) -> uikit::Result<> {
                                           CHECK_FALSE(save.to_bytes());
                                           CHECK_FALSE(save.parse(before));
                                           return {};
                                       }});
    CHECK(test::mistakes_in([&] { give(odd, ore, 1); }) == Containing{"rule must only read"});
    CHECK(slots(odd) == "ore:1");
}

TEST_CASE_FIXTURE(SavedVillage, "names that are not UTF-8 are saved like any other") {
    const std::string latin = "caf\xE9";
    const auto bag = inventory.add_bag(latin);
    const auto item = define({.key = latin});
    ok(inventory.trade().once(latin).add_instance(bag, item, {{latin, latin}}).commit());
    const std::string saved = text();
    save.reset();
    CHECK(load(saved).empty());
    CHECK(slots(bag) == latin + ":1{" + latin + '=' + latin + '}');
    CHECK(inventory.was_done(latin));
}

TEST_CASE_FIXTURE(SavedVillage, "a listener that saves on every change is harmless in a load") {
    std::string autosave;
    const auto saving = inventory.subscribe([&] {
        if (const auto bytes = save.to_bytes()) autosave = *bytes;
    });
    give(player, gold, 5);
    const std::string five_gold = autosave;
    save.reset();
    CHECK(autosave == five_gold);
    load(five_gold);
    give(player, gold, 1);
    SavedVillage next;
    next.load(autosave);
    CHECK(next.slots(next.player) == "gold:6");
}

TEST_CASE_FIXTURE(SavedVillage, "listeners hear of a load once every section has loaded") {
    std::string log;
    const auto apply = [&] { log += "quests see " + std::to_string(inventory.total(gold)) + ", "; };
    save.add_section("quests", {.write = [](uikit::SaveWriter) {},
                                .read = [&](uikit::SaveReader) { return apply; }});
    give(player, gold, 5);
    const std::string saved = text();
    const auto listening = inventory.subscribe([&] { log += "heard; "; });
    save.reset();
    load(saved);
    CHECK(log == "quests see 0, heard; quests see 5, heard; ");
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
    CHECK(inventory[pack].at(2)->is_unique);
    CHECK(inventory.was_done("battle 1"));
    CHECK(text() == Containing{R"("hero":{"version":3,"data":{"level":12,"title":null}})"});
}

TEST_CASE_FIXTURE(SavedVillage, "the sample of the section's version 2 opens") {
    const auto pack = inventory.add_bag("pack", {.marks_new = true});
    const std::string sample = test::read(test::source_file("tests/inventory/bags_version_2.json"));
    CHECK(load(sample).empty());
    CHECK(text() == sample);
    CHECK(slots(player) == "ore:20{bound=true} ore:3 sword:1");
    CHECK(inventory[player].at(2)->is_unique);

    uikit::ServerBag link(inventory, pack, "ada");
    const std::vector<uikit::ServerEntry> online{{1, "ore", 5},
                                                 {2, "bar", 2, {}, {{"until", 1.5}}}};
    ok(link.apply_snapshot(1, online));
    CHECK(slots(pack) == "ore:5 bar:2{until=1.5}*");
}

TEST_CASE("chests that are added after a load each look only at their own entries") {
    const auto cost_of_adding = [](int chests) {
        SavedVillage game;
        uikit::InventorySnapshot saved;
        for (int chest = 0; chest < chests; ++chest) {
            saved.entries.push_back({std::to_string(chest), "ore", 1});
        }
        ok(game.inventory.restore(saved));
        const test::Allocations allocations;
        for (int chest = 0; chest < chests; ++chest) game.inventory.add_bag(std::to_string(chest));
        CHECK(game.inventory.total(game.ore) == chests);
        return allocations.bytes();
    };
    CHECK(cost_of_adding(1600) < 12 * cost_of_adding(200));
}

TEST_CASE("saving and loading take memory and space linear in the entries") {
    check_saving_is_linear(8000);
}

TEST_CASE("a bag of a million entries saves and loads" * doctest::test_suite("soak")) {
    check_saving_is_linear(1'000'000);
}
