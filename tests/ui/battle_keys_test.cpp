#include <tests/support/checks.hpp>
#include <tests/ui/no_mouse.hpp>

using test::Key;
using test::NoMouse;

TEST_CASE_FIXTURE(NoMouse, "with no mouse, a battle is started, paused, ordered and fought again") {
    namespace battle = sim_bridge::battle;
    choose_device();
    open("battle");
    REQUIRE(press({Key::enter}) == "Start");
    const demo::Match& match = *client.game().arena.match();
    const auto units_that = [&](const auto& holds) {
        int count = 0;
        match.sim().each_unit([&](const battle::UnitView& unit) { count += holds(unit) ? 1 : 0; });
        return count;
    };
    const auto step = [&] { client.app().context().send(demo::StepBattle{}); };
    CHECK(press({Key::enter}) == "Pause");
    CHECK(press({Key::enter}) == "Play");

    // A skill offers its targets in a menu, which Escape closes.
    REQUIRE(press({Key::up, Key::up}) == "Shield Bash 1");
    CHECK(press({Key::enter}) == test::Containing{"Raider"});
    CHECK(press({Key::escape}) == "Shield Bash 1");
    CHECK_FALSE(client.shows("Choose a target."));
    press({Key::enter, Key::down, Key::enter});
    step();
    CHECK(units_that([](const auto& unit) { return unit.order == battle::Verb::cast; }) == 1);

    for (int presses = 0; presses < 12 && client.focused() != "Totals"; ++presses) {
        press({Key::right});
    }
    REQUIRE(press({Key::down}) == "Orders");
    REQUIRE(press({Key::enter}) == "Attack…");
    press({Key::enter, Key::enter});
    step();
    CHECK(units_that([](const auto& unit) { return unit.order == battle::Verb::attack; }) == 10);

    while (!match.timeline.at_end()) step();
    client.frame(5);
    CHECK(client.focused() == "Fight again");
    CHECK(press({Key::enter}) == "Start");
}

TEST_CASE_FIXTURE(NoMouse, "Space does one thing, also after the mouse has moved off the focus") {
    open("battle");
    REQUIRE(press({Key::enter}) == "Start");
    client.move_mouse({600, 5});
    client.hold(Key::space);
    client.type(" ");
    client.hold(Key::space, false);
    client.frame(5);
    CHECK(client.game().arena.running());
}

TEST_CASE_FIXTURE(NoMouse,
                  "a held button keeps the client awake, so that it repeats at full speed") {
    CHECK_FALSE(client.app().window().poll().any);
    client.hold(Key::pad_right);
    client.frame(5);
    CHECK(client.app().window().poll().any);
    client.hold(Key::pad_right, false);
    client.frame(5);
    CHECK_FALSE(client.app().window().poll().any);
}
