#include <tests/sim_bridge/battle/arena.hpp>

#include <set>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// A bow of power 20 that loses a sixteenth a tile, and a target with 100 armour.
Arena range_day() {
    Arena arena;
    arena.row("projectiles", {{"id", "shaft"}, {"speed", "15"}, {"range", "20"}, {"power", "4"}});
    arena.row("weapons", {{"id", "bow"},
                          {"projectile", "shaft"},
                          {"impact", "blow"},
                          {"power", "20"},
                          {"range", "10"},
                          {"reload", "60"},
                          {"falloff", "0.0625"}});
    arena.row("awakenings",
              {{"weapon", "bow"}, {"level", "1"}, {"modifiers", "target.armor -100%"}});
    arena.row("awakenings", {{"weapon", "bow"},
                             {"level", "2"},
                             {"modifiers", "projectile.speed *2; shooter.attack +8"}});
    arena.row("awakenings", {{"weapon", "bow"}, {"level", "3"}, {"impact", "sunder"}});
    arena.row("units", {{"id", "plated"}, {"max_health", "1000"}, {"armor", "100"}});
    return arena;
}

Battle one_archer(Arena& arena, int awakening) {
    arena.place("blue", "puppet", 5, 5,
                R"("weapon": "bow", "awakening": )" + std::to_string(awakening));
    return arena.place("red", "plated", 9, 5).start();
}

/// Has unit 0 attack unit 1, and stops at the first hit.
Hit first_hit(Battle& game) {
    std::vector<Event> events =
        play(game, 1, {{.verb = Verb::attack, .unit = id_at(game, 0), .target = id_at(game, 1)}});
    while (only<Hit>(events).empty() && game.tick() < 200) events = play(game, 1);
    return only<Hit>(events).at(0);
}

std::map<std::string, Fixed> working_of(const Battle& game, const Hit& hit) {
    std::map<std::string, Fixed> values;
    for (const WorkingLine& line : explain(game.rules(), hit.working))
        values[line.name] = line.value;
    return values;
}

}  // namespace

TEST_CASE("a hit reads every party, and shows its working") {
    Arena arena = range_day();
    Battle game = one_archer(arena, 0);
    const Hit hit = first_hit(game);
    CHECK(hit.amount == 9);  // (20 + 4) * (1 - 4 / 16) / 2
    CHECK(unit_at(game, 1).health == 991);
    auto working = working_of(game, hit);
    CHECK(working["weapon.power"] == 20);
    CHECK(working["projectile.power"] == 4);
    CHECK(working["distance"] == 4);
    CHECK(working["target.armor"] == 100);
    CHECK(working["mode.damage_scale"] == 1);
    CHECK(working["carried"] == 18);
    CHECK(working["result"] == hit.amount);
    CHECK(describe(game.rules(), hit) == "unit 0 hits unit 1 for 9 (Attack)");
}

TEST_CASE("an awakening lowers the target's armour for its own hit only") {
    Arena arena = range_day();
    Battle game = one_archer(arena, 1);
    const Hit hit = first_hit(game);
    CHECK(hit.amount == 18);
    CHECK(game.tick() == 9);
    CHECK(game.why(hit.unit, attribute_named(game, "armor")).total == 100);
    CHECK(static_cast<std::size_t>(count_of(game, "")) == game.world().size());
}

TEST_CASE("awakenings add up, and change the projectile, the shooter and what follows a hit") {
    Arena arena = range_day();
    Battle game = one_archer(arena, 3);
    CHECK(first_hit(game).amount == 24);
    CHECK(game.tick() == 5);
    CHECK(origins(game, 0, attribute_named(game, "attack")) == "bow_2");
    CHECK(origins(game, 1, attribute_named(game, "armor")) == "sunder");
}

TEST_CASE("a game mode replaces the formula, or sets a key that it reads") {
    for (const auto& [mode, amount] :
         std::map<std::string, Fixed>{{"arcade", 1}, {"sudden_death", 18}}) {
        Arena arena = range_day();
        arena.scenario["mode"] = '"' + mode + '"';
        Battle game = one_archer(arena, 0);
        const Hit hit = first_hit(game);
        CHECK(hit.amount == amount);
        CHECK(working_of(game, hit).contains("carried") == (mode != "arcade"));
    }
}

