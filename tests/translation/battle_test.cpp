#include <sim_bridge/battle_view/log_panel.hpp>
#include <sim_bridge/battle_view/totals_panel.hpp>
#include <sim_bridge/battle_view/why_panels.hpp>
#include <tests/sim_bridge/battle_view/duel.hpp>
#include <tests/translation/made_up_language.hpp>

namespace battle_view = sim_bridge::battle_view;
using battle_view::Wording;

TEST_CASE_FIXTURE(test::Duel, "the why panels speak a third language") {
    freeze_raider();
    sim_bridge::Entity unit = raider;

    test::TranslatedUi shown(
        "", [&](const uikit::Translator& tr) { draw_why(Wording(timeline.sim(), tr), unit); },
        {700, 1800});
    shown.check("cannot move: Frost Nova from Mage 0, ");
    unit = mage;
    shown.check("+50% Lucky Charm");
}

TEST_CASE_FIXTURE(test::Duel, "the combat log and a hit's working speak a third language") {
    battle_view::CombatLog log(timeline);
    freeze_raider();
    timeline.send({.verb = sim_bridge::battle::Verb::move, .unit = raider});
    timeline.step();
    // A formula's steps are shown as the content spells them.
    const sim_bridge::battle::Sources& sources = timeline.sim().rules().sources;
    std::string formulas = sources.files.at("rules/rules.json");
    formulas = formulas.substr(formulas.find("\"formulas\""));
    test::TranslatedUi shown(formulas.substr(0, formulas.find("\"modes\"")),
                             [&](const uikit::Translator& tr) {
                                 draw_combat_log(log, Wording(timeline.sim(), tr), mage);
                             },
                             {700, 1200});
    shown.click("Mage 0 hits Raider 1");
    shown.check("Raider 1 ignores an order: the unit is another team's");
    shown.click("Show");
    shown.check("Only the selected unit");
}

TEST_CASE_FIXTURE(test::Duel, "the totals speak a third language") {
    battle_view::RunningTotals totals(timeline);
    freeze_raider();
    test::TranslatedUi shown(
        "", [&](const uikit::Translator& tr) { draw_totals(totals, Wording(timeline.sim(), tr)); },
        {700, 1200});
    shown.check("By skill");
}

TEST_CASE_FIXTURE(test::Duel, "every line of a whole battle's log is translated") {
    battle_view::CombatLog log(timeline);
    log.set_filter({.others = true});
    freeze_raider();
    for (const sim_bridge::Entity knight : std::span(units).subspan(2)) {
        timeline.send({.verb = sim_bridge::battle::Verb::attack, .unit = knight, .target = raider});
    }
    timeline.seek(2000);
    std::set<std::string> answers;
    const Wording translated(timeline.sim(), [&](const char* source) {
        return answers.insert(test::made_up(source)).first->c_str();
    });
    CHECK(line_of(log[log.count() - 1], translated) == test::made_up("Victory for Blue"));
    for (uikit::Index row = 0; row < log.count(); ++row) {
        CHECK(line_of(log[row], translated) == test::made_up(line_of(log[row], words)));
    }
}
