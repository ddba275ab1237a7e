#pragma once

#include <sim_bridge/battle_view/wording.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/tables/translations.hpp>

#include <vector>

namespace test {

using BattleTimeline = sim_bridge::Timeline<sim_bridge::battle::Battle>;

inline uikit::Translator chinese() {
    return ok(uikit::load_translator(source_file("demo_app/data/texts.csv"), "zh"));
}

/// A mage beside a raider, and four knights too far away to join in, under the shipped rules.
struct Duel {
    static sim_bridge::battle::SharedRules rules() {
        namespace battle = sim_bridge::battle;
        static const battle::SharedRules loaded = [] {
            battle::Sources sources =
                ok(battle::load_scenario(source_file("demo_app/data/battle/skirmish.json")))
                    ->sources;
            sources.files.at(sources.scenario) = R"({
                "version": 1, "name": "Duel", "rules": "rules", "mode": "standard", "map": [60, 20],
                "teams": {"blue": {"name": "Blue"}, "red": {"name": "Red"}},
                "squads": [{"team": "blue", "unit": "mage", "at": [4, 10]},
                           {"team": "red", "unit": "raider", "at": [6, 10]},
                           {"team": "blue", "unit": "knight", "count": 4, "at": [55, 10], "size": [4, 4]}]})";
            return ok(battle::parse_scenario(sources));
        }();
        return loaded;
    }

    Duel() {
        timeline.sim().each_unit([&](const auto& unit) { units.push_back(unit.id); });
        mage = units.at(0);
        raider = units.at(1);
    }

    void play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) timeline.step();
    }
    /// The mage casts Frost Nova at tick 1, which freezes the raider for 75 ticks.
    void freeze_raider() {
        timeline.sim().each_skill(mage, [&](const sim_bridge::battle::SkillView& skill) {
            if (skill.rule->name.id != "frost_nova") return;
            timeline.send(
                {.verb = sim_bridge::battle::Verb::cast, .unit = mage, .what = skill.skill});
        });
        play(5);
    }

    BattleTimeline timeline{
        ok(sim_bridge::battle::Battle::create({rules(), 1, {{"Lucky Charm", "attack +50%"}}}))};
    sim_bridge::battle_view::Wording words{timeline.sim()};
    std::vector<sim_bridge::Entity> units;
    sim_bridge::Entity mage;
    sim_bridge::Entity raider;
};

}  // namespace test
