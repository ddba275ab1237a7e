#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <tests/sim_bridge/inspector/bench.hpp>
#include <tests/support/files.hpp>

#include <string>
#include <vector>

using sim_bridge::Inspector;
using sim_bridge::battle::Battle;
using test::Containing;

namespace {

using BattleTimeline = sim_bridge::Timeline<Battle>;

BattleTimeline skirmish(const std::vector<sim_bridge::SetupChange>& changes = {}) {
    const auto rules = test::ok(
        sim_bridge::battle::load_scenario(test::source_file("demo_app/data/battle/skirmish.json")));
    return BattleTimeline(
        test::ok(Battle::create(test::ok(Battle::change_setup({rules, 7}, changes)))));
}

/// Whether a text has an id such as `20:7`, the largest 16 or 32 bits, or a nameless entity.
bool has_raw_id(const std::string& text) {
    const auto digit_at = [&](std::size_t i) {
        return i < text.size() && text[i] >= '0' && text[i] <= '9';
    };
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (digit_at(i) && digit_at(i + 2) && text[i + 1] == ':') return true;
        if (text.compare(i, 7, "entity ") == 0 && digit_at(i + 7)) return true;
        if (i > 0 && (digit_at(i - 1) || text[i - 1] == '.')) continue;
        if (text.compare(i, 5, "65535") == 0 || text.compare(i, 10, "4294967295") == 0) return true;
    }
    return false;
}

}  // namespace

TEST_CASE("no panel shows a raw id for the stock battle, after units have died") {
    BattleTimeline timeline = skirmish();
    timeline.seek(430);
    test::InspectorBench bench(&Inspector::draw, std::move(timeline), {2600, 1500});
    const auto look = [&](std::string_view where) {
        bench.settle();
        for (const test::ShownText& shown : bench.ui.texts()) {
            CHECK_MESSAGE(!has_raw_id(shown.text), where, " shows ", shown.text);
        }
    };
    const sim_bridge::Snapshot state = bench.timeline.state();
    REQUIRE_FALSE(bench.timeline.at_end());
    look("the whole state");
    bench.ui.click("Events");
    look("the log");
    CHECK(bench.ui.shows("Died"));
    bench.ui.click("Entities");
    for (const char* table : {"buffs", "weapons", "cooldowns", "attributes.sources",
                              "machines.stays", "blackboard.values", "units"}) {
        std::string path = table;
        state.find(table).each([&](const sim_bridge::Part& row) {
            if (path == table) row.append_to(path);
        });
        REQUIRE(path != table);
        bench.inspector.select(path);
        look(table);
    }
    bench.ui.click("Breakpoints");
    look("the examples of conditions");
    bench.ui.click("Diff");
    bench.retype("0", "400");
    bench.ui.click("Compare ticks");
    look("two ticks");

    bench.ui.click("What if");
    bench.ui.click("Fork here");
    look("a fork");

    BattleTimeline other = skirmish({{"units.brute.armor", "22.5"}});
    other.seek(430);
    bench.inspector.compare_with(other);
    look("the first difference");
    bench.timeline.seek(430);
    look("two runs");
}

TEST_CASE("a what-if changes a rule of the stock battle as the command line does") {
    BattleTimeline changed = skirmish({{"units.brute.armor", "22.5"}});
    BattleTimeline timeline = skirmish();
    while (changed.hash() == timeline.hash() && !timeline.at_end()) {
        changed.step();
        timeline.step();
    }
    const std::string parting = std::to_string(timeline.tick());
    timeline.seek(timeline.tick() - 5);

    test::InspectorBench bench(&Inspector::draw_what_if, std::move(timeline));
    bench.ui.click("Fork here");
    bench.ui.click("Rules");
    bench.retype("Rule or", "units.brute.armr=22.5");
    bench.ui.click("Run");
    CHECK(bench.ui.screen() == Containing{"did you mean \"armor\""});
    bench.retype("units.brute.armr=22.5", "units.brute.armor=22.5");
    bench.retype(std::to_string(bench.timeline.tick() + 300), parting);
    bench.ui.click("Run");
    bench.settle();
    CHECK(bench.ui.shows("They part at tick " + parting));
    CHECK(bench.ui.screen() == Containing{"units[Brute "});
}
