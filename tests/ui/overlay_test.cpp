#include <demo_app/game/requests.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/ui/client.hpp>
#include <uikit/task/wait.hpp>

using test::Client;
using test::Containing;

TEST_CASE("F1 opens and closes the overlay, which explains a menu's dot") {
    Client client;
    CHECK_FALSE(client.shows("Red dots"));
    client.press_f1();
    client.click("home");
    CHECK(client.screen() == Containing{"home > mail > "});
    client.click("Audit");
    CHECK(client.screen() == Containing{"no fault"});
    client.press_f1();
    CHECK_FALSE(client.shows("Red dots"));
}

TEST_CASE("the overlay shows the client's commands, events, tasks and log") {
    Client client;
    const demo::ScreenContext context = client.app().context();
    CHECK_FALSE(context.send(demo::OpenScreen{"attic"}));
    uikit::TaskScope scope(context.tasks, "test");
    scope.start("nap", uikit::delay(60));
    scope.start("doomed", []() -> uikit::Task<uikit::Result<>> { co_return uikit::Error("oops"); });
    client.press_f1();
    CHECK(client.screen() == Containing{"failed: oops"});

    client.click("Commands");
    CHECK(client.shows("OpenScreen"));
    client.click("Events");
    CHECK(client.shows("demo::Toast"));
    client.click("Tasks");
    CHECK(client.shows("nap"));
    client.click("Console");
    CHECK(client.screen() == Containing{R"({"refused":"there is no screen)"});
    CHECK(client.screen() == Containing{R"({"cause":"oops")"});
}

TEST_CASE("the overlay counts a frame's allocations, and leaves out its own") {
    static const test::Allocations since_start;
    Client client({.count_allocations = [] { return since_start.count(); }});
    client.press_f1();
    client.click("home");
    client.frame(30);
    CHECK(client.screen() == Containing{"Allocations: 0, worst"});

    uikit::TaskScope scope(client.app().context().tasks, "test");
    std::string wasted;
    scope.start("waste", uikit::until([&] { return (wasted = std::string(100, 'x')).empty(); }));
    client.frame(100);
    CHECK(client.screen() == Containing{"Allocations: 1, worst"});
}
