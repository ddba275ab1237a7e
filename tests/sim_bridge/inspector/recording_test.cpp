#include <tests/sim_bridge/inspector/bench.hpp>
#include <tests/sim_bridge/inspector/camp.hpp>
#include <tests/support/mistakes.hpp>

#include <algorithm>

using sim_bridge::AnyTimeline;
using sim_bridge::Inspector;
using test::Containing;

namespace {

AnyTimeline timeline_of(camp::Game& game) {
    return AnyTimeline::without_sim(
        test::ok(sim_bridge::Replay::parse(test::ok(game.recording.to_bytes()))));
}

AnyTimeline recorded_camp(sim_bridge::Tick slip_at = -1) {
    camp::Game game;
    game.play_until(200, slip_at);
    return timeline_of(game);
}

struct CampBench : test::InspectorBench<AnyTimeline> {
    explicit CampBench(void (Inspector::*panel)(), AnyTimeline given = recorded_camp())
        : InspectorBench(panel, std::move(given)) {}

    void seek(sim_bridge::Tick tick) {
        timeline.seek(tick);
        settle();
    }
    /// The last run that is exactly `text`.
    test::ShownText last(std::string_view text) {
        const auto& texts = ui.texts();
        const auto found =
            std::find_if(texts.rbegin(), texts.rend(), [&](auto& one) { return one.text == text; });
        return found != texts.rend() ? *found : ui.find(text);
    }
};

}  // namespace

TEST_CASE("a recording has every panel but What if") {
    CampBench bench(&Inspector::draw);
    for (const char* tab : {"Events", "Plots", "Breakpoints", "Diff", "Entities"})
        bench.ui.click(tab);
    CHECK(bench.ui.shows("萨满 30"));
    CHECK_FALSE(bench.ui.shows("What if"));
}

TEST_CASE("the table is searched by name, and its references are links") {
    CampBench bench(&Inspector::draw_entities);
    bench.retype("Search, or", "shaman");
    bench.settle();
    CHECK(bench.ui.shows("2 of 3"));  // the shaman, and who aims at it
    CHECK(bench.ui.find("Shaman 20").min.y < bench.ui.find("萨满 30").min.y);
    bench.ui.click("Goblin 10");
    CHECK(bench.inspector.selection() == "units[0]");

    bench.retype("shaman", "side == tribe");
    bench.settle();
    CHECK(bench.ui.shows("1 of 3"));
    bench.retype("side == tribe", "side == trbe");
    CHECK(bench.ui.screen() == Containing{"did you mean \"Tribe\""});
}

TEST_CASE("the selection stays with its entity when the rows move, and names the dead") {
    CampBench bench(&Inspector::draw_fields);
    bench.inspector.select("units[shaman 20]");
    CHECK(bench.inspector.selection() == "units[1]");
    bench.seek(100);
    CHECK(bench.inspector.selection() == "units[0]");
    bench.ui.click("health");
    bench.ui.click("Last change");
    bench.settle();
    CHECK(bench.ui.screen() == Containing{"Tick 45: from 100 to 70"});

    bench.ui.click("Goblin 10");
    CHECK(bench.ui.screen() == Containing{"does not exist"});
    bench.seek(0);
    CHECK(bench.ui.shows("Horde"));
    bench.ui.click({8, 8});
    CHECK(bench.ui.shows("Tribe"));
}

TEST_CASE("a name that was never shown is found once its entity has gone") {
    AnyTimeline timeline = recorded_camp();
    timeline.seek(200);
    CampBench bench(&Inspector::draw_entities, std::move(timeline));
    CHECK(bench.ui.shows("Goblin 10"));
}

TEST_CASE("changes and diffs name an entity that died long before them") {
    camp::Game game{.turns_at = 150};
    game.play_until(200);
    AnyTimeline timeline = timeline_of(game);
    timeline.seek(160);
    const auto open = [&](void (Inspector::*panel)()) {
        return CampBench(panel, std::move(timeline));
    };
    SUBCASE("a breakpoint") {
        CampBench bench = open(&Inspector::draw_timeline);
        bench.timeline.seek(149);
        test::ok(bench.inspector.break_when("units[*].target changes"));
        bench.timeline.step();
        bench.ui.frame();
        CHECK(bench.ui.screen() == Containing{"went from Goblin 10 to 萨满 30"});
    }
    SUBCASE("the last change") {
        CampBench bench = open(&Inspector::draw_fields);
        bench.inspector.select("units[Shaman 20]");
        bench.ui.frame();
        bench.ui.click("target");
        bench.ui.click("Last change");
        bench.settle();
        CHECK(bench.ui.screen() == Containing{"Tick 150: from Goblin 10 to 萨满 30"});
    }
    SUBCASE("two ticks") {
        CampBench bench = open(&Inspector::draw_diff);
        bench.retype("0", "100");
        bench.ui.click(bench.last("Now").middle);
        bench.ui.click("Compare ticks");
        CHECK(bench.ui.shows("Tick 100"));
        CHECK(bench.ui.shows("Goblin 10"));
    }
    SUBCASE("two runs") {
        CampBench bench = open(&Inspector::draw_diff);
        bench.inspector.compare_with(recorded_camp());
        bench.settle();
        CHECK(bench.ui.shows("Goblin 10"));
    }
}

