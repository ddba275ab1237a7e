#include <demo_app/inspect/viewer.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/sim_bridge/inspector/camp.hpp>
#include <tests/support/files.hpp>
#include <tests/support/shell.hpp>

using test::Containing;

namespace {

/// Two peers that record into a folder.
struct TwoPeers {
    [[nodiscard]] camp::Game start(const char* file) const {
        return {.recording = test::ok(camp::Recording::start(folder.path(file), {.name = "camp"}))};
    }
    [[nodiscard]] test::Finished inspect(const std::string& arguments) const {
        // Mesa leaks as it unloads.
        return test::run_in(folder,
                            "env -u DISPLAY -u WAYLAND_DISPLAY ASAN_OPTIONS=detect_leaks=0 " +
                                test::program("uikit-inspect") + arguments);
    }

    test::TempFolder folder;
    camp::Game host = start("host.replay");
    camp::Game guest = start("guest.replay");
};

}  // namespace

TEST_CASE_FIXTURE(TwoPeers, "the viewer follows a growing file until the playhead is moved") {
    host.play_until(20);
    demo::Viewer viewer = test::ok(demo::Viewer::open({.paths = {folder.path("host.replay")}}));
    test::Ui ui(
        [&] {
            viewer.update(0.1);
            viewer.draw();
        },
        {.size = {1200, 700}});
    const auto grow_to = [&](sim_bridge::Tick tick) {
        host.play_until(tick);
        ui.frame(2);
        return ui.screen();
    };
    CHECK(grow_to(30) == Containing{"Tick 30 / 30"});
    ui.press(test::Key::left);
    CHECK(grow_to(50) == Containing{"Tick 29 / 50"});
    ui.click("Follow");
    CHECK(grow_to(70) == Containing{"Tick 70 / 70"});

    ui.click("Shaman 20");
    test::ok(host.recording.finish());
    host = start("host.replay");
    CHECK(grow_to(5) == Containing{"Tick 5 / 5"});
    CHECK(ui.shows("3 of 3"));
}

TEST_CASE_FIXTURE(TwoPeers, "the viewer stops where two growing files first differ") {
    host.play_until(20);
    guest.play_until(10);
    demo::Viewer viewer = test::ok(
        demo::Viewer::open({.paths = {folder.path("host.replay"), folder.path("guest.replay")}}));
    test::Ui ui(
        [&] {
            viewer.update(0.1);
            viewer.draw();
        },
        {.size = {1200, 700}});
    CHECK(ui.screen() == Containing{"equal at all 11 shared ticks"});
    CHECK_FALSE(ui.shows("the runs differ in"));
    for (const sim_bridge::Tick tick : {80, 90}) {
        host.play_until(tick);
        guest.play_until(tick, 80);
        ui.frame(25);
        CHECK(ui.screen() == Containing{"Tick 80 / " + std::to_string(tick)});
    }
    CHECK(ui.screen() == Containing{"units[Shaman 20].health: 70 vs 69"});
}

TEST_CASE_FIXTURE(TwoPeers,
                  "uikit-inspect names a desync's system, entity and field, and draws it") {
    host.play_until(100);
    guest.play_until(100, 80);
    const test::Finished run =
        inspect("host.replay guest.replay --headless --screenshot desync.png");
    REQUIRE_MESSAGE(run.status == 0, run.err);
    CHECK(run.out == Containing{"at tick 80, in the system \"combat\""});
    CHECK(run.out == Containing{"units[Shaman 20].health: 70 vs 69"});
    CHECK(test::read(folder.path("desync.png")).size() > 50'000);  // a blank one is far smaller

    CHECK(inspect("host.replay --tick 3 --select '萨满 30'").out ==
          Containing{"showing tick 3: units[萨满 30] = {id: 30, kind: 萨满, side: Horde"});
}

TEST_CASE_FIXTURE(TwoPeers, "uikit-inspect exits with 1 on bad data, and with 2 on bad usage") {
    host.play_until(10);
    folder.write("notes.txt", "not a recording");
    for (const auto& [arguments, cause] : {std::pair{"missing.replay", "missing.replay"},
                                           {"host.replay notes.txt", "notes.txt"},
                                           {"host.replay --tick 11", "the ticks are 0 to 10"},
                                           {"host.replay --select 'Shamen 20'", "\"Shaman 20\""}}) {
        const test::Finished refused = inspect(arguments + std::string(" --headless"));
        CHECK(refused.status == 1);
        CHECK(refused.err == Containing{cause});
        CHECK(refused.out.empty());
    }
    for (const char* arguments :
         {"", "a b c", "host.replay --tick soon", "host.replay --tick -1"}) {
        CHECK(inspect(arguments).status == 2);
    }
    CHECK(inspect("--version").out == Containing{"uikit-inspect "});
    CHECK(inspect("--help").out == Containing{"--screenshot"});
}
