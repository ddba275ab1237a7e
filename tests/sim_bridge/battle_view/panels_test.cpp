#include <sim_bridge/battle_view/log_panel.hpp>
#include <sim_bridge/battle_view/totals_panel.hpp>
#include <sim_bridge/battle_view/why_panels.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <tests/imgui/support/ui.hpp>
#include <tests/sim_bridge/battle_view/duel.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle_view;
using test::Containing;
using test::Duel;

TEST_CASE_FIXTURE(Duel, "the why panels show sources, the state, the trees and who owns what") {
    freeze_raider();
    Entity shown = raider;
    test::Ui ui([&] { draw_why(words, shown); }, {.size = {700, 1800}});
    CHECK(ui.screen() == Containing{"cannot move: Frost Nova from Mage 0, "});
    CHECK(ui.screen() == Containing{"+20 Frost Nova from Mage 0, "});
    CHECK(ui.shows("15 base"));
    CHECK(ui.screen() == Containing{"disabled since tick "});
    CHECK(ui.screen() == Containing{": Frost Nova from Mage 0, "});

    shown = mage;
    ui.frame(2);
    CHECK(ui.shows("+50% Lucky Charm"));
    CHECK(ui.shows("running"));
    CHECK(ui.shows("failed"));

    shown = {};
    ui.frame(2);
    CHECK(ui.screen().empty());
}

TEST_CASE_FIXTURE(Duel, "picking a hit in the log gives its entry and shows its working") {
    CombatLog log(timeline);
    freeze_raider();
    std::optional<LogEntry> picked;
    test::Ui ui(
        [&] {
            if (const auto entry = draw_combat_log(log, words, mage)) picked = entry;
        },
        {.size = {700, 1200}});
    ui.click("Mage 0 hits Raider 1");
    REQUIRE(picked);
    CHECK(picked->unit == raider);
    CHECK(ui.shows("target.armor"));
    CHECK(ui.shows(to_string(std::get<battle::Hit>(picked->event).amount, 2)));

    ui.click("Search");
    ui.type("dragon");
    CHECK(ui.shows("Nothing to show"));
}

TEST_CASE_FIXTURE(Duel, "a line that is picked in the log stays in view above its working") {
    CombatLog log(timeline);
    timeline.seek(400);
    test::Ui ui([&] { draw_combat_log(log, words); }, {.size = {700, 160}});
    std::optional<test::ShownText> lowest_hit;
    for (const test::ShownText& line : ui.texts()) {
        if (line.text.find(" hits ") != std::string::npos) lowest_hit = line;
    }
    REQUIRE(lowest_hit);
    REQUIRE(lowest_hit->min.y > 100);
    ui.click(lowest_hit->middle);
    ui.frame(3);
    const uikit::Index picked = log.rows().selection().first();
    REQUIRE(log.rows().viewport_length() < 80);
    CHECK(log.rows().offset_of(picked) >= 0);
    CHECK(log.rows().offset_of(picked) + 13 <= log.rows().viewport_length());
}

TEST_CASE_FIXTURE(Duel, "the totals catch up with a history, and forget what an order rewrites") {
    freeze_raider();
    RunningTotals totals(timeline);
    test::Ui ui([&] { draw_totals(totals, words); }, {.size = {700, 1200}});
    CHECK(ui.shows("Up to tick 5"));
    CHECK(ui.shows("Frost Nova"));
    CHECK(totals.totals().rows(battle::Totals::By::skill).at(0).damage > 0);

    timeline.seek(0);
    timeline.send({.verb = battle::Verb::move, .unit = mage, .point = {1, 1}});
    play(2);
    ui.frame(2);
    CHECK(ui.shows("Up to tick 2"));
    CHECK(totals.totals().rows(battle::Totals::By::skill).empty());
}