TEST_CASE("a game shares the selection by its own ids, wherever the row is") {
    CampBench bench(&Inspector::draw_entities);
    CHECK_FALSE(bench.inspector.selected_entity("units"));
    bench.ui.click("Goblin 10");
    bench.seek(100);
    CHECK(bench.inspector.selected_entity("units") == 10U);
    CHECK_FALSE(bench.inspector.selected_entity("curses"));

    bench.inspector.select_entity("units", 30);
    CHECK(bench.inspector.selection() == "units[1]");
    CHECK(test::mistakes_in([&] { bench.inspector.select_entity("unit", 20); }) ==
          Containing{"\"unit\""});
    CHECK(bench.inspector.selected_entity("units") == 30U);
}

TEST_CASE("the log names the dead, and a picked line stays where it is") {
    CampBench bench(&Inspector::draw_events);
    bench.settle();
    CHECK(bench.ui.screen() == Containing{": stepped in a trap"});
    const test::ShownText archer = bench.last("Goblin 10");
    CHECK(archer.min.y == bench.ui.find("Struck").min.y);

    bench.ui.click("Struck");
    CHECK(bench.timeline.tick() == 45);
    CHECK(bench.inspector.selection() == "units[0]");
    CHECK(bench.ui.find("Struck").min.y == archer.min.y);
    bench.ui.click("Only the selection");
    CHECK_FALSE(bench.ui.shows("Fell"));
    bench.retype("Search", "trap");
    CHECK_FALSE(bench.ui.shows("Struck"));
    CHECK(bench.ui.shows("Note"));
}

TEST_CASE("an entity that lived for one tick, long ago, keeps its name") {
    camp::Game game;
    game.play_until(300);
    game.camp.units.push_back({.id = 162});
    game.play_until(301);
    game.camp.units.pop_back();
    game.play_until(3000);
    game.recording.event(camp::Struck{20, 162});
    game.camp.units.back().target = 162;
    game.play_until(3001);

    for (const auto panel : {&Inspector::draw_events, &Inspector::draw_entities}) {
        CampBench bench(panel, timeline_of(game));
        bench.seek(3001);
        CHECK(bench.ui.shows("Goblin 162"));
    }
}

TEST_CASE("an entity's lanes show why it stood still, and for how long") {
    CampBench bench(&Inspector::draw_timeline);
    bench.inspector.select("units[Shaman 20]");
    bench.settle();
    for (const char* label : {"Shaman 20", "curses", "events", "Struck", "Fell"})
        CHECK(bench.ui.shows(label));
    const test::ShownText rooted = bench.ui.find("Rooted");
    CHECK(bench.last("still").min.x == rooted.min.x);
    bench.ui.move_mouse(rooted.middle);
    bench.ui.frame();
    CHECK(bench.ui.screen() == Containing{"Ticks 60 to 149: 3.00 s"});

    bench.ui.move_mouse(bench.ui.find("100").middle);
    bench.ui.wheel(8);
    CHECK(bench.ui.shows("102"));
    bench.ui.click("Show all ticks");
    CHECK_FALSE(bench.ui.shows("102"));
}

TEST_CASE("a breakpoint takes names, and is not set off by rows that move") {
    CampBench bench(&Inspector::draw_timeline);
    test::ok(bench.inspector.break_when("units[*].kind == shaman"));
    test::ok(bench.inspector.break_when("units[Shaman 20].health changes"));
    test::ok(bench.inspector.break_when("curses[*].spell == Rooted"));
    CHECK(test::refusal(bench.inspector.break_when("curses[*].spell == Roted")) ==
          Containing{"did you mean"});
    CHECK(test::refusal(bench.inspector.break_when("units[Shamen 20].health < 5")) ==
          Containing{"did you mean \"Shaman 20\""});
    CHECK(test::refusal(bench.inspector.break_when("units[*].at[2] < 5")) ==
          Containing{"an index below 2"});
    const auto play = [&] {
        bench.timeline.play();
        while (!bench.timeline.paused() && !bench.timeline.at_end()) bench.timeline.advance(0.1);
        bench.ui.frame();
        return bench.timeline.tick();
    };
    CHECK(play() == 45);
    CHECK(bench.ui.screen() == Containing{"units[Shaman 20].health went from 100 to 70"});
    CHECK(play() == 60);
}

