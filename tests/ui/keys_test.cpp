#include <demo_app/game/requests.hpp>
#include <tests/support/checks.hpp>
#include <tests/ui/held_items.hpp>
#include <tests/ui/no_mouse.hpp>
#include <uikit/core/random.hpp>

#include <SDL.h>

#include <array>
#include <set>
#include <string>

using test::Containing;
using test::Key;
using test::NoMouse;

TEST_CASE_FIXTURE(NoMouse,
                  "with no mouse, a dot explains itself, leads to its cause and goes out") {
    choose_device();
    CHECK(press({enter}) == Containing{"Open the roster"});
    CHECK(press({enter}) == Containing{"Home"});
    CHECK(client.screen() == Containing{"home > free item = 1"});
    CHECK(press({right, right, right, enter}) == Containing{"Free item"});
    CHECK(client.badge_of("Free item") == "Mail");

    CHECK(press({right, right, enter}) == Containing{"Ascend"});
    CHECK(client.screen() == Containing{".ascend = 1"});
    press({enter});
    CHECK(client.screen().find(".ascend = 1") == std::string::npos);
    CHECK(press({escape}) == "Dots");
}

TEST_CASE_FIXTURE(NoMouse,
                  "with no mouse, the one legendary item of a huge bag is found and worn") {
    choose_device();
    press({right, enter});
    client.wait_for("2,000 shown");
    CHECK(press({up, up, right}) == "Unsorted");
    CHECK(press({enter, down, down, enter}) == "By rarity");
    CHECK(press({down, down}) == Containing{"Dawn Blade"});
    press({enter});
    CHECK(client.shows("Attack +45%"));
}

TEST_CASE_FIXTURE(NoMouse, "a gamepad types a search on a keyboard that opens for it alone") {
    open("bag");
    CHECK(press({up, up}) == "Search");
    press({enter});
    CHECK_FALSE(client.shows("q"));
    press({escape});

    pad = true;
    press({enter});
    REQUIRE(client.shows("q"));
    press({right, enter, left, left, left, left, left, enter, enter});  // "woo"
    CHECK(client.shows("Wood"));
    CHECK_FALSE(client.shows("Iron Ore"));

    SUBCASE("the last key keeps it, and the pad moves the focus again") {
        press({enter, up, up, enter, right, enter});  // a third "o", erased
        CHECK(client.focused() == "woo");
        CHECK(press({right}) == "Unsorted");
    }
    SUBCASE("the cancel button takes it back, and stays on the screen") {
        CHECK(press({escape}) == "Search");
        CHECK(client.shows("Iron Ore"));
    }
    CHECK_FALSE(client.shows("q"));
}

TEST_CASE_FIXTURE(NoMouse, "with no mouse, a battle is scrubbed and forked") {
    choose_device();
    CHECK(press({right, right, enter}) == "|<");
    client.frame(30);
    CHECK(press({right, right, enter}) == "Play");
    const auto tick = [&] { return client.game().arena.match()->timeline.tick(); };
    const sim_bridge::Tick paused_at = tick();
    REQUIRE(paused_at > 5);
    CHECK(press({left, enter, enter}) == "Back");
    CHECK(tick() == paused_at - 2);
    // Past the world, to the ruler.
    press({down, down, down, left, left, left, right});
    CHECK(tick() == paused_at - 4);
    CHECK(client.screen().find(" 0 list rows drawn") == std::string::npos);

    CHECK(press({up, up, right}) == "Entities");
    CHECK(press({right, right, right, right, right, right, right, enter}) == "What if");
    CHECK(press({down}) == "Fork here");
    press({enter});
    CHECK(client.screen() == Containing{"from tick " + std::to_string(tick())});
    CHECK(press({right, right}) == "Run");
    press({enter});
    client.wait_for("at tick");
}

TEST_CASE_FIXTURE(NoMouse, "one press equips, one takes off, and the focus clears a new mark") {
    choose_device();
    const uikit::ItemId ruby = client.game().content->catalog.find("ruby");
    client.app().context().bus.publish(demo::BattleWon{1, {{ruby, 1}}});
    open("bag");
    CHECK(client.badge_of("Bag") == "1");
    press({enter});
    CHECK(client.shows("Attack +5%"));
    press({right, right, right, right});
    CHECK(client.shows("A jeweller would know what to do."));
    CHECK(client.badge_of("Bag").empty());

    press({right, up});
    CHECK(client.shows("Take off"));
    press({enter});
    CHECK(test::held(client, "rusty_sword") == 1);
}