TEST_CASE("each of the 40 weapons has 3 awakenings that do something, and hits at the last") {
    Arena arena;
    arena.scenario["map"] = "[40, 800]";
    const Rules& rules = *shipped("skirmish");
    REQUIRE(rules.weapons.size() == 40);
    int y = 0;
    for (const WeaponRule& weapon : rules.weapons) {
        REQUIRE(weapon.awakenings.size() == 3);
        for (const AwakeningRule& awakening : weapon.awakenings) {
            CHECK((!awakening.modifiers.empty() || awakening.impact != no_rule));
            CHECK_FALSE(awakening.name.in("zh").empty());
        }
        arena.place("blue", "footman", 5, y + 5,
                    R"("awakening": 3, "weapon": ")" + weapon.name.id + '"');
        arena.place("red", "dummy", 7, y + 5);
        y += 20;
    }
    Battle game = arena.start();
    std::set<Entity> shooters;
    for (const Hit& hit : only<Hit>(play(game, 25))) {
        if (hit.amount > 0) shooters.insert(hit.source);
    }
    CHECK(shooters.size() == 40);
}

TEST_CASE("a straight shot hits the first enemy in its way, at any speed, and misses a dodger") {
    Arena arena;
    arena.row("projectiles",
              {{"id", "ray"}, {"flight", "straight"}, {"speed", "300"}, {"range", "20"}});
    arena.row("projectiles",
              {{"id", "ball"}, {"flight", "straight"}, {"speed", "6"}, {"range", "20"}});
    arena.row("projectiles", {{"id", "moth"}, {"speed", "6"}, {"range", "20"}});
    for (const std::string type : {"ray", "ball", "moth"}) {
        arena.skill(type,
                    R"({"action": "shoot", "impact": "volley", "projectile": ")" + type + "\"}");
    }
    arena.place("blue", "puppet", 5, 5).place("red", "dummy", 13, 5).place("red", "dummy", 9, 5);
    Battle game = arena.place("blue", "dummy", 7, 5).place("red", "puppet", 5, 12).start();
    CHECK(only<Hit>(play(game, 3, {cast_command(game, 0, "ray", 1)})).at(0).unit == id_at(game, 2));

    const auto hits_on_runner = [&](const std::string& type, Vec2 to) {
        const Command run{.verb = Verb::move, .team = 1, .unit = id_at(game, 4), .point = to};
        return only<Hit>(play(game, 120, {cast_command(game, 0, type, 4), run})).size();
    };
    CHECK(hits_on_runner("ball", {1, 12}) == 0);
    CHECK(hits_on_runner("moth", {5, 12}) == 1);
    CHECK(count_of(game, "projectile") == 0);
}

TEST_CASE("of 40 equally distant enemies, the seed picks the one to attack") {
    Arena arena;
    std::vector<std::pair<int, int>> ring;  // 5,525 is a sum of two squares in 48 ways
    for (int x = 74; x >= -74; --x) {
        for (int y = -74; y <= 74; ++y) {
            if (x * x + y * y == 5525 && ring.size() < 40) ring.emplace_back(x, y);
        }
    }
    REQUIRE(ring.size() == 40);
    arena.scenario["map"] = "[200, 200]";
    arena.row(
        "units",
        {{"id", "scout"}, {"sight", "90"}, {"speed", "1"}, {"weapon", "dagger"}, {"ai", "sentry"}});
    arena.place("blue", "scout", 100, 100);
    for (const auto& [x, y] : ring) arena.place("red", "dummy", 100 + x, 100 + y);
    const auto target_under = [rules = arena.rules()](std::uint64_t seed) {
        Battle game = ok(Battle::create({rules, seed}));
        play(game, 1);
        return unit_at(game, 0).target;
    };
    CHECK(target_under(1) == target_under(1));
    CHECK(target_under(1) != target_under(2));
}

TEST_CASE("a unit that cannot be hit is neither sought nor struck") {
    Arena arena;
    arena.skill("vanish", R"({"action": "hold", "modifiers": "can_be_hit lock", "for": 60})",
                {{"aim", "self"}});
    Battle game = arena.place("blue", "puppet", 5, 5).place("red", "bowman", 10, 5).start();
    const std::vector<Event> events = play(game, 60, {cast_command(game, 0, "vanish", 0)});
    CHECK(only<Attacked>(events).size() == 1);  // loosed just before the cast took hold
    CHECK(only<Hit>(events).empty());
    CHECK(!only<Hit>(play(game, 20)).empty());
}
