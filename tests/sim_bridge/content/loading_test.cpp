#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/core/message.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using test::Containing;
using test::ok;
using test::refusal;

namespace {

const SharedRules& siege() {
    static const SharedRules rules =
        ok(load_scenario(test::source_file("demo_app/data/battle/siege.json")));
    return rules;
}

std::uint64_t hash_after_a_while(const SharedRules& rules) {
    Battle game = ok(Battle::create({rules, 3}));
    for (int tick = 0; tick < 20; ++tick) game.step();
    return hash_of(game.state());
}

struct FirstSetup {
    struct Rules {
        std::uint32_t version = 1;
        std::string scenario{};
        std::map<std::string, std::string> files{};
        SIM_BRIDGE_FIELDS(Rules, version, scenario, files)
    };

    Rules rules{};
    std::uint64_t seed = 0;
    std::vector<Equipment> equipment{};
    SIM_BRIDGE_FIELDS(FirstSetup, rules, seed, equipment)
};

struct Slip {
    std::string file;
    std::string right;
    std::string wrong;
    std::string cause;
};

/// The load must fail with this cause, at the line of the slip.
void check_refused(const Slip& slip) {
    CAPTURE(slip.wrong);
    Sources sources = siege()->sources;
    std::string& text = sources.files.at(slip.file);
    const std::size_t at = text.find(slip.right);
    REQUIRE(at != std::string::npos);
    text.replace(at, slip.right.size(), slip.wrong);
    const uikit::Result<SharedRules> loaded = parse_scenario(sources);
    CHECK(refusal(loaded) == Containing{slip.cause});
    const uikit::Place& place = loaded.error().problems().front().place;
    CHECK(place.file == slip.file);
    CHECK(place.line ==
          1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(at), '\n'));
    CHECK(place.column > 0);
}

}  // namespace

TEST_CASE("a slip in a table is refused at its cell") {
    for (const Slip& slip : std::vector<Slip>{
             {"rules/units.csv", "longsword", "longswrd", "longswrd"},
             {"rules/units.csv", "max_health", "max_helth", "max_helth"},
             {"rules/units.csv", "0.5,260", "0.5,#DIV/0!", "#DIV/0!"},
             {"rules/units.csv", "0.5,260", "0.5,0", "at least 1"},
             {"rules/units.csv", "longbow,archer", "longbow,archr", "did you mean \"archer\""},
             {"rules/units.csv", "gold 8-14", "gold 14-8", "expected a drop"},
             {"rules/units.csv", "poison; wound", "poisen", "did you mean \"poison\""},
             {"rules/weapons.csv", "sabre,", "longsword,", "longsword"},
             {"rules/projectiles.csv", "homing,18", "homing,0", "needs a speed"},
             {"rules/awakenings.csv", "shortsword,2", "shortsword,4", "no gap"},
             {"rules/awakenings.csv", "weapon.power", "projectile.power", "no projectile"},
             {"rules/awakenings.csv", "target.armor", "victim.armor", "before the dot"},
             {"rules/impacts.csv", "weapon_damage", "damage", "no formula \"damage\""},
             {"rules/impacts.csv", "35%", "35", "from 0% to 100%"},
             {"rules/buffs.csv", "speed *0.5", "speed lock", "cannot be locked"},
             {"rules/buffs.csv", "speed *0.5", "speed 0.5", "expected a change"},
             {"rules/buffs.csv", "0.5,burning", ",burning", "both a period and an impact"},
             {"rules/skills.csv", "enemy,1.8,9", "enemy,1.8,-9", "-9"},
         }) {
        check_refused(slip);
    }
}

TEST_CASE("a list with the wrong separator or case is refused, not read as a new name") {
    for (const char* tags : {"\"control, frost\"", "\"control,frost\"", "control frost",
                             "control，frost", "control、frost", "control\u3000frost",
                             "control\u00A0frost", "control|frost", "control/frost"}) {
        check_refused({"rules/buffs.csv", "control; frost", tags, "is not one name"});
    }
    for (const Slip& slip : std::vector<Slip>{
             {"rules/buffs.csv", "control; frost", "Control; frost",
              "only in case from \"control\""},
             {"rules/buffs.csv", "harm; slow", "harm slow", "no buff with the tag"},
             {"rules/buffs.csv", "armor +60; attack", "armor +60，attack", "armor: "},
             {"rules/units.csv", "poison; wound", "Poison; wound", "did you mean \"poison\""},
             {"rules/units.csv", "shield_bash; last", "shield_bash last", "shield_bash last"},
             {"rules/units.csv", "herb 2-4", "\"gold,iron_bar\"", "is not one name"},
             {"rules/units.csv", "herb 2-4", "herb，wood 2", "is not one name"},
             {"rules/units.csv", "herb 2-4", "herb×2", "is not one name"},
             {"rules/units.csv", "herb 2-4", "herb 2，wood", "expected a drop"},
             {"rules/units.csv", "herb 2-4", "Gold 2-4", "only in case from \"gold\""},
             {"siege.json", "royal_chest; oak", "royal_chest,oak", "is not one name"},
         }) {
        check_refused(slip);
    }
}

