#include <uikit/imgui/event_panel.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <uikit/events/event_bus.hpp>

namespace panel_events {
struct Healed {};
struct Looted {};
}  // namespace panel_events

namespace {

std::string row_of(test::Ui& ui, std::string_view type) {
    const float line = ui.find(type).min.y;
    std::string row;
    for (const test::ShownText& shown : ui.texts()) {
        if (shown.min.y == line) row += shown.text + ' ';
    }
    return row;
}

}  // namespace

TEST_CASE("the event panel shows each type's listeners and events per frame") {
    using namespace panel_events;
    uikit::EventBus bus;
    uikit::Subscriptions listeners;
    listeners += bus.subscribe<Healed>([] {});
    listeners += bus.subscribe<Healed>("tank", [] {});
    listeners += bus.subscribe<Looted>([] {});
    const auto heal = [&](int times) {
        for (int i = 0; i < times; ++i) bus.publish(Healed{});
    };
    heal(100);

    uikit::imgui::EventPanel panel;
    test::Ui ui([&] { panel.draw(bus); });
    heal(7);
    ui.frame();
    heal(3);
    ui.frame();
    CHECK(row_of(ui, "panel_events::Healed") == "panel_events::Healed 2 3 7 110 ");

    ui.click("Search");
    ui.type("loot");
    CHECK(ui.shows("panel_events::Looted"));
    CHECK_FALSE(ui.shows("panel_events::Healed"));

    const test::Allocations allocations;
    ui.frame();
    CHECK(allocations.count() == 0);
}

TEST_CASE("an event panel that is given another bus counts that one afresh") {
    using panel_events::Healed;
    uikit::EventBus busy;
    uikit::EventBus quiet;
    const auto first = busy.subscribe<Healed>([] {});
    const auto second = quiet.subscribe<Healed>([] {});
    const uikit::EventBus* shown = &busy;
    uikit::imgui::EventPanel panel;
    test::Ui ui([&] { panel.draw(*shown); });
    for (int i = 0; i < 7; ++i) busy.publish(Healed{});
    ui.frame();

    quiet.publish(Healed{});
    shown = &quiet;
    ui.frame();
    CHECK(row_of(ui, "panel_events::Healed") == "panel_events::Healed 1 0 0 1 ");
}
