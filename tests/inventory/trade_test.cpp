#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/mistakes.hpp>

#include <set>
#include <stdexcept>

using test::ok;
using test::Reason;
using test::refusal;
using test::refused;
using test::Village;
using uikit::unlimited;

TEST_CASE_FIXTURE(Village, "a purchase happens whole, or says which bag lacks how much of what") {
    const auto shop = inventory.add_bag("shop");
    give(shop, sword, 1);
    give(player, gold, 80);
    auto done =
        inventory.trade().move(player, shop, gold, 120).move(shop, player, sword, 1).commit();
    CHECK(refusal(done) == "needs 120 Gold, has 80");
    CHECK(done.error().bag == player);
    CHECK(done.error().item == gold);
    CHECK(done.error().missing() == 40);

    give(player, gold, 45);
    ok(inventory.trade().pay(player, shop, gold, 120).move(shop, player, sword).commit());
    CHECK(slots(player) == "gold:5 sword:1");
    CHECK(slots(shop) == "- gold:120");
}

TEST_CASE_FIXTURE(Village, "one slot trades its last bar for a sword, but not one of two") {
    const auto pouch = inventory.add_bag("pouch", {.slots = 1});
    auto forge = inventory.trade();
    SUBCASE("paying first") {
        forge.remove(pouch, bar).add(pouch, sword);
    }
    SUBCASE("paying last") {
        forge.add(pouch, sword).remove(pouch, bar);
    }

    give(pouch, bar, 2);
    events = 0;
    CHECK(refused(forge.commit()).reason == Reason::no_space);
    CHECK(refusal(forge.commit()) == "no room for 1 Sword");
    CHECK(slots(pouch) == "bar:2");
    CHECK(events == 0);

    ok(inventory.trade().remove(pouch, bar).commit());
    ok(forge.commit());
    CHECK(slots(pouch) == "sword:1");
}

TEST_CASE_FIXTURE(Village, "80 ore do not go in room for 30, but up to 80 moves 30") {
    uikit::BagOptions options;
    SUBCASE("slots") {
        options.slots = 2;
    }
    SUBCASE("weight") {
        options.weight = 4;
    }
    const auto chest = inventory.add_bag("chest", std::move(options));
    give(chest, ore, 10);
    give(player, ore, 80);
    CHECK(inventory[chest].room_for(ore) == 30);

    const auto why = refused(inventory.trade().move(player, chest, ore, 80).commit());
    CHECK(why.bag == chest);
    CHECK(why.missing() == 50);
    CHECK(ok(inventory.move_up_to(player, chest, ore, 80)) == 30);
    CHECK(inventory[player].count(ore) == 50);
    CHECK(inventory.total(ore) == 90);
    CHECK(refused(inventory.move_up_to(player, chest, ore)).reason == why.reason);
}

TEST_CASE_FIXTURE(Village, "moving up to an amount stops where the game's rule does") {
    const auto belt = inventory.add_bag(
        "belt", {.rule = [&](const uikit::Bag& bag, const uikit::ChangeSet&) -> uikit::Result<> {
            if (bag.count(ore) > 37) return uikit::Error("the belt would snap");
            return {};
        }});
    give(player, ore, 80);
    CHECK(ok(inventory.move_up_to(player, belt, ore)) == 37);
    CHECK(refusal(inventory.move_up_to(player, belt, ore)) == "the belt would snap");
}

TEST_CASE_FIXTURE(Village, "dropping 9 on 15 with a limit of 20 leaves 20 and 4") {
    ok(inventory.trade().add_stack(player, ore, 15).add_stack(player, ore, 9).commit());
    SUBCASE("drop") {
        ok(inventory.trade().place(entry(player, 1), player, 0).commit());
    }
    SUBCASE("merge") {
        ok(inventory.trade().merge(entry(player, 1), entry(player, 0)).commit());
    }
    CHECK(slots(player) == "ore:20 ore:4");
    CHECK(refusal(inventory.trade().merge(entry(player, 1), entry(player, 0)).commit()) ==
          "no room for 4 Ore");
}

