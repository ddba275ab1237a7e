#include <sim_bridge/inspector/inspector.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/lockstep.hpp>
#include <tests/sim_bridge/inspector/bench.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>

using race::Race;
using sim_bridge::Inspector;
using test::Containing;

namespace {

struct Bench : test::InspectorBench<race::Timeline> {
    explicit Bench(void (Inspector::*panel)(), race::Timeline given = race::played(100))
        : InspectorBench(panel, std::move(given)) {}
};

}  // namespace

TEST_CASE("the timeline panel steps, scrubs and finds event marks") {
    Bench bench(&Inspector::draw_timeline);
    bench.ui.click("Back");
    CHECK(bench.timeline.paused());
    CHECK(bench.ui.screen() == Containing{"Tick 99 / 100"});
    bench.ui.click("Step");
    CHECK(bench.timeline.tick() == 100);
    const test::ShownText fifty = bench.ui.find("50");
    bench.ui.drag({900, fifty.middle.y}, {fifty.min.x - 3, fifty.middle.y});
    CHECK(bench.timeline.tick() == 50);
    CHECK(bench.ui.shows("Refuelled"));
    bench.ui.click("1x");
    bench.ui.click("4x");
    CHECK(bench.timeline.speed() == 4);
    bench.ui.click("Marks");
    bench.ui.click("Previous");
    CHECK(bench.timeline.tick() == 10);
}

