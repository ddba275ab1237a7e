#include <sim_bridge/inspector/inspector.hpp>

#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/translation/made_up_language.hpp>

namespace {

struct TranslatedInspector {
    explicit TranslatedInspector(race::Timeline given = race::played(100,
                                                                     race::Race({.length = 400})))
        : timeline(std::move(given)) {}

    void settle() {
        for (int frames = 0; inspector.busy(); shown.ui().frame()) REQUIRE(++frames < 100);
    }

    race::Timeline timeline;
    sim_bridge::Inspector inspector{timeline};
    test::TranslatedUi shown{
        "tick random state increment cars distance fuel car won true false changes commands "
        "Refuel Refuelled Won pits driving last seed length",
        [this](const uikit::Translator& tr) {
            inspector.set_translator(tr);
            inspector.draw();
        },
        {1500, 600}};
};

}  // namespace

TEST_CASE_FIXTURE(TranslatedInspector,
                  "the inspector's timeline, fields and plots speak a third language") {
    shown.check("3 of 3");
    shown.click("Marks");
    shown.check("Previous");
    shown.ui().click({700, 500});
    shown.click("Events");
    shown.check("Only the selection");
    shown.click("Plots");
    shown.check("Click a number");

    inspector.select("cars[0]");
    shown.ui().frame();
    shown.ui().click("fuel");
    shown.click("Last change");
    settle();
    shown.click("Go");
    inspector.plot("cars[0].fuel");
    shown.ui().frame(3);
    settle();
    shown.check("Tick 10: from 100 to 200");

    inspector.select("cars[9]");
    test::ok(inspector.break_when("cars[1].distance changes"));
    shown.click("Breakpoints");
    shown.check("It does not exist at this tick.");
    timeline.step();
    shown.check("Stopped: ");
}

TEST_CASE_FIXTURE(TranslatedInspector, "the inspector's diff and what-if speak a third language") {
    shown.click("Diff");
    shown.click("Compare ticks");
    shown.check("5 fields differ");

    timeline.seek(5);
    shown.click("What if");
    shown.check("Fork at this tick");
    shown.click("Fork here");
    shown.check("Click a value to change it.");
    shown.click("Rules");
    shown.check("Click a field of the setup");
    shown.click("Commands");
    shown.check("Drop last");
    shown.click("Drop last");
    shown.click("Run");
    settle();
    shown.check("They part at tick 10");
}

TEST_CASE("the inspector reports a sim that is not deterministic in a third language") {
    const race::Timeline leaking = race::played(20, race::Race({}, 5));
    TranslatedInspector opened(test::ok(race::Timeline::open(leaking.replay())));
    for (int tick = 0; tick < 10; ++tick) opened.timeline.step();
    REQUIRE(opened.timeline.divergence());
    opened.shown.check("the states first differ at tick 5");
}