TEST_CASE("a plot has axes, and follows its entity along the list") {
    CampBench bench(&Inspector::draw_plots);
    bench.inspector.plot("units[Shaman 20].health");
    bench.settle();
    for (const char* text : {"70 to 100", "85", "160"}) CHECK(bench.ui.shows(text));
    bench.ui.move_mouse({bench.ui.find("160").min.x - 3, 100});
    bench.ui.frame();
    CHECK(bench.ui.screen() == Containing{"Tick 160: 70"});
}

TEST_CASE("the world is picked from, panned and zoomed") {
    CampBench bench(&Inspector::draw_world);
    CHECK(bench.ui.shows("Tribe"));
    const auto dot_of = [&](const char* name) {
        const test::ShownText caption = bench.ui.find(name);
        return ImVec2(caption.min.x - 9, caption.middle.y);
    };
    const ImVec2 goblin = dot_of("Goblin 10");
    const ImVec2 shaman = dot_of("Shaman 20");
    CHECK(shaman.x - goblin.x == doctest::Approx(shaman.y - goblin.y).epsilon(0.02));
    bench.ui.click("Goblin 10");
    CHECK(bench.inspector.selection() == "units[0]");
    bench.ui.click(shaman);
    CHECK(bench.inspector.selection() == "units[1]");

    bench.ui.drag(goblin, {goblin.x + 80, goblin.y});
    CHECK(bench.inspector.selection() == "units[1]");
    bench.ui.move_mouse({0, 0});
    CHECK(dot_of("Goblin 10").x == doctest::Approx(goblin.x + 80).epsilon(0.02));
    bench.ui.move_mouse(dot_of("Goblin 10"));
    bench.ui.wheel(4);
    bench.ui.move_mouse({0, 0});
    CHECK(bench.ui.shows("Goblin 10"));
    CHECK_FALSE(bench.ui.shows("Shaman 20"));
    bench.ui.click("Fit");
    CHECK(bench.ui.shows("Shaman 20"));

    bench.ui.click("Goblin 10");
    bench.ui.move_mouse({0, 0});
    bench.ui.type("a");
    CHECK(dot_of("Goblin 10").x > goblin.x + 20);
    bench.ui.type("d--");
    CHECK(dot_of("Shaman 20").x - dot_of("Goblin 10").x ==
          doctest::Approx((shaman.x - goblin.x) / 1.69).epsilon(0.05));
}

TEST_CASE("a world of 30,000 entities fits 16-bit indices") {
    camp::Game game;
    for (std::int32_t i = 0; i < 30'000; ++i) {
        const std::int32_t row = i / 250;
        game.camp.units.push_back(
            {.id = 100 + i, .at = {static_cast<float>(i % 250), static_cast<float>(row)}});
    }
    game.play_until(0);
    const CampBench bench(&Inspector::draw_world, timeline_of(game));
    const ImDrawData& frame = *ImGui::GetDrawData();
    CHECK(frame.TotalVtxCount > 20'000);
    for (int list = 0; list < frame.CmdListsCount; ++list)
        CHECK(frame.CmdLists[list]->VtxBuffer.Size < 65'536);
}

TEST_CASE("work over a long history is spread over frames, and skips the ticks that it lacks") {
    camp::Game game;
    game.play_until(1500);
    game.tick = sim_bridge::Tick{1} << 40U;
    game.play_until(game.tick + 5, game.tick + 2);
    CampBench bench(&Inspector::draw, timeline_of(game));
    bench.inspector.select("units[Shaman 20]");
    bench.inspector.plot("units[Shaman 20].health");
    CHECK(bench.settle() > 3);
    CHECK(bench.ui.shows("69 to 100"));
}

TEST_CASE("two runs that differ from their first shared tick say that the cause may be earlier") {
    camp::Game late{.tick = 100};
    late.play_until(110);
    CampBench bench(&Inspector::draw_diff);
    bench.inspector.compare_with(timeline_of(late));
    bench.settle();
    CHECK(bench.ui.screen() == Containing{"the cause may be earlier"});
}

TEST_CASE("two runs lead to the tick, the system, the entity and the field") {
    CampBench bench(&Inspector::draw);
    bench.inspector.compare_with(recorded_camp(120), "host", "guest");
    bench.settle();
    CHECK(bench.timeline.tick() == 120);
    CHECK(bench.inspector.selection() == "units[0]");
    for (const char* text : {"in the system \"combat\"", "units[Shaman 20].health: 70 vs 69",
                             "movement same", "combat differs", "guest"}) {
        CHECK(bench.ui.screen() == Containing{text});
    }
    bench.ui.click("Back");
    CHECK(bench.ui.screen() == Containing{"0 fields differ"});
    bench.ui.click("First difference");
    CHECK(bench.timeline.tick() == 120);
}
