#include <tests/save/hero.hpp>
#include <tests/support/checks.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>

namespace {

/// A game with every section that the kit has, in which account A has played and saved.
struct AccountA {
    AccountA() {
        save.add_section("bags", inventory.save_section());
        save.add_section("switches", dots.save_section());
        save.add_section("seen", seen.save_section());
        save.add_section("rows", rows.save_section());
        never_played = test::ok(save.to_bytes());

        test::ok(inventory.trade().add(purse, gold, 100).once("daily gift").commit());
        dots.set(mail, 3);
        dots.set_switch(5, false);
        rows.light(42);
        dots.flush();
        dots.mark_seen(intro);
        dots.flush();
        test::ok(save.write(path_a));
    }

    void switch_to(const std::string& path) {
        save.reset();
        dots.reset();
        test::ok(save.load(path));
        dots.flush();
    }

    test::TempFolder folder;
    std::string path_a = folder.path("a.json");
    uikit::Catalog catalog;
    uikit::ItemId gold = *catalog.add({.key = "gold"});
    uikit::Inventory inventory{catalog};
    uikit::BagId purse = inventory.add_bag("purse");
    uikit::RedDots dots;
    uikit::Dot mail = dots.add_module("mail");
    uikit::SeenMarks seen{dots};
    uikit::Dot intro = seen.add_once("intro");
    uikit::RowDots rows{dots, "rows"};
    uikit::SaveGame save;
    std::string never_played;
};

}  // namespace

TEST_CASE_FIXTURE(AccountA, "an account with no save starts with nothing of the last one") {
    REQUIRE(dots.value(mail) == 3);
    REQUIRE(dots.value(intro) == 0);

    switch_to(folder.path("b.json"));
    CHECK(inventory.total(gold) == 0);
    CHECK_FALSE(inventory.was_done("daily gift"));
    CHECK(dots.value(mail) == 0);
    CHECK(dots.value(intro) == 1);
    CHECK(dots.value(rows.dot()) == 0);
    CHECK(test::ok(save.to_bytes()) == never_played);

    switch_to(path_a);
    CHECK(inventory.total(gold) == 100);
    CHECK(inventory.was_done("daily gift"));
    CHECK(dots.value(intro) == 0);
    CHECK(rows.value(42) == 1);
}

TEST_CASE_FIXTURE(AccountA, "saving on every change of the bags survives a load and a reset") {
    const std::string saved = test::read(path_a);
    test::ok(inventory.trade().add(purse, gold, 1).commit());
    int refused = 0;
    const uikit::Subscription autosave =
        inventory.subscribe([&] { refused += save.write(path_a) ? 0 : 1; });
    test::ok(save.load(path_a));
    save.reset();
    CHECK(refused == 2);
    CHECK(test::read(path_a) == saved);

    test::ok(save.load(path_a));
    test::ok(inventory.trade().add(purse, gold, 5).commit());
    CHECK(test::read(path_a) == test::Containing{R"("gold",105)"});
}
