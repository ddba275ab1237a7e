#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle/find_rule.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>

#include <string>
#include <vector>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using test::Containing;
using test::ok;
using test::refusal;

namespace {

const Setup& skirmish() {
    static const Setup setup{
        ok(load_scenario(test::source_file("demo_app/data/battle/skirmish.json")))};
    return setup;
}

uikit::Result<Setup> skirmish_with(const std::vector<SetupChange>& changes) {
    return Battle::change_setup(skirmish(), changes);
}

template <class Rule>
const Rule& rule_named(const std::vector<Rule>& list, std::string_view id) {
    return list[ok(find_rule(list, id))];
}

std::uint64_t hash_in_the_fray(const Setup& setup) {
    Battle game = ok(Battle::create(setup));
    while (game.tick() < 200) game.step();
    return hash_of(game.state());
}

}  // namespace

TEST_CASE("a change plays as the same edit of the file does, and is stored with the setup") {
    Sources edited = skirmish().rules->sources;
    std::string& units = edited.files.at("rules/units.csv");
    units.replace(units.find("460,8,25"), 8, "460,8,22.5");
    const std::uint64_t expected = hash_in_the_fray({ok(parse_scenario(edited))});
    CHECK(expected != hash_in_the_fray(skirmish()));

    const Setup changed = ok(skirmish_with({{"units.brute.armor", "22.5"}}));
    CHECK(hash_in_the_fray(changed) == expected);
    Setup restored;
    ok(Snapshot::of(changed).restore(restored));
    CHECK(hash_in_the_fray(restored) == expected);
}

TEST_CASE(
    "changes reach every table, rules.json, the trees and the scenario; the last one counts") {
    const SharedRules rules = ok(skirmish_with({{"units.brute.weapon", "spear"},
                                                {"units.brute.skills", ""},
                                                {" units.brute.Radius ", " 0.25 "},
                                                {"weapons.spear.lobs", "true"},
                                                {"projectiles.arrow.flight", "lobbed"},
                                                {"awakenings.spear_1.modifiers", ""},
                                                {"impacts.ignite.chance", "50%"},
                                                {"buffs.stun.duration", "9"},
                                                {"buffs.stun.duration", "2"},
                                                {"skills.mend.name", "Patch, \"up\""},
                                                {"formulas.healing", "7"},
                                                {"trees.last_stand.impact", "rampage"},
                                                {"squads[0].count", "9"},
                                                {"mode", "arcade"},
                                                {"time_limit", "3"}}))
                                  .rules;
    const UnitRule& brute = rule_named(rules->units, "brute");
    CHECK(rules->weapons[brute.weapon].name.id == "spear");
    CHECK(brute.skills.empty());
    CHECK(brute.radius == Fixed::ratio(1, 4));
    CHECK(rules->weapons[brute.weapon].lobs);
    CHECK(rules->weapons[brute.weapon].awakenings.at(0).modifiers.empty());
    CHECK(rule_named(rules->weapons, "longbow").lobs);
    CHECK(rule_named(rules->impacts, "ignite").chance == Percent::whole(50));
    CHECK(rule_named(rules->buffs, "stun").duration == 60);
    CHECK(rule_named(rules->skills, "mend").name.english == "Patch, \"up\"");
    CHECK(rule_named(rules->formulas, "healing").formula.evaluate({}) == 7);
    CHECK(rules->squads[0].count == 9);
    CHECK(rules->mode.name.id == "arcade");
    CHECK(rules->time_limit == 90);
}

TEST_CASE("a bad change is refused by its own name, among good ones") {
    for (const auto& [change, cause] : std::vector<std::pair<SetupChange, std::string>>{
             {{"unit.brute.armor", "1"}, R"(did you mean "units")"},
             {{"units.brut.armor", "1"}, R"(did you mean "brute")"},
             {{"units.brute.armour", "1"}, R"(did you mean "armor")"},
             {{"units.brute", "1"}, "units.ID.COLUMN"},
             {{"units.brute.armor", "thick"}, "thick"},
             {{"units.brute.weapon", "spoon"}, "spoon"},
             {{"formulas.heeling", "1"}, R"(did you mean "healing")"},
             {{"teams.bleu.survive", "1"}, R"(did you mean "blue")"},
             {{"trees.solder.label", "x"}, R"(did you mean "soldier")"},
             {{"squads.99.count", "1"}, "counted from 0"},
             {{"squads.0.cuont", "1"}, "cuont"},
             {{"time_limit", "-1"}, "above 0"}}) {
        const std::string message = refusal(skirmish_with({change, {"units.wolf.speed", "5"}}));
        CHECK(message == Containing{change.path + '=' + change.text});
        CHECK(message == Containing{cause});
    }
    CHECK(refusal(skirmish_with({101, {"time_limit", "3"}})) == Containing{"at most 100"});
}