TEST_CASE("the entity table searches, sorts and selects among 10,000 rows") {
    race::Timeline timeline(Race({.cars = 10'000}));
    timeline.send({9876, 55});
    timeline.send({5000, -30});
    timeline.step();
    Bench bench(&Inspector::draw_entities, std::move(timeline));
    CHECK(bench.ui.shows("10000 of 10000"));
    bench.ui.click("fuel");
    CHECK(bench.ui.find("5000").min.y < bench.ui.find("100").min.y + 20);
    CHECK(!bench.ui.shows("9876"));

    bench.retype("Search, or", "fuel > 100");
    bench.settle();
    CHECK(bench.ui.shows("1 of 10000"));
    bench.ui.click("9876");
    CHECK(bench.inspector.selection() == "cars[9876]");

    bench.timeline.seek(0);
    bench.ui.frame();
    bench.settle();
    CHECK(bench.ui.shows("0 of 10000"));
    bench.retype("fuel > 100", "4321");
    bench.settle();
    CHECK(bench.ui.shows("1 of 10000"));
}

TEST_CASE("fields show this tick's changes, their last change and their JSON") {
    Bench bench(&Inspector::draw_fields);
    bench.inspector.select("cars[0]");
    bench.ui.frame();
    CHECK(!bench.ui.shows("was 100"));
    bench.ui.click("fuel");
    bench.ui.click("Last change");
    bench.settle();
    CHECK(bench.ui.screen() == Containing{"Tick 10: from 100 to 200"});
    bench.ui.click("Go");
    CHECK(bench.timeline.tick() == 10);
    CHECK(bench.ui.screen() == Containing{"was 100"});
    bench.ui.click("Copy JSON");
    CHECK(ImGui::GetClipboardText() == bench.timeline.state().find("cars[0]").to_json());

    bench.inspector.select("cars[7]");
    bench.ui.frame();
    CHECK(bench.ui.screen() == Containing{"does not exist"});
}

TEST_CASE("a plot covers the past, follows the present and forgets a dropped future") {
    Bench bench(&Inspector::draw_plots, race::played(600));
    bench.inspector.plot("cars[0].fuel");
    bench.ui.frame();
    bench.settle();
    CHECK(bench.ui.screen() == Containing{"100 to 200"});
    bench.timeline.send({0, 50});
    bench.timeline.step();
    bench.ui.frame();
    CHECK(bench.ui.screen() == Containing{"100 to 250"});
    bench.timeline.seek(5);
    bench.timeline.send({0, -1});
    bench.timeline.step();
    bench.ui.frame();
    CHECK(bench.ui.screen() == Containing{"99 to 100"});
}

TEST_CASE("a plot of a misspelt field is reported, but one of a row to come is not") {
    Bench bench(&Inspector::draw_plots);
    CHECK(test::mistakes_in([&] { bench.inspector.plot("cars[0].feul"); }) ==
          Containing{"did you mean \"fuel\""});
    bench.inspector.plot("cars[7].fuel");
    bench.ui.frame();
    CHECK(bench.ui.screen() == Containing{"cars[7].fuel"});
    CHECK(bench.ui.screen().find("feul") == std::string::npos);
}

TEST_CASE("every panel survives a window with no room") {
    race::Timeline timeline = race::played(20);
    Inspector inspector(timeline);
    inspector.plot("cars[0].fuel");
    for (const auto panel :
         {&Inspector::draw, &Inspector::draw_plots, &Inspector::draw_breakpoints,
          &Inspector::draw_diff, &Inspector::draw_what_if, &Inspector::draw_timeline,
          &Inspector::draw_events, &Inspector::draw_world}) {
        test::Ui ui([&] { (inspector.*panel)(); }, {.size = {0, 0}});
        CHECK(ui.screen().empty());
        ImGui::GetIO().DisplaySize = {800, 600};
        ui.frame(3);
        CHECK_FALSE(ui.screen().empty());
    }
}

TEST_CASE("a breakpoint pauses at each tick at which its condition starts to hold") {
    Bench bench(&Inspector::draw, race::Timeline(Race()));
    bench.timeline.send_at(3, {2, -95});
    bench.timeline.send_at(6, {1, -99});
    bench.ui.click("Breakpoints");
    bench.retype("Condition", "cars[*].fuel < 10");
    bench.ui.press(test::Key::enter);
    const float tabs = bench.ui.find("Breakpoints").middle.y;
    bench.timeline.advance(1);
    bench.ui.frame();
    CHECK(bench.timeline.tick() == 3);
    CHECK(bench.ui.find("Breakpoints").middle.y == tabs);
    CHECK(bench.ui.screen() == Containing{"Stopped: cars[2].fuel went from 100 to 5"});
    CHECK(bench.inspector.selection() == "cars[2]");
    bench.timeline.play();
    bench.timeline.advance(1);
    CHECK(bench.timeline.tick() == 6);

    test::ok(bench.inspector.break_when("cars[0].fuel changes"));
    bench.timeline.send_at(9, {0, 1});
    bench.timeline.play();
    bench.timeline.advance(1);
    CHECK(bench.timeline.tick() == 9);

    CHECK(test::refusal(bench.inspector.break_when("cars[*].feul < 1")) ==
          "there is no field \"feul\"; did you mean \"fuel\"?");
    CHECK(bench.inspector.break_when("feul < 1").error().code() == uikit::ErrorCode::not_found);
    CHECK(bench.inspector.break_when("tick").error().code() == uikit::ErrorCode::bad_data);
    CHECK(test::refusal(bench.inspector.break_when("tick > soon")) == Containing{"needs a number"});
    CHECK(test::refusal(bench.inspector.break_when("tick")) == Containing{"expected PATH"});
}

TEST_CASE("each example of a condition is accepted") {
    Bench bench(&Inspector::draw_breakpoints);
    std::vector<std::string> examples;
    for (const test::ShownText& shown : bench.ui.texts()) {
        if (shown.text.starts_with("cars[*]") || shown.text.ends_with(" changes"))
            examples.push_back(shown.text);
    }
    CHECK(examples.size() >= 2);
    for (const std::string& example : examples) test::ok(bench.inspector.break_when(example));
}

TEST_CASE("the diff panel compares two ticks, and this run with a file") {
    const test::TempFolder folder;
    auto other = race::played(20);
    other.send_at(25, {1, 7});
    other.seek(100);
    test::ok(other.replay().write(folder.path("other")));

    Bench bench(&Inspector::draw_diff);
    bench.ui.click("Compare ticks");
    CHECK(bench.ui.shows("5 fields differ"));
    bench.ui.click("cars[1].distance");
    CHECK(bench.inspector.selection() == "cars[1]");

    bench.ui.click("Two runs");
    bench.retype("Replay file", folder.path("other"));
    bench.ui.click("Compare runs");
    CHECK(bench.ui.screen() == Containing{"the commands first differ at tick 25"});
    CHECK(bench.timeline.tick() == 25);
    CHECK(bench.ui.shows("107"));
    bench.ui.click("Stop comparing");
    bench.ui.click("Save run");
    CHECK(bench.ui.screen() == Containing{"exists already"});
    bench.retype("other", folder.path("mine"));
    bench.ui.click("Save run");
    CHECK(compare(test::ok(sim_bridge::Replay::load(folder.path("mine"))), bench.timeline).same());
}

TEST_CASE("a what-if compares outcomes and leaves the history alone") {
    Bench bench(&Inspector::draw_what_if, race::played(100, Race({.length = 200})));
    const std::string history = bench.timeline.replay().to_bytes();
    bench.timeline.seek(5);
    bench.inspector.select("cars[2]");
    bench.ui.click("Fork here");
    std::string parting = "They part at tick 5";
    SUBCASE("of a value that is clicked and typed over") {
        const ImVec2 value = bench.ui.find("100").middle;
        bench.ui.click({value.x + 200, value.y});
        bench.ui.frame();
        bench.ui.type("lots");
        bench.ui.click("Run");
        CHECK(bench.ui.screen() == Containing{"expected a whole number"});
        bench.retype("lots", "900");
    }
    SUBCASE("of a changed command") {
        bench.ui.click("Commands");
        bench.ui.click("[0]");
        bench.ui.click("car");
        bench.ui.frame();
        bench.ui.type("2");
        parting = "They part at tick 10";
    }
    bench.ui.click("Run");
    bench.settle();
    const std::string screen = bench.ui.screen();
    CHECK(screen.substr(0, screen.find("What if")) == Containing{"Won {car: 0}"});
    CHECK(screen == Containing{"Won {car: 2}"});
    CHECK(screen == Containing{parting});
    CHECK(bench.timeline.replay().to_bytes() == history);
    CHECK(bench.timeline.is_live());
}

TEST_CASE("a what-if changes the setup, whether the change was added or only typed") {
    Bench bench(&Inspector::draw_what_if, race::played(100, Race({.length = 200})));
    bench.timeline.seek(5);
    bench.ui.click("Fork here");
    bench.ui.click("Rules");
    bench.retype("Rule or", "lenght");
    bench.ui.click("Run");
    CHECK(bench.ui.screen() == Containing{"expected PATH = VALUE"});
    bench.retype("lenght", "lenght=30");
    bench.ui.press(test::Key::enter);
    CHECK(bench.ui.screen() == Containing{"lenght: there is no such field"});
    bench.retype("lenght=30", "length = 30");
    SUBCASE("added") {
        bench.ui.click("Add");
        CHECK(bench.ui.shows("Remove"));
    }
    SUBCASE("typed") {}
    bench.ui.click("Run");
    bench.settle();
    const auto finish_of = [](std::int32_t length) {
        return race::played(100, Race({.length = length})).tick();
    };
    CHECK(bench.ui.screen() ==
          Containing{"As it was: finished at tick " + std::to_string(finish_of(200))});
    CHECK(bench.ui.screen() ==
          Containing{"What if: finished at tick " + std::to_string(finish_of(30))});
}

TEST_CASE("a command shows who sent it") {
    race::Timeline timeline{Race()};
    {
        const sim_bridge::Lockstep alone(timeline, {.players = 1, .input_delay = 1});
        timeline.send({0, 100});
        for (int tick = 0; tick < 10; ++tick) timeline.advance(1.0 / 30);
    }
    Bench bench(&Inspector::draw, std::move(timeline));
    bench.ui.click("Events");
    CHECK(bench.ui.shows("From player 0"));
    bench.ui.click("|<");
    for (const char* control : {"What if", "Fork here", "Commands"}) bench.ui.click(control);
    CHECK(bench.ui.shows("[0] is from player 0"));
}

TEST_CASE("a change of language rewords what is shown, and keeps the tab and the results") {
    Bench bench(&Inspector::draw);
    bench.ui.click("Diff");
    bench.ui.click("Compare ticks");
    bench.translations = {{"Diff", "Ecart"},
                          {"Back", "%s%n ##x"},
                          {"Step", ""},
                          {"live", "100%s %n"},
                          {"Tick {0} / {1}", "{1} > {0} {2} {"},
                          {"{0} fields differ", "champs: {0}"},
                          {"cars[1].distance", "a path"}};
    bench.ui.frame(3);
    for (const char* text : {"Ecart", "champs: 5", "100%s %n", "Step", "cars[1].distance"}) {
        CHECK(bench.ui.screen() == Containing{text});
    }
    bench.ui.click("%s%n ##x");
    CHECK(bench.ui.screen() == Containing{"100 > 99 {2} {"});

    // A button fires only if it has the same id when it is let go.
    bench.ui.hover("%s%n ##x");
    bench.ui.mouse_down();
    bench.translations = {{"Back", "In reverse"}};
    bench.ui.frame();
    bench.ui.mouse_up();
    CHECK(bench.timeline.tick() == 98);
    CHECK(bench.ui.shows("5 fields differ"));
}

TEST_CASE("hashes are equal with every panel open or closed") {
    Bench bench(&Inspector::draw, race::played(0));
    bench.inspector.plot("cars[1].distance");
    test::ok(bench.inspector.break_when("cars[*].fuel == 0"));
    for (const char* control : {"Plots", "Events", "Entities", "distance", "Diff", "Compare ticks",
                                "Breakpoints", "What if", "Fork here", "Run", "Back", "Play"}) {
        for (int i = 0; i < 5; ++i) {
            bench.timeline.step();
            bench.ui.frame();
        }
        bench.ui.click(control);
    }
    CHECK(compare(bench.timeline, race::played(59)).same());
    CHECK(bench.timeline.is_live());
}

TEST_CASE("a warm frame of the inspector allocates nothing") {
    Bench bench(&Inspector::draw);
    bench.inspector.select("cars[1]");
    const auto play = [&] {
        for (int i = 0; i < 10; ++i) {
            bench.timeline.step();
            bench.ui.frame();
        }
    };
    play();
    const test::Allocations allocations;
    play();
    CHECK(allocations.count() == 0);
}

TEST_CASE(
    "a jump that takes many frames is carried on by the panels, and Back counts from its end") {
    Bench bench(&Inspector::draw,
                race::played(200, Race(), {.keyframe_interval = 512, .work_per_frame = 9000}));
    bench.ui.click("Back");
    bench.ui.click("Back");
    CHECK(bench.inspector.busy());
    CHECK(bench.timeline.tick() == 200);
    bench.settle();
    CHECK(bench.ui.shows("Tick 198 / 200"));
}
