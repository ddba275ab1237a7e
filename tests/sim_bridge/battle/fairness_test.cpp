#include <tests/sim_bridge/battle/arena.hpp>
#include <uikit/core/message.hpp>

#include <array>
#include <cmath>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// Blue's half of a match on a map of 40 by 20. Red's is its image.
struct MirrorMatch {
    struct Troop {
        std::string unit;
        int count = 1;
        double x = 9;
        double y = 10;
        std::string size = "[1, 4]";
    };
    enum class Image { left_right, top_bottom, half_turn };

    std::string name;
    std::vector<Troop> troops;
    Image image = Image::left_right;
    bool (*is_wall)(int x, int y) = [](int, int) { return false; };
};

const std::vector<MirrorMatch>& mirror_matches() {
    using Image = MirrorMatch::Image;
    static const std::vector<MirrorMatch> matches{
        {"one knight", {{"knight"}}},
        {"ten footmen", {{"footman", 10, 9, 10, "[1, 10]"}}},
        {"five archers", {{"archer", 5, 9, 10, "[1, 8]"}}},
        {"a short rank", {{"raider", 5, 9, 10, "[3, 3]"}}},
        {"areas and freezes", {{"mage", 2}}},
        {"summons", {{"necromancer"}, {"druid", 1, 8}}},
        {"healers and signals", {{"brute"}, {"cleric", 1, 7}}},
        {"towers", {{"tower", 1, 15.5, 10.5}, {"slinger", 2}}},
        {"north and south", {{"knight", 3, 20, 4, "[4, 1]"}}, Image::top_bottom},
        {"corner to corner", {{"bowman", 3, 12, 3}}, Image::half_turn},
        {"round a pillar",
         {{"footman", 2}, {"bowman", 1, 7}},
         Image::left_right,
         [](int x, int y) { return x >= 18 && x < 22 && y >= 7 && y < 13; }},
        {"through a gap",
         {{"raider", 3}},
         Image::left_right,
         [](int x, int y) { return (x == 19 || x == 20) && y != 4; }},
    };
    return matches;
}

SharedRules mirror_rules(const MirrorMatch& match, bool red_first, int damage_scale) {
    using Image = MirrorMatch::Image;
    Arena arena;
    arena.map(40, 20, match.is_wall).set("keys.damage_scale.initial", std::to_string(damage_scale));
    arena.scenario["teams"] = R"({"blue": {}, "red": {}})";
    arena.scenario["time_limit"] = "600";  // summoners wear each other down for minutes
    for (const bool red : {red_first, !red_first}) {
        for (const MirrorMatch::Troop& troop : match.troops) {
            arena.place(
                red ? "red" : "blue", troop.unit,
                red && match.image != Image::top_bottom ? 40 - troop.x : troop.x,
                red && match.image != Image::left_right ? 20 - troop.y : troop.y,
                uikit::detail::concat(R"("count": )", troop.count, R"(, "size": )", troop.size));
        }
    }
    return arena.rules();
}

/// Each order of listing is played with seeds of its own. A fair coin leads by more than 3.5
/// standard deviations once in 2,000 tries.
void check_is_fair(const MirrorMatch& match, std::uint64_t seeds, int damage_scale) {
    CAPTURE(match.name);
    std::array<int, 2> blue_leads{};
    int decided = 0;
    for (const std::size_t order : {0U, 1U}) {
        const SharedRules rules = mirror_rules(match, order == 1, damage_scale);
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            Battle game = ok(Battle::create({rules, 2 * seed + order}));
            while (!game.finished()) game.step();
            REQUIRE(game.tick() < Tick{rules->time_limit});
            if (!game.winner()) continue;
            ++decided;
            blue_leads.at(order) += game.winner() == 0 ? 1 : -1;
        }
    }
    const int lead_of_blue = blue_leads[0] + blue_leads[1];
    const int lead_of_first_listed = blue_leads[0] - blue_leads[1];
    CHECK(std::abs(lead_of_blue) <= 3.5 * std::sqrt(decided));
    CHECK(std::abs(lead_of_first_listed) <= 3.5 * std::sqrt(decided));
}

}  // namespace

TEST_CASE("in short mirror matches, neither a side nor the order of listing wins beyond chance") {
    for (const MirrorMatch& match : mirror_matches()) check_is_fair(match, 10, 8);
}

TEST_CASE("over 400 seeds, neither a side nor the order of listing wins a mirror match" *
          doctest::test_suite("soak")) {
    for (const MirrorMatch& match : mirror_matches()) check_is_fair(match, 400, 1);
}

TEST_CASE("two equal units that roll no dice fall in the same tick") {
    for (const std::string unit : {"knight", "archer", "brute", "footman"}) {
        CAPTURE(unit);
        Arena arena;
        arena.scenario["teams"] = R"({"blue": {}, "red": {}})";
        arena.set("units." + unit + ".crit_chance", "0");
        Battle game = arena.place("blue", unit, 14, 20).place("red", unit, 26, 20).start();
        while (!game.finished()) game.step();
        CHECK(game.survivors(0) + game.survivors(1) == 0);
    }
}