TEST_CASE_FIXTURE(Village, "totals pass 32 bits, and stop at 2^63 - 1") {
    const auto bank = inventory.add_bag("bank");
    give(bank, gold, 2'147'483'647);
    give(player, gold, 10);
    CHECK(inventory.total(gold) == 2'147'483'657);
    give(bank, gold, unlimited - 2'147'483'657);
    CHECK(refused(inventory.trade().add(player, gold, 1).commit()).reason == Reason::overflow);
    ok(inventory.trade().move_all(bank, player).commit());
    CHECK(inventory[player].count(gold) == unlimited);
}

TEST_CASE_FIXTURE(Village, "zero, negative and overflowing amounts are refused") {
    const auto shop = inventory.add_bag("shop");
    give(player, gold, 10);
    const uikit::Recipe mint{.takes = {{gold, 2}}, .gives = {{ore, 1}}};
    for (const uikit::Count bad : {uikit::Count{0}, uikit::Count{-1}, -unlimited - 1}) {
        for (const auto& answer : {inventory.trade().add(player, gold, bad).commit(),
                                   inventory.trade().remove(player, gold, bad).commit(),
                                   inventory.trade().move(player, shop, gold, bad).commit(),
                                   inventory.trade().split(entry(player, 0), bad).commit(),
                                   inventory.trade().pay(player, shop, gold, -1, bad).commit(),
                                   inventory.trade().pay(player, shop, gold, 0, bad).commit(),
                                   inventory.trade().craft(player, mint, bad).commit()}) {
            CHECK(refused(answer).reason == Reason::bad_amount);
        }
        CHECK(refused(inventory.move_up_to(player, shop, gold, bad)).reason == Reason::bad_amount);
    }
    CHECK(refused(inventory.trade().pay(player, shop, gold, 4, (1LL << 62) + 1).commit()).reason ==
          Reason::overflow);
    CHECK(refused(inventory.trade().add_stack(player, ore, 21).commit()).reason ==
          Reason::bad_amount);
    CHECK(slots(player) == "gold:10");
}

TEST_CASE_FIXTURE(Village, "an absurd amount is refused without making its stacks") {
    const auto pouch = inventory.add_bag("pouch", {.slots = 3});
    const test::Allocations allocations;
    CHECK(refusal(inventory.trade().add(pouch, sword, 5'000'000).commit()) ==
          "no room for 5000000 Sword, only for 3");
    CHECK(refused(inventory.trade().add(player, sword, unlimited).commit()).available ==
          uikit::max_slots);
    CHECK(allocations.bytes() < 1'000'000);
}

TEST_CASE_FIXTURE(Village, "moves pay for each other in any order, but a recipe not for itself") {
    const auto shop = inventory.add_bag("shop");
    const auto bank = inventory.add_bag("bank");
    CHECK(refusal(
              inventory.trade().move(player, shop, gold, 6).move(shop, player, gold, 5).commit()) ==
          "needs 1 Gold, has 0");
    give(bank, gold, 5);
    ok(inventory.trade().move(bank, shop, gold, 120).move(shop, bank, gold, 115).dry_run());
    ok(inventory.trade().move(player, shop, gold, 5).move_all(bank, player).dry_run());
    ok(inventory.trade().move(player, shop, gold, 5).move(entry(bank, 0), player).dry_run());
    ok(inventory.trade().move(player, shop, gold, 5).move(bank, player, gold, 5).commit());
    CHECK(slots(shop) == "gold:5");

    const uikit::Recipe copy{.takes = {{sword, 1}}, .gives = {{sword, 2}}};
    CHECK(refusal(inventory.trade().craft(player, copy).commit()) == "needs 1 Sword, has 0");
}

TEST_CASE_FIXTURE(Village, "a shortage counts every step that takes the item") {
    give(player, ore, 3);
    const uikit::Recipe smelt{.takes = {{ore, 2}, {ore, 2}, {ore, 1}}, .gives = {{bar, 1}}};
    CHECK(refusal(inventory.trade().craft(player, smelt).commit()) == "needs 5 Ore, has 3");
}

TEST_CASE_FIXTURE(Village, "room that a later step makes in a stack counts, but not for a split") {
    const auto pouch = inventory.add_bag("pouch", {.slots = 1});
    give(pouch, ore, 20);
    ok(inventory.trade().add(pouch, ore, 4).remove(entry(pouch, 0), 5).commit());
    CHECK(slots(pouch) == "ore:19");
    CHECK_FALSE(inventory.trade().split(entry(pouch, 0), 5).commit());
}

TEST_CASE_FIXTURE(Village, "what no save could hold is refused") {
    CHECK_FALSE(
        inventory.trade()
            .add_instance(player, sword, {{"luck", std::numeric_limits<double>::quiet_NaN()}})
            .commit());
}

TEST_CASE_FIXTURE(Village, "weights add up exactly") {
    const auto pouch = inventory.add_bag("pouch", {.weight = 0.3});
    for (int piece = 0; piece < 3; ++piece) give(pouch, ore, 1);
    CHECK(inventory[pouch].weight() == 0.3);
    CHECK(refusal(inventory.trade().add(pouch, ore, 2).commit()) ==
          "too heavy: can carry 0 of 2 Ore");
}

TEST_CASE_FIXTURE(Village, "an instance keeps its id and properties through an equipment slot") {
    const auto hand = inventory.add_bag("hand", {.slots = 1, .categories = {"weapon"}});
    ok(inventory.trade().add_instance(player, sword, {{"attack", 7}}).add(player, ore, 1).commit());
    give(hand, sword, 1);
    const auto prized = entry(player, 0);

    CHECK(refusal(inventory.trade().place(entry(player, 1), hand, 0).commit()) ==
          "Ore does not go there");
    CHECK(refusal(inventory.trade().swap(entry(hand, 0), entry(player, 1)).commit()) ==
          "Ore does not go there");
    ok(inventory.trade().place(prized, hand, 0).commit());
    CHECK(slots(hand) == "sword:1{attack=7}");
    ok(inventory.trade()
           .set_properties(prized, {{"attack", 8}})
           .move(hand, player, sword)
           .commit());
    CHECK(inventory.find(prized)->bag == player);

    ok(inventory.trade().remove(player, sword).commit());
    CHECK(slots(player) == "- ore:1 sword:1{attack=8}");
}

TEST_CASE_FIXTURE(Village, "splitting, placing and tidying only rearrange") {
    ok(inventory.trade().add(player, sword).add(player, ore, 30).add(player, gold, 3).commit());
    ok(inventory.trade().add_instance(player, ore, {{"pure", true}}).commit());
    ok(inventory.trade().split(entry(player, 1), 5).place(entry(player, 2), player, 7, 4).commit());
    CHECK(slots(player) == "sword:1 ore:15 ore:6 gold:3 ore:1{pure=true} ore:5 - ore:4");
    CHECK_FALSE(inventory.trade().split(entry(player, 1), 15).commit());
    CHECK_FALSE(inventory.trade().place(entry(player, 1), player, 0, 2).commit());
    CHECK_FALSE(inventory.trade().place(entry(player, 1), player, -1).commit());

    ok(inventory.trade().tidy(player).commit());
    CHECK(slots(player) == "gold:3 ore:20 ore:10 ore:1{pure=true} sword:1");
    events = 0;
    ok(inventory.trade().tidy(player).commit());
    CHECK(events == 0);
}

TEST_CASE_FIXTURE(Village, "stale and foreign ids are refused") {
    give(player, ore, 1);
    const auto eaten = entry(player, 0);
    ok(inventory.trade().remove(eaten).commit());
    give(player, bar, 1);
    CHECK(refusal(inventory.trade().remove(eaten).commit()) == "the item is no longer there");
    CHECK(refusal(inventory.trade().add({}, ore).commit()) == "no such bag");
    uikit::Catalog other;
    CHECK(refusal(inventory.trade().add(player, ok(other.add({.key = "x"}))).commit()) ==
          "no such item");
    CHECK(slots(player) == "bar:1");
}

TEST_CASE_FIXTURE(Village, "a dry run changes nothing, and uses up no key") {
    give(player, ore, 25);
    const uikit::Entry* first = inventory[player].at(0);
    const uikit::Entry before = *first;
    events = 0;
    ok(std::as_const(inventory).trade().clear(player).add(player, bar, 900).once("gift").dry_run());
    CHECK(slots(player) == "ore:20 ore:5");
    CHECK(*first == before);
    CHECK(events == 0);
    CHECK_FALSE(inventory.was_done("gift"));
    CHECK(test::mistakes_in([&] {
              CHECK_FALSE(std::as_const(inventory).trade().clear(player).commit());
          }) == test::Containing{"only be checked"});
}

TEST_CASE_FIXTURE(Village, "a keyed trade pays once, and a refused one can be tried again") {
    const auto pouch = inventory.add_bag("pouch", {.slots = 0});
    CHECK_FALSE(inventory.trade().once("battle 1").add(pouch, gold, 5).commit());
    ok(inventory.trade().once("battle 1").add(player, gold, 5).commit());
    CHECK(refused(inventory.trade().once("battle 1").add(player, gold, 5).commit()).reason ==
          Reason::already_done);
    CHECK(inventory.total(gold) == 5);
}

TEST_CASE_FIXTURE(Village, "a rule that trades or throws leaves the bags as they were") {
    bool throws = false;
    const auto odd = inventory.add_bag(
        "odd", {.rule = [&](const uikit::Bag&, const uikit::ChangeSet&) -> uikit::Result<> {
            if (throws) throw std::runtime_error("rule");
            CHECK_FALSE(inventory.trade().add(player, gold).commit());
            return uikit::Error("no");
        }});
    give(player, ore, 5);
    const auto trade = inventory.trade().move(player, odd, ore, 2);
    CHECK(test::mistakes_in([&] { CHECK_FALSE(trade.commit()); }) == test::Containing{"only read"});
    throws = true;
    CHECK_THROWS(static_cast<void>(trade.commit()));
    give(player, ore, 1);
    CHECK(slots(player) == "ore:6");
    CHECK(slots(odd).empty());
}

TEST_CASE_FIXTURE(Village, "a warm trade allocates nothing") {
    const auto shop = inventory.add_bag("shop", {.slots = 9, .weight = 99, .marks_new = true});
    give(player, ore, 50);
    const auto there_and_back = [&] {
        return inventory.trade().move(player, shop, ore, 30).add(player, gold, 5).commit() &&
               !inventory.trade().remove(player, gold, 6).dry_run() &&
               inventory.trade().move_all(shop, player).remove(player, gold, 5).commit();
    };
    for (int round = 0; round < 3; ++round) REQUIRE(there_and_back());
    const test::Allocations allocations;
    bool all_done = true;
    for (int round = 0; round < 100; ++round) all_done = all_done && there_and_back();
    CHECK(allocations.count() == 0);
    CHECK(all_done);
}

TEST_CASE_FIXTURE(Village,
                  "among many stacks, the smallest is drawn on and the fullest topped up") {
    uikit::Random random(11);
    std::multiset<uikit::Count> counts;
    for (int round = 0; round < 3000; ++round) {
        const auto kind = counts.empty() ? 2 : random.below(round < 1000 ? 4 : 2);
        const auto partial_end = counts.lower_bound(20);
        uikit::Count count = 0;
        if (kind == 0) {
            ok(inventory.trade().remove(player, ore, *counts.begin()).commit());
            counts.erase(counts.begin());
        } else if (kind == 1) {
            give(player, ore, 1);
            count = 1 + (partial_end == counts.begin()
                             ? 0
                             : counts.extract(std::prev(partial_end)).value());
        } else {
            count = random.between(1, 20);
            ok(inventory.trade().add_stack(player, ore, count).commit());
        }
        if (count > 0) counts.insert(count);
        std::multiset<uikit::Count> held;
        for (const uikit::Entry& stack : inventory[player]) held.insert(stack.count);
        REQUIRE(held == counts);
    }
}
