#include <tests/inventory/village.hpp>

namespace overflow_test {

using test::ok;

struct WithMail : test::Village {
    uikit::BagId pack = inventory.add_bag("pack", {.slots = 2, .marks_new = true});
    uikit::BagId mail = inventory.add_bag("mail");
};

TEST_CASE_FIXTURE(WithMail, "what does not fit goes to the mail, and the result says how much") {
    give(pack, ore, 15);
    const auto loot = inventory.trade()
                          .once("battle 1")
                          .add(pack, ore, 30)
                          .add_instance(pack, sword, {{"attack", 3}})
                          .overflow(pack, mail);
    events = 0;
    const std::vector<uikit::ItemChange> expected{
        {pack, ore, 25}, {mail, ore, 5}, {mail, sword, 1}};
    CHECK(loot.dry_run().arrivals == expected);
    const auto paid = loot.commit();
    CHECK(paid.arrivals == expected);
    CHECK(paid.arrived(mail) == 6);
    CHECK(paid.arrived(pack, sword) == 0);
    CHECK(events == 1);
    CHECK(slots(pack) == "ore:20* ore:20*");
    CHECK(slots(mail) == "ore:5 sword:1{attack=3}");
    CHECK(inventory[mail].at(1)->is_unique);
}

TEST_CASE_FIXTURE(WithMail, "weight and category overflow too, along a chain of bags") {
    const auto mule = inventory.add_bag("mule", {.weight = 2.5, .categories = {"material"}});
    ok(inventory.trade()
           .overflow(mule, pack)
           .overflow(pack, mail)
           .add(mule, bar, 5)
           .add(mule, sword, 2)
           .add(mule, ore, 4)
           .commit());
    CHECK(slots(mule) == "bar:2 ore:4");
    CHECK(slots(pack) == "bar:3* sword:1*");
    CHECK(slots(mail) == "sword:1");
}

TEST_CASE_FIXTURE(WithMail, "room that a later step makes is used before the mail") {
    give(pack, bar, 20);
    ok(inventory.trade().add(pack, sword, 2).remove(pack, bar, 10).overflow(pack, mail).commit());
    CHECK(slots(pack) == "bar:10* sword:1*");
    CHECK(slots(mail) == "sword:1");
}

TEST_CASE_FIXTURE(WithMail, "an entry that overflows whole keeps its id") {
    give(player, sword, 3);
    const auto last = entry(player, 2);
    ok(inventory.trade().move_all(player, pack).overflow(pack, mail).commit());
    CHECK(entry(mail, 0) == last);
}

TEST_CASE_FIXTURE(WithMail, "claiming mail as far as it fits leaves the rest in their slots") {
    give(pack, ore, 15);
    ok(inventory.trade().add(mail, sword, 2).add(mail, ore, 9).commit());
    const auto claimed = inventory.trade().move_all(mail, pack).overflow(pack, mail).commit();
    CHECK(claimed.arrived(pack) == 6);
    CHECK(slots(mail) == "- sword:1 ore:4");
}

TEST_CASE_FIXTURE(WithMail, "a trade is refused whole when the last bag is full too") {
    ok(inventory.set_limits(mail, {.slots = 1}));
    auto loot = inventory.trade().add(pack, ore, 70).add(pack, sword).overflow(pack, mail);
    const auto why = test::refused(loot.commit());
    CHECK(why.bag == mail);
    CHECK(why.message() == test::Containing{"no room for 30 Ore, only for 20"});
    CHECK(why.causes().size() == 2);
    CHECK_FALSE(loot.overflow(mail, pack).commit());
    CHECK(test::refused(inventory.trade().add(pack, ore).overflow(pack, {}).commit()).reason ==
          test::Reason::unknown_bag);
    CHECK(inventory.total(ore) == 0);
}

TEST_CASE_FIXTURE(WithMail, "what would overflow still pays for a later step") {
    give(pack, ore, 40);
    auto smithing = inventory.trade()
                        .add(pack, bar, 1, {{"bound", true}})
                        .craft(pack, {{{ore, 6}}, {{bar, 3}}})
                        .overflow(pack, mail);
    const uikit::StackChoice unbound{.filter = [](auto& stack) { return !stack.properties; }};
    CHECK(test::refused(uikit::Trade(smithing).remove(pack, bar, 4, unbound).dry_run()).missing() ==
          1);
    ok(smithing.craft(pack, {{{bar, 2}}, {{sword}}}, 1, unbound).commit());
    CHECK(inventory[pack].count(ore) == 34);
    CHECK(slots(mail) == "bar:1{bound=true} bar:1 sword:1");
}

TEST_CASE_FIXTURE(WithMail, "a step that takes everything also takes what would overflow") {
    ok(inventory.trade().add(pack, ore, 50).move_all(pack, player).overflow(pack, mail).commit());
    CHECK(inventory[player].count(ore) == 50);
}

}  // namespace overflow_test