TEST_CASE_FIXTURE(NoMouse, "Escape puts a carried stack back before it leaves the bag") {
    choose_device();
    open("bag");
    CHECK(press({Key::space, right, escape}) == Containing{"Iron Ore"});
    CHECK(press({escape}) == "Bag");
}

TEST_CASE_FIXTURE(NoMouse, "with no mouse, stacks are selected and sold, after a question") {
    choose_device();
    open("bag");
    CHECK(press({up, enter}) == "Select many");
    press({down, enter, right, right, enter});
    CHECK(client.shows("2 selected"));
    CHECK(press({right, right, right, enter}) == "Cancel");
    CHECK(press({escape}) == "Sell the selection");
    CHECK(test::held(client, "wood") == 8);
    press({enter, right, enter});
    CHECK(test::held(client, "wood") == 0);
    CHECK(test::held(client, "rusty_sword") == 0);
    CHECK(test::held(client, "iron_ore") == 4);
    CHECK(test::held(client, "gold") == 218);
}

TEST_CASE_FIXTURE(NoMouse, "two presses buy, and a few claim a gift or a reward") {
    choose_device();
    open("shop");
    CHECK(press({enter, enter}) == "Buy now");
    CHECK(test::held(client, "iron_sword") == 1);

    CHECK(press({escape, down, down, enter, down, enter}) == "Claim");
    press({enter});
    CHECK(test::held(client, "leather_vest") == 1);
    CHECK(client.focused() != "");

    client.app().context().bus.publish(demo::BattleWon{1, {}});
    press({escape, up, enter, enter});
    CHECK(test::held(client, "iron_ore") == 13);
}

TEST_CASE_FIXTURE(NoMouse, "with no mouse, a hero moves up the team") {
    choose_device();
    open("lists", "team");
    const float first = client.find("#1").middle.y;
    press({down});
    if (client.focused() == "Refresh") press({left});
    press({down, down, right, enter});
    client.frame(30);
    CHECK(client.find("#2").middle.y == first);
}

TEST_CASE_FIXTURE(NoMouse, "Enter or Escape answers an error, and the focus goes back") {
    choose_device();
    open("settings");
    const std::string before = client.focused();
    for (const Key key : {enter, escape}) {
        client.app().context().bus.publish(demo::Alert{"Oh dear", "It broke.", true});
        client.frame(6);
        CHECK(client.focused() == "Continue");
        CHECK(press({key}) == before);
        CHECK_FALSE(client.shows("Oh dear"));
    }
}

TEST_CASE_FIXTURE(NoMouse, "arrows never lose the focus on any screen, and Escape finds the menu") {
    choose_device();
    uikit::Random random(pad ? 1 : 2);
    REQUIRE(client.app().context().send(demo::StartBattle{}));
    const auto wander = [&](const demo::ScreenInfo& screen, const std::string& section) {
        CAPTURE(screen.name);
        CAPTURE(section);
        open(screen.name, section);
        std::set<std::string> visited{client.focused()};
        for (int step = 0; step < 12; ++step) {
            const Key key = std::array{left, right, right, up, down, down}.at(random.next() % 6);
            visited.insert(press({key}));
        }
        CHECK_FALSE(visited.contains(""));
        CHECK(visited.size() > 1);
        CHECK(press({escape}) == Containing{screen.title});
    };
    for (const demo::ScreenInfo& screen : demo::all_screens()) wander(screen, {});
    for (const char* page :
         {"chat", "tree", "groups", "leaderboard", "carousel", "icons", "team"}) {
        wander(*demo::find_screen("lists"), page);
    }
}

TEST_CASE_FIXTURE(NoMouse, "taps that all come between two frames each count, in their order") {
    for (const SDL_Scancode code : {SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE, SDL_SCANCODE_DOWN,
                                    SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN, SDL_SCANCODE_RETURN}) {
        for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{};
            event.type = type;
            event.key.windowID = client.app().window().id();
            event.key.keysym = {code, SDL_GetKeyFromScancode(code), 0, 0};
            SDL_PushEvent(&event);
        }
    }
    client.frame(30);
    CHECK(client.shows("Attack +5%"));
}
