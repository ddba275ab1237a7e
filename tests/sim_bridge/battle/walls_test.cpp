#include <tests/sim_bridge/battle/arena.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// A field that a wall at x = 10 cuts in two.
Arena walled() {
    Arena arena;
    arena.map(20, 12, [](int x, int) { return x == 10; });
    return arena;
}

std::size_t hits_in(Battle game, int ticks, const std::vector<Command>& commands = {}) {
    return only<Hit>(play(game, ticks, commands)).size();
}

}  // namespace

TEST_CASE("a guard and a footman with a wall between them are not hurt") {
    Arena arena = walled();
    const SharedRules rules =
        arena.place("blue", "guard", 9.5, 5.5).place("red", "footman", 11.5, 5.5).rules();
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CHECK(hits_in(ok(Battle::create({rules, seed})), 150) == 0);
    }
}

TEST_CASE("no blow or shot slips between two walls that touch at a corner") {
    for (const char* unit : {"guard", "bowman", "slinger"}) {
        Arena arena;
        arena.map(12, 12, [](int x, int y) { return x + y == 11; });
        arena.place("blue", unit, 5.5, 5.5).place("red", unit, 6.5, 6.5);
        CHECK(hits_in(arena.start(), 90) == 0);
    }
}

TEST_CASE("a unit does not see an enemy behind a wall, and takes on one that is further off") {
    Arena arena = walled();
    arena.place("blue", "bowman", 9, 2).place("red", "dummy", 11.5, 2).place("red", "dummy", 9, 8);
    Battle game = arena.start();
    CHECK(only<Attacked>(play(game, 5)).at(0).target == id_at(game, 2));
}

TEST_CASE("an archer walks round a wall until it has a clear shot") {
    Arena arena;
    arena.map(20, 12, [](int x, int y) { return x == 10 && y < 8; });
    Battle game = arena.place("blue", "bowman", 8, 3).place("red", "dummy", 13, 3).start();
    CHECK(only<Attacked>(play(game, 30)).empty());
    CHECK(!only<Hit>(play(game, 150)).empty());
}

TEST_CASE("only a weapon that lobs reaches over a wall") {
    for (const std::string weapon : {"spear", "crossbow", "shortbow", "catapult_arm"}) {
        CAPTURE(weapon);
        Arena arena = walled();
        arena.place("blue", "guard", 9.5, 5.5, R"("weapon": ")" + weapon + '"');
        arena.place("red", "dummy", 11.5, 5.5);
        CHECK((hits_in(arena.start(), 30) != 0) == (weapon == "catapult_arm"));
        CHECK(hits_in(Arena(arena).set("weapons." + weapon + ".lobs", "true").start(), 30) != 0);
        CHECK(hits_in(arena.set("weapons." + weapon + ".lobs", "false").start(), 30) == 0);
    }
}

TEST_CASE("only a skill that lobs reaches over a wall, by order or by an AI's choice") {
    for (const char* tree : {R"({"action": "strike", "impact": "volley"})",
                             R"({"action": "shoot", "projectile": "bolt", "impact": "volley"})",
                             R"({"action": "area", "impact": "blizzard", "every": 1, "for": 5})"}) {
        for (const bool lobs : {false, true}) {
            CAPTURE(tree);
            Arena arena = walled();
            arena.skill("toss", tree, {{"lobs", lobs ? "true" : "false"}});
            arena.place("blue", "puppet", 7, 5).place("red", "dummy", 13, 5);
            Battle game = arena.start();
            CHECK(only<Hit>(play(game, 60, {cast_command(game, 0, "toss", 1)})).empty() == !lobs);

            arena.tree("tosser", R"({"action": "cast", "skill": "toss"})");
            arena.set("units.puppet.ai", "tosser").set("units.puppet.sight", "10");
            CHECK((hits_in(arena.start(), 20) != 0) == lobs);
        }
    }
}

TEST_CASE("a blast does not go through a wall") {
    Arena arena = walled();
    arena.skill("nova", R"({"action": "strike", "impact": "frost_nova", "at": "self"})");
    arena.place("blue", "puppet", 9, 5).place("red", "dummy", 7, 5).place("red", "dummy", 11.5, 5);
    Battle game = arena.start();
    const auto hits = only<Hit>(play(game, 1, {cast_command(game, 0, "nova", 1)}));
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].unit == id_at(game, 1));
}

TEST_CASE("a wall that rises in front of a shot takes the hit") {
    for (const std::string projectile : {"arrow", "bolt"}) {
        Arena arena;
        arena.skill("fire", R"({"action": "shoot", "impact": "volley", "projectile": ")" +
                                projectile + "\"}");
        arena.place("blue", "puppet", 5, 5.5).place("red", "puppet", 17, 5.5);
        Battle game = arena.start();
        play(game, 2, {cast_command(game, 0, "fire", 1)});
        Command raise = cast_command(game, 1, "barricade", 1);
        raise.point = center_of({14, 5});
        const auto hits = only<Hit>(play(game, 40, {raise}));
        REQUIRE(hits.size() == 1);
        CHECK(game.unit(hits[0].unit)->rule->name.id == "wall");
    }
}

TEST_CASE("a tower in a wall shoots, and is struck, on both sides of it") {
    for (const double x : {6.0, 15.0}) {
        Arena arena;
        arena.map(20, 12, [](int column, int row) { return column == 10 && row != 5; });
        Battle game = arena.place("blue", "tower", 10.5, 5.5).place("red", "footman", x, 4).start();
        play(game, 120);
        for (const std::uint32_t slot : {0U, 1U})
            CHECK(unit_at(game, slot).health < unit_at(game, slot).max_health);
    }
}
