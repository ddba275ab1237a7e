#include <demo_app/game/rewards.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/held_items.hpp>

namespace {

/// A new player's bag holds a rusty sword, 4 ore, 8 wood, 5 herbs and a tonic.
struct AtTheBag {
    explicit AtTheBag(demo::AppOptions options = {}) : client(std::move(options)) {
        client.click("Bag");
        client.frame(2);
        const float em = ImGui::GetFontSize();
        const test::ShownText title = client.find("The squad wears");
        first_slot = {title.min.x + 1.5F * em, title.middle.y + 2.8F * em};
    }

    ImVec2 cell(std::string_view name) { return client.find(name).middle; }

    /// A huge bag's jobs and views go on over frames.
    void finish_work() {
        do {
            client.frame(2);
        } while (client.game().bag_jobs.busy() || client.app().shell().animating());
    }

    void find_the_needle(const char* entries) {
        client.click("Add a million");
        finish_work();
        CHECK(client.shows(entries));
        client.click("Search");
        client.type("dawn");
        finish_work();
        CHECK(client.shows("1 shown"));
        client.click("Dawn Blade");
        CHECK(client.shows("Legendary"));
        client.click("Equip");
        CHECK(client.shows("Attack +45%"));
        CHECK(client.shows("0 shown"));
    }

    test::Client client;

    ImVec2 first_slot;
};

}  // namespace

TEST_CASE_FIXTURE(AtTheBag, "loot lights the bag and its tab, until the pointer passes over it") {
    const uikit::ItemId chest = client.game().content->catalog.find("supply_chest");
    client.app().context().bus.publish(demo::BattleWon{1, {{chest, 1}}});
    client.frame(2);
    CHECK(client.badge_of("Bag") == "1");
    CHECK(client.badge_of("Treasure") == "1");
    client.click("Treasure");
    CHECK(client.shows("1 shown"));
    const ImVec2 loot = cell("Supply Chest");
    client.move_mouse(loot);
    client.frame(2);
    CHECK(client.shows("Open it for materials."));
    CHECK(client.badge_of("Bag").empty());

    client.double_click(loot);
    client.wait_for("Found: ");
    CHECK(test::held(client, "gold") > 200);
}

TEST_CASE_FIXTURE(AtTheBag, "gear is worn by a drag to its slot, and nothing else is") {
    client.drag(cell("Iron Ore"), first_slot);
    client.wait_for("That does not go in this slot");
    client.drag(cell("Rusty Sword"), first_slot);
    CHECK(client.shows("Attack +5%"));
    CHECK(client.game().stats.count("equip") == 1);

    client.click(first_slot);
    client.click("Take off");
    CHECK(client.game().equipment.bonus() == demo::Bonus{});
    CHECK(test::held(client, "rusty_sword") == 1);
}

TEST_CASE_FIXTURE(AtTheBag, "items are drunk, split, tidied and sold from the bag") {
    client.double_click(cell("Health Tonic"));
    CHECK(client.game().equipment.bonus().health == 20);

    client.click(cell("Wood"), ImGuiMouseButton_Right);
    client.click("Split");
    CHECK(client.shows("5 shown"));
    client.click("Tidy");
    CHECK(client.shows("4 shown"));

    client.click("Unsorted");
    client.click("By count");
    CHECK(cell("Wood").x < cell("Herb").x);
    CHECK(cell("Herb").x < cell("Rusty Sword").x);
    client.click("Wood", ImGuiMouseButton_Right);
    client.click("Sell 8 for 8 gold");
    CHECK(test::held(client, "wood") == 0);
    CHECK(test::held(client, "gold") == 208);
}

