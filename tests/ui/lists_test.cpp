#include <demo_app/ui/theme.hpp>
#include <tests/support/checks.hpp>
#include <tests/ui/client.hpp>

#include <doctest/doctest.h>

#include <string>

namespace {

using test::Client;
using test::Containing;
using test::Key;

void open_lists_tab(Client& client, const char* tab) {
    client.set_frame_seconds(0.1);
    client.click("Lists");
    client.click(tab);
}

TEST_CASE("go to row reaches any of 10^16 rows, and explains what is no row") {
    Client client;
    open_lists_tab(client, "10^16 rows");
    client.click("Row number");
    client.type("9,007,199,254,740,993");
    client.press(Key::enter);
    client.frame(4);
    CHECK(client.shows("9,007,199,254,740,993"));
    CHECK(client.shows("9,007,199,254,740,994"));

    client.click("9,007,199,254,740,993");  // the field, which comes first
    client.type("99999999999999999999");
    client.click("Go to row");
    CHECK(client.screen() == Containing{"Type a whole number"});
    client.click("Last");
    client.click("Select all");
    CHECK(client.shows("10,000,000,000,000,000"));
    CHECK(client.shows("10,000,000,000,000,000 selected"));
}

TEST_CASE("the chat follows new messages, and history arrives without moving the reader") {
    Client client;
    open_lists_tab(client, "Chat");
    client.click("20 arrive at once");
    client.frame(3);
    client.click("#545");
    client.press(Key::home);
    REQUIRE(client.shows("Loading older messages..."));
    const float y = client.find("#501").min.y;
    client.frame(10);
    CHECK(!client.shows("Loading older messages..."));
    CHECK(client.find("#501").min.y == y);
    for (int notch = 0; notch < 3; ++notch) client.wheel(1);
    CHECK(client.screen() == Containing{"#500"});

    client.click("Say something");
    client.type("100% ##ready");
    client.press(Key::enter);
    client.frame(4);
    CHECK(client.screen() == Containing{"You #546"});
    CHECK(client.screen() == Containing{"100% ##ready"});
    CHECK(client.shows("Say something"));

    const float last = client.find("You #546").min.y;
    client.click("Clear");
    client.click("Say something");
    client.type("alone");
    client.press(Key::enter);
    client.frame(4);
    CHECK(client.find("You #1").min.y == last);
}

TEST_CASE("the team is reordered by dragging, and the tavern is pulled for new heroes") {
    Client client;
    open_lists_tab(client, "Team");
    const ImVec2 second = client.find("#2").middle;
    const ImVec2 fourth = client.find("#4").middle;
    client.move_mouse(second);
    client.mouse_down();
    client.frame(6);
    client.move_mouse(fourth);
    client.mouse_up();
    client.frame(3);
    CHECK(client.find("#2").middle.y == fourth.y);
    CHECK(client.find("#3").middle.y == second.y);

    const ImVec2 newest = client.find("#15").middle;
    client.drag(newest, {newest.x, newest.y + 250});
    client.frame(16);
    CHECK(client.find("#21").middle.y == newest.y);
}

TEST_CASE("the tree opens a vault of a million relics, under its floor's header") {
    Client client;
    open_lists_tab(client, "Tree");
    client.click("Find the lost relic");
    client.frame(8);
    CHECK(client.screen() == Containing{"1,000,600 rows, 1 selected"});
    client.click("Floor 50");
    client.frame(3);
    CHECK(client.shows("Floor 51"));
    CHECK(client.screen() == Containing{"0 selected, 1 more hidden"});
}

TEST_CASE("the warehouse is grouped by category, and searched by the initials of pinyin") {
    Client client;
    open_lists_tab(client, "Groups");
    CHECK(client.shows("Gear"));
    client.click("Search");
    client.type("tk");
    client.frame(3);
    CHECK(client.shows("Materials"));
    CHECK(!client.shows("Gear"));
}

TEST_CASE("the leaderboard asks for two more pages to show the player") {
    Client client;
    open_lists_tab(client, "Ranks");
    client.click("Find me");
    client.wait_for("You");
    CHECK(client.shows("Pages asked for: 3"));
}

TEST_CASE("the carousel turns backwards past its first card") {
    Client client;
    open_lists_tab(client, "Carousel");
    const float middle = client.find("1 / 9").min.x;
    client.click("Previous");
    client.frame(4);
    CHECK(client.find("9 / 9").min.x == middle);
}

TEST_CASE("Right turns a dragged carousel forwards") {
    Client client;
    open_lists_tab(client, "Carousel");
    const test::ShownText first = client.find("1 / 9");
    client.move_mouse(first.middle);
    client.mouse_down();
    client.move_mouse({first.middle.x - 2 * demo::ui::em(12), first.middle.y});
    client.frame(10);
    client.mouse_up();
    client.frame(10);
    REQUIRE(client.find("3 / 9").min.x == first.min.x);
    client.press(Key::right);
    client.frame(4);
    CHECK(client.find("4 / 9").min.x == first.min.x);
}

TEST_CASE("icons that their cells no longer want are dropped") {
    Client client;
    open_lists_tab(client, "Late icons");
    client.frame(13);
    CHECK(client.screen() == Containing{" 0 came too late"});
    client.hover("12");
    for (int notch = 0; notch < 2; ++notch) client.wheel(-1);
    client.click("Load again");
    client.frame(13);
    CHECK(client.screen().find(" 0 came too late") == std::string::npos);
}

TEST_CASE("the table searches 50,000 lots in any letter case") {
    Client client;
    open_lists_tab(client, "Table");
    CHECK(client.shows("50,000 lots"));
    client.click("Search");
    client.type("SWORD frozen");
    client.click("Price");
    CHECK(client.shows("Frozen sword"));
    CHECK(!client.shows("50,000 lots"));
    client.click("SWORD frozen");
    client.type("?");
    CHECK(client.shows("No lot has that name."));
}

}  // namespace
