#include <uikit/inventory/new_item_dots.hpp>

#include <tests/inventory/village.hpp>
#include <tests/support/mistakes.hpp>

using test::ok;

namespace {

struct DottedVillage : test::Village {
    uikit::BagId pack = inventory.add_bag("pack", {.marks_new = true});
    uikit::RedDots dots;
    uikit::Dot home = dots.add_collection("home");
    uikit::NewItemDots fresh{dots, "bag", inventory, pack, {.switch_bit = 3, .parent = home}};

    std::int64_t flushed(uikit::Dot dot) {
        dots.flush();
        return dots.value(dot);
    }
};

}  // namespace

TEST_CASE_FIXTURE(DottedVillage, "new items light their category, with no node for a row") {
    const auto nodes = dots.nodes().size();
    ok(inventory.trade().add(pack, sword, 500).add(pack, ore, 3).add(player, bar).commit());
    CHECK(flushed(home) == 501);
    CHECK(dots.value("bag.weapon") == 500);
    CHECK(dots.value(fresh.dot("material")) == 1);
    CHECK(dots.value(fresh.dot("no such category")) == 0);
    CHECK(dots.nodes().size() == nodes);

    inventory.mark_seen(entry(pack, 0));
    ok(inventory.trade().move(pack, player, ore, 3).commit());
    CHECK(flushed(fresh.dot()) == 499);
    CHECK(dots.audit().empty());
    dots.set_switch(3, false);
    CHECK(flushed(home) == 0);
}

TEST_CASE_FIXTURE(DottedVillage, "seeing a dot clears the marks below it") {
    ok(inventory.trade().add(pack, sword).add(pack, ore).commit());
    dots.mark_seen(fresh.dot("weapon"));
    CHECK(slots(pack) == "sword:1 ore:1*");
    dots.mark_seen(home);
    CHECK(flushed(home) == 0);
}

TEST_CASE_FIXTURE(DottedVillage,
                  "seeing the whole bag's dot is one change, whatever its categories") {
    ok(inventory.trade().add(pack, sword).add(pack, ore).add(pack, gold).commit());
    dots.set_switch(3, false);
    dots.mark_seen(home);
    CHECK(inventory[pack].new_count() == 3);
    dots.set_switch(3, true);
    events = 0;
    dots.mark_seen(home);
    CHECK(inventory[pack].new_count() == 0);
    CHECK(events == 1);
}

TEST_CASE_FIXTURE(DottedVillage, "a category that is defined later gets its dot") {
    give(pack, define({.key = "map", .category = "quest"}), 1);
    CHECK(flushed(fresh.dot("quest")) == 1);
    CHECK(dots.value(home) == 1);
}

TEST_CASE_FIXTURE(DottedVillage, "new-item dots need a bag that marks") {
    CHECK(test::mistakes_in([&] { const uikit::NewItemDots dark(dots, "p", inventory, player); }) ==
          test::Containing{"marks_new"});
    CHECK_FALSE(dots.find("p"));
}

TEST_CASE_FIXTURE(DottedVillage, "a category with the name of a module still lights its bag") {
    const auto other = dots.add_module("bag.quest");
    const auto map = define({.key = "map", .category = "quest"});
    CHECK(test::mistakes_in([&] { give(pack, map, 1); }) == test::Containing{"\"bag.quest\""});
    CHECK(flushed(fresh.dot("quest")) == 1);
    CHECK(dots.value(home) == 1);
    CHECK(dots.value(other) == 0);
    dots.mark_seen(home);
    CHECK(flushed(home) == 0);
}

TEST_CASE_FIXTURE(DottedVillage, "a mark follows its item to the category that a reload gives it") {
    give(pack, ore, 1);
    CHECK(flushed(fresh.dot("material")) == 1);
    uikit::Catalog edited;
    ok(edited.add({.key = "ore", .category = "junk"}));
    catalog = std::move(edited);
    CHECK(flushed(fresh.dot("material")) == 0);
    CHECK(dots.value(fresh.dot("junk")) == 1);
    inventory.mark_seen(pack, "junk");
    CHECK(flushed(home) == 0);
}
