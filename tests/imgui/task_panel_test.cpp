#include <uikit/imgui/task_panel.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/checks.hpp>
#include <uikit/task/when.hpp>

TEST_CASE("the task panel lists live tasks and their waits, and cancels the one that is asked") {
    uikit::Scheduler scheduler;
    uikit::TaskScope scope(scheduler, "bag##1");
    const auto icons = scope.start("icons 100%s", uikit::until([] { return false; }));
    const auto tables =
        scope.start("tables", when_all(uikit::report_progress(0.25F), uikit::delay(2)));
    scheduler.advance(0.5);

    uikit::imgui::TaskPanel panel;
    test::Ui ui([&] { panel.draw(scheduler); });
    for (const char* shown : {"icons 100%s", "bag##1", "a condition",
                              "all of (1.50 s of game time)", "25%", "0.5 s", "2 live"}) {
        CHECK(ui.screen() == test::Containing{shown});
    }
    ui.click("Search");
    ui.type("game time");
    ui.click("Cancel");
    CHECK(scope.running(icons));
    CHECK_FALSE(scope.running(tables));
}
