#include <demo_app/game/player_stats.hpp>
#include <tests/support/checks.hpp>
#include <tests/ui/held_items.hpp>

#include <algorithm>

using test::Client;
using test::held;

TEST_CASE("the shop sells what the player can afford, and says why not the rest") {
    Client client;
    client.click("Shop");
    client.click("Iron Sword");
    client.click("Buy now");
    CHECK(held(client, "iron_sword") == 1);
    CHECK(client.badge_of("Bag") == "1");

    client.click("Chain Mail");
    CHECK(client.shows("Needs 240 Gold, has 110"));
    client.click("Buy now");
    CHECK(held(client, "gold") == 110);

    client.click("Sell");
    client.click("Rusty Sword");
    client.click("Sell now");
    CHECK(held(client, "gold") == 120);
    CHECK(client.game().stats.count("sell") == 1);
}

TEST_CASE("a full bag refuses a purchase, and keeps the gold") {
    Client client({.game = {.bag_slots = 5}});
    client.click("Shop");
    client.click("Oak Shield");
    CHECK(client.shows("No room for 1 Oak Shield"));
    CHECK_FALSE(
        client.app().context().send(demo::Buy{client.game().content->catalog.find("oak_shield")}));
    CHECK(held(client, "gold") == 200);
}

TEST_CASE("crafting uses up the ingredients, and its dot goes out") {
    Client client;
    CHECK(client.badge_of("Shop") == "2");
    client.click("Shop");
    client.click("Craft");
    client.click("Iron Bar");
    client.click("Craft now");
    CHECK(held(client, "iron_bar") == 1);
    CHECK(client.shows("Needs 3 Iron Ore, has 1"));
    CHECK(client.game().services.dots.value("shop.craft.iron_bar") == 0);
    CHECK(client.game().services.dots.value("shop.craft.oak_shield") == 1);
}

TEST_CASE("a win restocks the shop") {
    Client client;
    const demo::Buy boots{client.game().content->catalog.find("swift_boots")};
    CHECK(client.app().context().send(boots));
    CHECK_FALSE(client.app().context().send(boots));
    client.app().context().bus.publish(demo::StatAdded{"win"});
    CHECK(client.app().context().send(boots));
}

TEST_CASE("the shop lists gear once with its count, and keeps it selected while any is left") {
    Client client;
    client.click("Shop");
    CHECK(std::ranges::count(client.texts(), "Iron Sword", &test::ShownText::text) == 1);
    client.click("Iron Sword");
    client.click("Buy now");
    client.click("Buy now");
    CHECK(held(client, "iron_sword") == 2);
    CHECK_FALSE(client.shows("Iron Sword"));
}
