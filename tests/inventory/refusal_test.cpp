#include <tests/inventory/village.hpp>

#include <cmath>

namespace refusal_test {

using test::ok;
using test::Reason;
using test::refusal;
using test::refused;
using test::Village;

TEST_CASE_FIXTURE(Village, "a refusal lists every shortage, in the order of the steps") {
    const auto purse = inventory.add_bag("purse");
    ok(inventory.trade().add(player, ore, 3).add(player, sword).add(purse, gold, 10).commit());
    const uikit::Recipe recipe{.takes = {{bar, 2}, {sword, 1}, {ore, 2}, {ore, 3}}};
    const auto why =
        refused(inventory.trade().craft(player, recipe).remove(purse, gold, 50).commit());
    CHECK(why.message() == "needs 2 Bar, has 0\nneeds 5 Ore, has 3\nneeds 50 Gold, has 10");
    CHECK(why.item == bar);
    REQUIRE(why.causes().size() == 3);
    CHECK(why.causes()[1].missing() == 2);
    CHECK(why.causes()[2].bag == purse);
    CHECK(why.causes()[2].message() == "needs 50 Gold, has 10");
    CHECK(slots(player) == "ore:3 sword:1");
}

TEST_CASE_FIXTURE(Village, "a refusal also lists all that would not fit, each with its reason") {
    const auto pouch = inventory.add_bag("pouch", {.slots = 0});
    const auto mule = inventory.add_bag("mule", {.weight = 1, .categories = {"material"}});
    const auto why = refused(inventory.trade()
                                 .add(pouch, ore)
                                 .add(pouch, bar)
                                 .add(mule, gold)
                                 .add(mule, bar, 2)
                                 .remove(player, gold)
                                 .commit());
    std::vector<Reason> reasons;
    for (const uikit::Refusal& cause : why.causes()) reasons.push_back(cause.reason);
    CHECK(reasons == std::vector{Reason::not_enough, Reason::no_space, Reason::no_space,
                                 Reason::wrong_category, Reason::too_heavy});
}

TEST_CASE_FIXTURE(Village, "a bag is not blamed for what another failed to hand it") {
    const auto broker = inventory.add_bag("broker");
    give(player, gold, 3);
    const auto why =
        refused(inventory.trade().move(player, broker, gold, 10).remove(broker, gold, 10).commit());
    CHECK(why.causes().size() == 1);
    CHECK(why.bag == player);
}

TEST_CASE_FIXTURE(Village,
                  "every bag's rule is heard, but only about a trade with no other fault") {
    const auto guarded = [&](const char* name) {
        return inventory.add_bag(
            name, {.rule = [name](auto&, auto&) -> uikit::Result<> { return uikit::Error(name); }});
    };
    auto trade = inventory.trade();
    trade.add(guarded("sealed"), ore).add(guarded("cursed"), ore);
    CHECK(refusal(trade.commit()) == "sealed\ncursed");
    CHECK(refusal(trade.remove(player, bar).commit()) == "needs 1 Bar, has 0");
}

TEST_CASE_FIXTURE(Village, "each cause has a reason of its own") {
    ok(inventory.trade().add(player, ore).add(player, bar).add(player, sword, 2).commit());
    const auto sold = std::vector{entry(player, 2), entry(player, 3)};
    ok(inventory.trade().remove(player, sword, 2).commit());
    const auto reason = [](const uikit::Trade& trade) { return refused(trade.commit()).reason; };
    CHECK(reason(inventory.trade().clear({})) == Reason::unknown_bag);
    CHECK(reason(inventory.trade().add(player, uikit::ItemId{})) == Reason::unknown_item);
    CHECK(reason(inventory.trade().place(entry(player, 0), player, -1)) == Reason::no_such_slot);
    CHECK(reason(inventory.trade().merge(entry(player, 0), entry(player, 1))) ==
          Reason::cannot_stack);
    CHECK(reason(inventory.trade().add(player, ore, 1, {{"x", std::nan("")}})) ==
          Reason::bad_property);
    CHECK(refused(inventory.remove_bag(player)).reason == Reason::bag_not_empty);
    CHECK(refused(inventory.set_limits(player, {.slots = -1})).reason == Reason::bad_limits);

    const auto gone = refused(inventory.trade().remove(sold[0]).remove(sold[1]).commit());
    CHECK(gone.reason == Reason::entry_gone);
    CHECK(gone.causes().back().entry == sold[1]);
    CHECK(gone.message() == "the item is no longer there");
}

}  // namespace refusal_test