TEST_CASE("loot reads wide and no-break spaces as spaces, and takes keys in any script") {
    Sources sources = siege()->sources;
    std::string& text = sources.files.at("rules/units.csv");
    const std::string_view plain = "gold 8-14; iron_bar 1 30%";
    text.replace(text.find(plain), plain.size(), "gold\u30008-14; 铁锭\u00A02\u00A030%");
    const SharedRules rules = ok(parse_scenario(sources));
    const std::vector<DropRule>& loot = rules->units[0].loot;
    REQUIRE(loot.size() == 2);
    CHECK(rules->items.at(loot[0].item) == "gold");
    CHECK(loot[0].most == 14);
    CHECK(rules->items.at(loot[1].item) == "铁锭");
    CHECK(loot[1].least == 2);
}

TEST_CASE("a slip in a JSON file or the map is refused at its line") {
    for (const Slip& slip : std::vector<Slip>{
             {"rules/rules.json", "weapon.falloff", "weapon.fallof",
              "at character 25: there is no key"},
             {"rules/rules.json", "power * stacks", "power * * stacks", "expected a number"},
             {"rules/rules.json", "shooter.crit_chance", "shooter.rival",
              "neither a number nor a flag"},
             {"rules/rules.json", "\"rage\"", "\"health\"", "already declared"},
             {"rules/rules.json", "\"falloff\"", "\"Radius\"", "already have a column"},
             {"rules/rules.json", "\"rage\"", "\"my rage\"", "only letters"},
             {"rules/rules.json", ": \"flat_damage\"", ": \"flat\"", "no formula"},
             {"rules/rules.json", "\"damage_scale\": 2", "\"armor\": 2", "only keys declared"},
             {"rules/rules.json", "ai.json", "lost.json", "lost.json"},
             {"rules/ai.json", "\"hunt\"", "\"hunted\"", "hunted"},
             {"rules/ai.json", "\"skill\": \"volley\"", "\"skill\": \"voley\"",
              "did you mean \"volley\""},
             {"rules/ai.json", "\"key\": \"rival\"", "\"key\": \"rage\"", "holds a number"},
             {"rules/skills.json", "\"key\": \"rage\"", "\"key\": \"health\"",
              "works this key out"},
             {"rules/skills.json", "\"at_most\"", "\"most\"", "unknown key"},
             {"siege.json", "\"version\": 1", "\"version\": 2", "version 1"},
             {"siege.json", "\"standard\"", "\"standerd\"", "no mode"},
             {"siege.json", "\"siege.map\"", "[0, 5]", "found 0"},
             {"siege.json", "\"keep\"", "\"wolf\"", "would win at once"},
             {"siege.json", "\"survive\": 180", "\"survive\": 0", "above 0"},
             {"siege.json", "[12, 20]", "[64, 20]", "outside the map, which is 64 by 40"},
             {"siege.json", "\"awakening\": 2", "\"awakening\": 4", "found 4"},
             {"siege.json", "\"team\": \"red\"", "\"team\": \"green\"", "no team"},
             {"siege.json", "\"script\": \"siege\"", "\"script\": \"seige\"", "no tree"},
             {"siege.map", "WWW", "W?W", "?"},
         }) {
        check_refused(slip);
    }
}

TEST_CASE("files on disk are named by their full paths, and a missing one is reported") {
    const test::TempFolder folder;
    for (const auto& [name, bytes] : siege()->sources.files) {
        if (name != "rules/buffs.csv") folder.write(name, bytes);
    }
    CHECK(refusal(load_scenario(folder.path("siege.json"))) == Containing{"rules/buffs.csv"});
    folder.write("rules/buffs.csv", "id,duration\nstun,soon\n");
    CHECK(refusal(load_scenario(folder.path("siege.json"))) ==
          Containing{folder.path() + "/rules/buffs.csv:2"});
    CHECK(refusal(load_scenario(folder.path("none.json"))) == Containing{"none.json"});
}

TEST_CASE("files saved with a byte order mark and CRLF, or as UTF-16, play the same battle") {
    Sources windows = siege()->sources;
    Sources wide = windows;
    for (const auto& [name, bytes] : siege()->sources.files) {
        std::string& crlf = windows.files[name] = "\xEF\xBB\xBF";
        for (const char byte : bytes)
            crlf += byte == '\n' ? std::string("\r\n") : std::string(1, byte);
        std::string& utf16 = wide.files[name] = "\xFF\xFE";
        for (std::string_view rest = bytes; !rest.empty();) {
            const uikit::detail::CodePoint point = uikit::detail::first_code_point(rest);
            utf16 += {static_cast<char>(point.value & 0xFFU), static_cast<char>(point.value >> 8U)};
            rest.remove_prefix(point.size);
        }
    }
    for (const Sources& sources : {windows, wide}) {
        const SharedRules rules = ok(parse_scenario(sources));
        CHECK(rules->units[0].name.in("zh") == "骑士");
        CHECK(hash_after_a_while(rules) == hash_after_a_while(siege()));
    }
}

