#include <sim_bridge/battle_view/combat_log.hpp>

#include <tests/sim_bridge/battle_view/duel.hpp>
#include <tests/support/mistakes.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle_view;
using test::Containing;
using test::Duel;

namespace {

std::string text_of(CombatLog& log, const Wording& words) {
    while (log.behind()) log.catch_up(7);
    REQUIRE(log.rows().count() == log.count());
    std::string text;
    for (uikit::Index row = 0; row < log.count(); ++row) {
        text += std::to_string(log[row].tick) + ' ' + line_of(log[row], words) + '\n';
    }
    return text;
}

}  // namespace

TEST_CASE_FIXTURE(Duel, "the log tells a battle to its end, naming units that have gone") {
    CombatLog log(timeline);
    freeze_raider();
    timeline.send({.verb = battle::Verb::move, .unit = raider});
    for (const Entity unit : std::span(units).subspan(2)) {
        timeline.send({.verb = battle::Verb::attack, .unit = unit, .target = raider});
    }
    timeline.seek(2000);
    const std::string text = text_of(log, words);
    CHECK(text == Containing{"Mage 0 casts Frost Nova\n"});
    CHECK(text == Containing{"Mage 0 hits Raider 1 for "});
    CHECK(text == Containing{"Raider 1 gains Frost Nova\n"});
    CHECK(text == Containing{"6 Raider 1 ignores an order: "});
    CHECK(text == Containing{" kills Raider 1\n"});
    CHECK(text.ends_with("Victory for Blue\n"));
    CHECK(text_of(log, Wording(timeline.sim(), test::chinese())) ==
          Containing{"法师 0 施放 冰霜新星"});
}

TEST_CASE_FIXTURE(Duel, "the log filters by kind, unit and text, also what comes later") {
    CombatLog log(timeline);
    freeze_raider();
    log.set_filter({.hits = false, .skills = false, .text = "FROST nova"});
    play(80);
    CHECK(text_of(log, words) == Containing{"Raider 1 loses Frost Nova\n"});
    CHECK(log.count() == 2);
    log.set_filter({.unit = units.back()});
    CHECK(log.count() == 0);
    log.set_filter({.unit = mage});
    CHECK(text_of(log, words) == Containing{"Mage 0 hits Raider 1"});
}

TEST_CASE_FIXTURE(Duel,
                  "a rewind repeats no line, and an order in the past drops the lines after it") {
    CombatLog log(timeline);
    play(120);
    const std::string first = text_of(log, words);
    timeline.seek(10);
    play(50);
    CHECK(text_of(log, words) == first);

    timeline.send({.verb = battle::Verb::move, .unit = mage, .point = {50, 10}});
    log.catch_up();
    CHECK(log[log.count() - 1].tick <= 60);
    play(100);
    CombatLog late(timeline);
    CHECK(late.behind());
    CHECK(text_of(late, words) == text_of(log, words));
    CHECK_FALSE(text_of(log, words).starts_with(first));
}

TEST_CASE_FIXTURE(Duel, "a seek through an opened replay leaves no hole in the log") {
    CombatLog live(timeline);
    play(150);
    auto replayed = test::ok(test::BattleTimeline::open(timeline.replay()));
    CombatLog log(replayed);
    replayed.step();
    replayed.seek(140);
    while (!replayed.at_end()) replayed.step();
    CHECK(text_of(log, words) == text_of(live, words));
}

TEST_CASE_FIXTURE(Duel, "a full log forgets its oldest lines") {
    CombatLog whole(timeline);
    CombatLog small(timeline, 8);
    play(200);
    CHECK((small.count() > 0 && small.count() <= 8 && whole.count() > 8));
    CHECK(text_of(whole, words).ends_with(text_of(small, words)));
}

TEST_CASE_FIXTURE(Duel, "the log's search looks in the lines of its translator's language") {
    CombatLog log(timeline);
    freeze_raider();
    log.set_filter({.text = "施放"});
    CHECK(log.count() == 0);
    log.set_filter({.text = "施放", .translator = test::chinese()});
    CHECK(text_of(log, words) == Containing{"Mage 0 casts Frost Nova"});
}

TEST_CASE_FIXTURE(Duel, "a log takes any capacity, and reports a row that is not there") {
    for (const std::size_t capacity : {std::size_t{0}, SIZE_MAX}) {
        CombatLog log(timeline, capacity);
        freeze_raider();
        for (const uikit::Index row : {uikit::no_row, log.count()}) {
            CHECK(test::mistakes_in([&] { CHECK_FALSE(log[row].unit); }) ==
                  Containing{"CombatLog: there is no row " + std::to_string(row)});
        }
    }
}

TEST_CASE_FIXTURE(Duel,
                  "a gradual filter keeps the old rows until it has the same as one at once") {
    CombatLog gradual(timeline, 16);
    CombatLog at_once(timeline, 16);
    play(200);
    const sim_bridge::battle_view::LogFilter filter{.text = "raider hits"};
    const std::string before = text_of(gradual, words);
    at_once.set_filter(filter);
    REQUIRE(text_of(at_once, words) != before);

    timeline.advance(0);
    timeline.budget().spend(timeline.budget().per_frame() - 1500);
    gradual.filter_gradually(filter);
    CHECK(gradual.busy());
    CHECK(text_of(gradual, words) == before);

    play(60);
    gradual.filter_gradually(filter);
    CHECK_FALSE(gradual.busy());
    CHECK(text_of(gradual, words) == text_of(at_once, words));
}