TEST_CASE("an item is found among as many as the bag takes, in frames that allocate nothing") {
    AtTheBag bag({.game = {.bag_slots = 20'000}});
    bag.find_the_needle("20,000 shown");
    bag.client.frame(5);
    const test::Allocations allocations;
    bag.client.frame(3);
    CHECK(allocations.count() == 0);
}

TEST_CASE("an item is found among a million" * doctest::test_suite("soak")) {
    AtTheBag bag;
    bag.find_the_needle("1,000,005 shown");
    bag.client.click("Remove the million");
    bag.finish_work();
    CHECK(test::held(bag.client, "wood") == 8);
    CHECK(bag.client.shows("Add a million"));
}

TEST_CASE("removing the million takes only what adding it gave, even in a later run") {
    const test::TempFolder folder;
    const demo::AppOptions options{.game = {.bag_slots = 300}, .save = folder.path("save.json")};
    {
        AtTheBag bag(options);
        const demo::ScreenContext context = bag.client.app().context();
        const uikit::Catalog& catalog = context.game.content->catalog;
        context.bus.publish(demo::BattleWon{1, {{catalog.find("dawn_blade"), 1}}});
        REQUIRE(context.send(demo::RemoveMillion{}));
        CHECK(test::held(bag.client, "wood") == 8);

        bag.client.click("Add a million");
        bag.client.wait_for("300 shown");
        REQUIRE(test::held(bag.client, "dawn_blade") == 2);
        const uikit::Bag& items = context.game.bags.inventory()[context.game.bags.bag()];
        const auto entry_of = [&](std::string_view key) {
            for (const uikit::Entry& entry : items) {
                if (entry.item == catalog.find(key)) return entry.id;
            }
            return uikit::EntryId{};
        };
        REQUIRE(context.send(demo::Sell{entry_of("wood"), 5}));
        REQUIRE(context.send(demo::Equip{entry_of("dawn_blade")}));
        context.bus.publish(demo::BattleWon{2, {{catalog.find("iron_ore"), 1}}});
        test::ok(bag.client.app().close());
    }
    AtTheBag bag(options);
    bag.client.click("Remove the million");
    CHECK(test::held(bag.client, "wood") == 8);
    CHECK(test::held(bag.client, "iron_ore") == 5);
    CHECK(test::held(bag.client, "dawn_blade") == 1);
    CHECK(bag.client.shows("6 shown"));
    CHECK(bag.client.shows("Add a million"));
}

TEST_CASE_FIXTURE(AtTheBag, "the bag shows its capacity, and loot can fill it") {
    CHECK(client.shows("5 of 24 slots"));
    const uikit::ItemId sword = client.game().content->catalog.find("iron_sword");
    client.app().context().bus.publish(demo::BattleWon{1, {{sword, 20}}});
    client.frame(2);
    CHECK(client.shows("Full: 24 of 24 slots"));
    CHECK(test::held(client, "iron_sword") == 19);
}

TEST_CASE("the bag widens for the million, and a save that needs the room keeps it") {
    const test::TempFolder folder;
    const demo::AppOptions options{.save = folder.path("save.json")};
    {
        AtTheBag bag(options);
        bag.client.app().context().send(demo::AddMillion{95});
        bag.client.wait_for("100 of 124 slots");
        test::ok(bag.client.app().close());
    }
    AtTheBag bag(options);
    CHECK(bag.client.shows("100 of 124 slots"));
    bag.client.click("Remove the million");
    bag.client.wait_for("5 of 24 slots");
}

TEST_CASE_FIXTURE(AtTheBag, "Ctrl+A selects everything that is shown, to sell at once") {
    client.click("Materials");
    client.click("Wood");
    client.press(test::Key::ctrl, test::Key::a);
    client.click("Sell the selection");
    client.frame(2);
    CHECK(client.shows("You get 26 gold, and cannot buy them back."));
    client.click("Sell them");
    client.wait_for("2 of 24 slots");
    CHECK(test::held(client, "gold") == 226);
}

TEST_CASE("thousands of stacks are sold in steps, for the price that was shown") {
    AtTheBag bag({.game = {.bag_slots = 1'500}});
    bag.client.click("Add a million");
    bag.client.wait_for("Full: 1,500");
    bag.client.click("Select many");
    bag.client.click("Select all");
    bag.client.click("Sell the selection");
    bag.client.frame(2);
    std::string offer = bag.client.find("You get ").text;
    std::erase_if(offer, [](char c) { return c < '0' || c > '9'; });
    bag.client.click("Sell them");
    bag.client.wait_for("Stacks sold: 1500, for " + offer + " gold");
    CHECK(test::held(bag.client, "gold") == 200 + std::stoll(offer));
    CHECK(bag.client.screen() == test::Containing{"0 of 24 slots"});
}
