// Stacks with properties, and steps that choose among them.

#include <tests/inventory/saved_village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/mistakes.hpp>

#include <stdexcept>

namespace stacks_test {

using test::ok;
using test::refusal;
using test::SavedVillage;
using test::Village;
using uikit::Entry;

static_assert(sizeof(Entry) <= 48, "a bag may hold millions");

namespace {

const uikit::SharedProperties bound{{"bound", true}};

bool is_bound(const Entry& stack) {
    return stack.properties->boolean("bound");
}

std::int64_t expiry(const Entry& stack) {
    return stack.properties->integer("expires", INT64_MAX);
}

const uikit::StackChoice thrifty{.less = [](const Entry& a, const Entry& b) {
    return std::pair(expiry(a), !is_bound(a)) < std::pair(expiry(b), !is_bound(b));
}};

}  // namespace

TEST_CASE_FIXTURE(Village, "equal stacks merge and share their properties, and others do not") {
    ok(inventory.trade().add(player, ore, 15, {{"bound", true}}).add(player, ore, 3).commit());
    ok(inventory.trade().add(player, ore, 8, {{"bound", true}}).add(player, ore, 1, {}).commit());
    CHECK(slots(player) == "ore:20{bound=true} ore:4 ore:3{bound=true}");
    CHECK(&*inventory[player].at(0)->properties == &*inventory[player].at(2)->properties);
    CHECK(inventory[player].count(ore) == 27);
    CHECK(inventory[player].count(ore, is_bound) == 23);

    CHECK(test::refused(inventory.trade().merge(entry(player, 1), entry(player, 2)).commit())
              .reason == test::Reason::cannot_stack);
    ok(inventory.trade().place(entry(player, 1), player, 2).split(entry(player, 0), 5).commit());
    CHECK(slots(player) == "ore:15{bound=true} ore:3{bound=true} ore:4 ore:5{bound=true}");
    ok(inventory.trade().tidy(player).commit());
    CHECK(slots(player) == "ore:4 ore:20{bound=true} ore:3{bound=true}");
}

TEST_CASE_FIXTURE(SavedVillage, "an instance never merges, even with its equal or after a load") {
    ok(inventory.trade().add_instance(player, ore, bound).add_instance(player, ore, {}).commit());
    ok(inventory.trade().add(player, ore, 2, bound).add(player, ore).commit());
    load(text());
    ok(inventory.trade().add(player, ore, 2, bound).tidy(player).commit());
    CHECK(slots(player) == "ore:1 ore:4{bound=true} ore:1 ore:1{bound=true}");
}

TEST_CASE_FIXTURE(Village, "a full bag has room only in the stacks that are equal") {
    const auto pouch = inventory.add_bag("pouch", {.slots = 1});
    ok(inventory.trade().add(pouch, ore, 12, bound).add(player, ore, 30, bound).commit());
    CHECK(inventory[pouch].room_for(ore) == 0);
    CHECK(inventory[pouch].room_for(ore, bound) == 8);
    CHECK(refusal(inventory.trade().add(pouch, ore).commit()) == "no room for 1 Ore");
    CHECK(ok(inventory.move_up_to(player, pouch, ore)) == 8);
}

TEST_CASE_FIXTURE(Village,
                  "a whole stack takes new properties, and then merges with its new like") {
    give(player, ore, 5);
    const auto stack = entry(player, 0);
    ok(inventory.trade().set_properties(stack, bound).add(player, ore, 2, bound).commit());
    CHECK(slots(player) == "ore:7{bound=true}");
    ok(inventory.trade().set_properties(stack, {}).add(player, ore).commit());
    CHECK(slots(player) == "ore:8");
    CHECK(entry(player, 0) == stack);
}

TEST_CASE_FIXTURE(Village, "a step spends what expires soonest, and bound before unbound") {
    const auto shop = inventory.add_bag("shop");
    ok(inventory.trade()
           .add(player, ore, 5)
           .add(player, ore, 5, bound)
           .add(player, ore, 2, {{"expires", 900}})
           .add(player, ore, 2, {{"expires", 30}})
           .commit());
    SUBCASE("removed") {
        ok(inventory.trade().remove(player, ore, 6, thrifty).commit());
    }
    SUBCASE("crafted") {
        ok(inventory.trade().craft(player, {.takes = {{ore, 3}}}, 2, thrifty).commit());
    }
    SUBCASE("paid") {
        ok(inventory.trade().pay(player, shop, ore, 3, 2, thrifty).commit());
        CHECK(slots(shop) == "ore:2{expires=30} ore:2{expires=900} ore:2{bound=true}");
    }
    CHECK(slots(player) == "ore:5 ore:3{bound=true}");
}

TEST_CASE_FIXTURE(Village, "a filter keeps bound items out of a sale, and counts only the others") {
    const auto shop = inventory.add_bag("shop");
    const uikit::StackChoice tradable{
        .filter = [](const Entry& stack) { return !is_bound(stack); }};
    ok(inventory.trade().add(player, ore, 9, bound).add(player, ore, 2).commit());
    CHECK(refusal(inventory.trade().move(player, shop, ore, 3, tradable).commit()) ==
          "needs 3 Ore, has 2");
    ok(inventory.trade().move_all(player, shop, tradable).commit());
    CHECK(slots(player) == "ore:9{bound=true}");
}

TEST_CASE_FIXTURE(Village, "one step removes all that has expired, even if that is nothing") {
    ok(inventory.trade()
           .add(player, ore, 25, {{"expires", 10}})
           .add(player, bar, 1, {{"expires", 11}})
           .add_instance(player, sword, {{"expires", 3}})
           .add(player, gold)
           .commit());
    const auto sweep = inventory.trade().clear(
        player, {.filter = [](const Entry& stack) { return expiry(stack) <= 10; }});
    events = 0;
    ok(sweep.commit());
    ok(sweep.commit());
    CHECK(slots(player) == "- - bar:1{expires=11} - gold:1");
    CHECK(events == 1);
}

TEST_CASE_FIXTURE(Village, "recipes and loot take and give properties") {
    const uikit::Recipe recipe{.takes = {{ore, 2}, {ore, 1, {{"event", "moon"}}}},
                               .gives = {{bar, 2, bound}}};
    give(player, ore, 2);
    const auto why = test::refused(inventory.trade().craft(player, recipe).commit());
    CHECK(why.message() == "needs 1 Ore, has 0");
    CHECK(why.properties->text("event") == "moon");

    uikit::Random random;
    const uikit::LootTable loot{
        .drops = {{.item = ore, .properties = {{"event", "moon"}, {"expires", 9}}}}};
    ok(inventory.trade().add(player, loot.roll(random)).craft(player, recipe, 1, thrifty).commit());
    CHECK(slots(player) == "bar:2{bound=true}");
}

TEST_CASE_FIXTURE(Village, "a choice that trades or throws leaves the bags as they were") {
    give(player, ore, 30);
    const auto meddling = [&](const Entry&) { return !inventory.trade().clear(player).commit(); };
    CHECK(test::mistakes_in([&] {
              ok(inventory.trade().remove(player, ore, 1, {.filter = meddling}).dry_run());
          }) == test::Containing{"must only read"});
    const auto throwing = [](const Entry&, const Entry&) -> bool { throw std::runtime_error("x"); };
    CHECK_THROWS(
        ok(inventory.trade().add(player, bar).remove(player, ore, 1, {.less = throwing}).commit()));
    CHECK(slots(player) == "ore:20 ore:10");
}

TEST_CASE_FIXTURE(Village, "thousands of expiry times cost an order one pass, and no allocation") {
    constexpr int times = 3000;
    auto filling = inventory.trade();
    for (int time = 0; time < times; ++time)
        filling.add(player, ore, 2, {{"expires", time * 7 % times}});
    ok(filling.commit());

    int comparisons = 0;
    const auto spend = inventory.trade().remove(player, ore, 3, {.less = [&](auto& a, auto& b) {
                                                    ++comparisons;
                                                    return expiry(a) < expiry(b);
                                                }});
    ok(spend.commit());
    CHECK(comparisons < 6 * times);
    CHECK(inventory[player].count(ore, [](const Entry& stack) { return expiry(stack) < 2; }) == 1);

    const uikit::SharedProperties late{{"expires", times - 1}};
    ok(inventory.trade().add(player, ore, 1, late).commit());
    const test::Allocations allocations;
    const bool added = static_cast<bool>(inventory.trade().add(player, ore, 1, late).commit());
    CHECK(allocations.count() == 0);
    CHECK(added);
    CHECK(inventory[player].size() == times - 1);
}

TEST_CASE_FIXTURE(Village, "a huge weight that comes and goes leaves the small ones exact") {
    const auto star = define({.key = "star", .weight = 1e9});
    give(player, ore, 3);
    give(player, star, uikit::unlimited);
    CHECK(inventory[player].weight() > 9e27);
    ok(inventory.trade().remove(player, star, uikit::unlimited).commit());
    CHECK(inventory[player].weight() == 0.3);
}

TEST_CASE_FIXTURE(Village, "free slots and the last entry are found across pages of slots") {
    give(player, sword, 9000);
    ok(inventory.trade().remove(entry(player, 8200)).remove(entry(player, 4096)).commit());
    ok(inventory.trade().add(player, ore).add(player, bar).add(player, gold).commit());
    CHECK(inventory[player].find(ore)->slot == 4096);
    CHECK(inventory[player].find(bar)->slot == 8200);
    ok(inventory.trade().remove(player, sword, 8998).remove(player, gold).commit());
    CHECK(inventory[player].extent() == 8201);
    std::vector<uikit::Slot> visited;
    for (const Entry& stack : inventory[player]) visited.push_back(stack.slot);
    CHECK(visited == std::vector<uikit::Slot>{4096, 8200});
}

TEST_CASE_FIXTURE(Village, "stacks keep their order on both sides of 2^32") {
    constexpr uikit::Count half = uikit::Count{1} << 32;
    const auto dust = define({.key = "dust", .stack_limit = 3 * half});
    std::vector<uikit::Count> counts{3 * half};
    for (uikit::Count step = 1; step <= 100; ++step) {
        counts.insert(counts.end(), {step, half + 50 - step, 3 * half - step});
    }
    uikit::Trade trade = inventory.trade();
    for (const uikit::Count count : counts) trade.add_stack(player, dust, count);
    ok(trade.add(player, dust, 1).commit());
    CHECK(inventory[player].at(3)->count == 3 * half);

    counts[3] += 1;
    std::ranges::sort(counts);
    for (const uikit::Count count : counts) {
        REQUIRE(inventory[player].find(dust)->count == count);
        ok(inventory.trade().remove(player, dust, count).commit());
    }
    CHECK(inventory[player].size() == 0);
}

TEST_CASE_FIXTURE(Village, "an ingredient leaves the stack that a more exacting one needs") {
    const uikit::SharedProperties fine{{"bound", true}, {"grade", 1}};
    ok(inventory.trade()
           .add(player, bar, 1, fine)
           .add(player, bar, 1, {{"bound", true}, {"grade", 2}})
           .commit());
    ok(inventory.trade()
           .craft(player, {{{bar, 1, {{"bound", true}}}, {bar, 1, fine}}, {{sword}}})
           .commit());
    CHECK(slots(player) == "sword:1");
}

}  // namespace stacks_test