TEST_CASE("content may name things in any language that rules.json lists") {
    Sources sources = siege()->sources;
    for (auto& [file, text] : sources.files) {
        for (std::size_t at = 0; (at = text.find("name_zh", at)) != std::string::npos;)
            text.replace(at, 7, "name_ja");
    }
    CHECK(refusal(parse_scenario(sources)) == Containing{"name_ja"});

    const auto listing = [&](const std::string& languages) {
        Sources edited = sources;
        edited.files.at("rules/rules.json").insert(1, "\"languages\": " + languages + ',');
        return parse_scenario(edited);
    };
    const SharedRules rules = ok(listing(R"(["fr", "ja"])"));
    CHECK(rules->units[0].name.in("ja") == "骑士");
    CHECK(rules->name.in("ja") == siege()->name.in("zh"));
    CHECK(rules->units[0].name.in("fr").empty());
    CHECK(hash_after_a_while(rules) == hash_after_a_while(siege()));
    for (const char* slip : {R"(["ja", "JA"])", R"(["ja", ""])", R"(["ja", 3])", R"("ja")"}) {
        CHECK(refusal(listing(slip)) == Containing{"rules.json:1:"});
    }
}

TEST_CASE("a table in GBK loads once rules.json names the encoding, or from a replay of 1.0") {
    Sources sources = siege()->sources;
    for (auto& [name, bytes] : sources.files) {
        if (name.ends_with(".csv")) std::erase_if(bytes, [](char c) { return (c & 0x80) != 0; });
    }
    std::string& units = sources.files.at("rules/units.csv");
    units.insert(units.find("Knight,") + 7, "\xC6\xEF\xCA\xBF");
    CHECK(refusal(parse_scenario(sources)) == Containing{"rules/units.csv:2:15: "});
    const auto check_same_battle = [](const SharedRules& rules) {
        CHECK(rules->units[0].name.in("zh") == "骑士");
        CHECK(hash_after_a_while(rules) == hash_after_a_while(siege()));
    };

    FirstSetup stored{.rules = {.scenario = sources.scenario, .files = sources.files}};
    std::string& wide = stored.rules.files["rules/buffs.csv"] = "";
    for (const char c : sources.files.at("rules/buffs.csv")) wide += {'\0', c};
    Sources migrated = ok(Battle::migrate_setup(1, Snapshot::of(stored))).rules->sources;
    CHECK(std::exchange(migrated.plays_as_1_0, false));
    check_same_battle(ok(parse_scenario(migrated)));

    std::string& rule_file = sources.files.at("rules/rules.json");
    rule_file.insert(rule_file.find('{') + 1, R"("encoding": "gbk",)");
    check_same_battle(ok(parse_scenario(sources)));
}

TEST_CASE("the player is team 0, wherever the file lists it") {
    Sources sources = siege()->sources;
    std::string& text = sources.files.at("siege.json");
    text.replace(text.find("blue"), 4, "red");
    const SharedRules rules = ok(parse_scenario(sources));
    CHECK(rules->teams.at(0).name.id == "red");
    CHECK(rules->squads.at(0).team == 1);
}

TEST_CASE("a stored setup carries its rules and map, and is checked when it is read") {
    const Snapshot stored = Snapshot::of(Setup{siege(), 3, {{"Ring", "armor +1"}}});
    Setup setup;
    ok(stored.restore(setup));
    CHECK(setup.rules != siege());
    CHECK(setup.equipment.at(0).name == "Ring");
    CHECK(hash_after_a_while(setup.rules) == hash_after_a_while(siege()));
    CHECK(refusal(ok(stored.with("rules.version", "2")).restore(setup)) == Containing{"version 2"});
}

TEST_CASE("content with a piece cut out is refused with a place, or plays") {
    uikit::Random random(9);
    int refused = 0;
    for (int round = 0; round < 40; ++round) {
        Sources sources = siege()->sources;
        std::string& text =
            std::next(sources.files.begin(), round % std::ssize(sources.files))->second;
        const auto at = static_cast<std::size_t>(random.below(text.size()));
        text.erase(at, static_cast<std::size_t>(random.between(1, 6)));
        const uikit::Result<SharedRules> loaded = parse_scenario(sources);
        if (loaded) {
            hash_after_a_while(*loaded);
        } else {
            CHECK(loaded.error().problems().front().place.line > 0);
            ++refused;
        }
    }
    CHECK(refused > 10);
}