TEST_CASE("strikes of one tick land together, in whichever order they were made") {
    // Two puppets each cast a skill at the dummy in the same tick.
    const auto together = [](Arena arena, const std::string& one, const std::string& other,
                             const auto& check) {
        arena.place("blue", "puppet", 5, 5).place("blue", "puppet", 5, 9);
        const SharedRules rules = arena.place("red", "dummy", 9, 7).rules();
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            Battle game = ok(Battle::create({rules, seed}));
            check(game,
                  play(game, 1, {cast_command(game, 0, one, 2), cast_command(game, 1, other, 2)}));
        }
    };
    Arena arena;
    arena.row("impacts", {{"id", "jab"}, {"power", "50"}, {"damage", "skill_damage"}});
    arena.skill("jab", R"({"action": "strike", "impact": "jab"})");
    SUBCASE("armour that is broken in this tick still counts") {
        together(arena.buffing("sunder"), "give_sunder", "jab",
                 [](Battle&, const auto& events) { CHECK(only<Hit>(events).at(0).amount == 50); });
    }
    SUBCASE("a ward keeps off a chill that lands with it") {
        arena.buffing("slow").buffing("ward");
        together(arena, "give_slow", "give_ward", [](Battle&, const auto& events) {
            CHECK(stages<BuffChanged>(events) ==
                  std::vector{BuffStage::applied, BuffStage::resisted});
        });
    }
}

TEST_CASE("when two teams declare a win in one tick it is a draw, except in a replay of 1.0") {
    Arena arena;
    arena.skill("blue_wins", R"({"action": "win", "team": "blue"})");
    arena.skill("red_wins", R"({"action": "win", "team": "red"})");
    Battle game = arena.place("blue", "puppet", 5, 5).place("red", "puppet", 9, 5).start();
    play(game, 1, {cast_command(game, 0, "blue_wins", 1), cast_command(game, 1, "red_wins", 0)});
    CHECK(game.finished());
    CHECK(!game.winner());

    arena.sources.plays_as_1_0 = true;
    Battle old = arena.start();
    play(old, 1, {cast_command(old, 0, "blue_wins", 1), cast_command(old, 1, "red_wins", 0)});
    CHECK(old.winner() == 0);
}

TEST_CASE("of two equally near enemies, or two units that race for a tile, either may be first") {
    Arena arena;
    arena.skill("build", R"({"action": "summon", "unit": "wall", "at": "target"})",
                {{"aim", "point"}, {"lobs", "true"}});
    arena.place("blue", "puppet", 5, 30).place("red", "puppet", 35, 30);
    arena.place("blue", "footman", 20, 5).place("red", "dummy", 16, 5).place("red", "dummy", 24, 5);
    const SharedRules rules = arena.rules();
    int blue_built = 0;
    int first_chosen = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Battle game = ok(Battle::create({rules, seed}));
        std::vector orders{cast_command(game, 0, "build", 0), cast_command(game, 1, "build", 1)};
        for (Command& order : orders) order.point = center_of({20, 30});
        const auto built = only<Spawned>(play(game, 1, orders));
        REQUIRE(built.size() == 1);
        blue_built += built[0].source == id_at(game, 0) ? 1 : 0;
        first_chosen += unit_at(game, 2).target == id_at(game, 3) ? 1 : 0;
    }
    CHECK(std::abs(blue_built - 50) <= 17);
    CHECK(std::abs(first_chosen - 50) <= 17);
}

TEST_CASE("units at the very edges of the map stay on it under every seed") {
    Arena arena;
    arena.map(12, 8, [](int x, int y) { return x == 6 && y > 1; });
    const SharedRules rules =
        arena.place("blue", "puppet", 0, 0).place("blue", "puppet", 11.99, 7.99).rules();
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Battle game = ok(Battle::create({rules, seed}));
        const Vec2 corner{0, 0};
        play(game, 200, {{.verb = Verb::move, .unit = id_at(game, 1), .point = corner}});
        CHECK(within(unit_at(game, 1).position, corner, 2));
        ok(Snapshot::of(game.state()).restore(game.state()));
    }
}

TEST_CASE("in a battle's trees, the old branch leaves before the new one starts") {
    Arena arena;
    arena.tree("wary", R"({"reactive_selector": [
        {"sequence": [{"condition": "check", "that": "mode.seconds > 0.1"},
                      {"action": "set", "key": "rage", "to": "self.speed"}]},
        {"action": "hold", "modifiers": "speed +5", "for": 100}]})");
    arena.set("units.puppet.ai", "wary").place("blue", "puppet", 5, 5);
    for (const bool as_1_0 : {false, true}) {
        arena.sources.plays_as_1_0 = as_1_0;
        Battle game = arena.start();
        play(game, 4);
        const Key<Fixed> rage = ok(game.rules().keys.resolve<Fixed>("rage"));
        CHECK(game.blackboard().get(id_at(game, 0), rage) == (as_1_0 ? 3 + 5 : 3));
    }
}
