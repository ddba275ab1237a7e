#include <tests/sim_bridge/battle/arena.hpp>

#include <algorithm>
#include <set>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// A blue puppet in slot 0 and a red one in slot 1, seven tiles apart. Both can `kill` and `jolt`.
Battle duel(Arena& arena) {
    arena.row("impacts", {{"id", "kill"}, {"power", "9999"}, {"damage", "burn_damage"}});
    arena.skill("kill", R"({"action": "strike", "impact": "kill"})");
    arena.skill("jolt", R"({"action": "strike", "impact": "disrupt"})");
    return arena.place("blue", "puppet", 5, 5).place("red", "puppet", 12, 5).start();
}

const std::string make_everything = R"({"sequence": [
    {"action": "hold", "modifiers": "can_move lock"},
    {"action": "hold", "modifiers": "armor -5", "at": "target"},
    {"action": "effect", "name": "glow"},
    {"action": "sound", "name": "hum"},
    {"action": "shoot", "projectile": "snail", "impact": "volley"},
    {"action": "area", "impact": "blizzard", "every": 500, "for": 500},
    {"action": "summon", "unit": "dummy", "count": 2},
    {"wait": 20}]})";

Arena workshop(const Arena::Cells& cells = {}) {
    Arena arena;
    arena.row("projectiles", {{"id", "snail"}, {"speed", "1"}, {"range", "20"}});
    arena.skill("make", make_everything, cells);
    return arena;
}

/// Casts, cues, projectiles, areas and units.
std::vector<int> stock_of(const Battle& game) {
    return {count_of(game, "cast"), count_of(game, "cue"), count_of(game, "projectile"),
            count_of(game, "area"), count_of(game, "unit")};
}

Fixed key_of(const Battle& game, Entity holder, std::string_view key) {
    return game.blackboard().get(holder, ok(game.rules().keys.resolve<Fixed>(key)));
}

}  // namespace

TEST_CASE("an interrupted skill releases its locks, projectiles, summons, hit boxes and cues") {
    Arena arena = workshop();
    Battle game = duel(arena.buffing("stun"));
    play(game, 5, {cast_command(game, 0, "make", 1)});
    CHECK(stock_of(game) == std::vector{1, 2, 1, 1, 4});
    CHECK(origins(game, 1, attribute_named(game, "armor")) == "make");
    CHECK(unit_at(game, 0).activity == Activity::casting);

    Command cause;
    std::string locks;
    SUBCASE("by an impact") {
        cause = cast_command(game, 1, "jolt", 0);
    }
    SUBCASE("by an order") {
        cause = {.unit = id_at(game, 0)};
    }
    SUBCASE("by a stun") {
        cause = cast_command(game, 1, "give_stun", 0);
        locks = "stun";
    }
    SUBCASE("by death, which leaves the corpse unable to move") {
        cause = cast_command(game, 1, "kill", 0);
        locks = "dead";
    }
    const auto seen = stages<CastChanged>(play(game, 1, {cause}));
    CHECK(std::count(seen.begin(), seen.end(), CastStage::interrupted) == 1);
    CHECK(stock_of(game) == std::vector{0, 0, 0, 0, 2});
    CHECK(origins(game, 0, attribute::can_move) == locks);
    CHECK(game.why(id_at(game, 0), attribute::can_move).total == (locks.empty() ? 1 : 0));
    CHECK(origins(game, 1, attribute_named(game, "armor")).empty());
    CHECK(game.survivors(0) == (locks == "dead" ? 0 : 1));
}

TEST_CASE("a finished skill leaves its projectiles, areas and summons to the caster") {
    Arena arena = workshop({{"interruptible", "false"}});
    Battle game = duel(arena);
    play(game, 5, {cast_command(game, 0, "make", 1)});
    CHECK(stages<CastChanged>(play(game, 20, {cast_command(game, 1, "jolt", 0)})).back() ==
          CastStage::finished);
    CHECK(stock_of(game) == std::vector{0, 0, 1, 1, 4});
    CHECK(game.origin(id_at(game, 2)).source == id_at(game, 0));

    CHECK(only<Died>(play(game, 1, {cast_command(game, 1, "kill", 0)})).size() == 3);
    CHECK(stock_of(game) == std::vector{0, 0, 1, 0, 2});  // the shot flies on
    play(game, 2 * ticks_per_second);
    CHECK(stock_of(game) == std::vector{0, 0, 0, 0, 1});
}

TEST_CASE("when a channel's parallel sibling fails, only its lock is freed, in that tick") {
    Arena arena;
    arena.skill("channel", R"({"selector": [
        {"parallel": [
            {"action": "hold", "modifiers": "can_move lock", "for": 100},
            {"invert": {"wait": 10}}]},
        {"wait": 50}]})");
    arena.row("buffs", {{"id", "root"}, {"duration", "9"}, {"modifiers", "can_move lock"}});
    Battle game = duel(arena.buffing("root"));
    play(game, 10, {cast_command(game, 0, "channel", 1), cast_command(game, 1, "give_root", 0)});
    CHECK(origins(game, 0, attribute::can_move) == "channel, root");
    CHECK(game.why(id_at(game, 0), attribute::can_move).sources.at(0).origin.ticks_left == 91);
    play(game, 1);
    CHECK(origins(game, 0, attribute::can_move) == "root");
    CHECK(count_of(game, "cast") == 1);
}

TEST_CASE("a volley interrupted after two shots fires three more when it is cast again") {
    Arena arena;
    Battle game = duel(arena);
    std::set<Entity> shots;
    const auto watch = [&](int ticks, std::vector<Command> commands) {
        for (; ticks > 0; --ticks, commands.clear()) {
            game.step(commands);
            game.each_projectile([&](const ProjectileView& shot) { shots.insert(shot.id); });
        }
    };
    watch(22, {cast_command(game, 0, "volley", 1)});
    watch(8 * ticks_per_second, {cast_command(game, 1, "jolt", 0)});
    CHECK(shots.size() == 2);
    watch(2 * ticks_per_second, {cast_command(game, 0, "volley", 1)});
    CHECK(shots.size() == 5);
}

TEST_CASE("a once-per-battle skill works again, with the same hash, after a restore") {
    Arena arena;
    arena.skill("once", R"({"action": "strike", "impact": "volley"})", {{"uses", "1"}});
    Battle game = duel(arena);
    play(game, 3);
    const Snapshot before = Snapshot::of(game.state());
    const Command once = cast_command(game, 0, "once", 1);
    CHECK(only<Hit>(play(game, 5, {once})).size() == 1);
    CHECK(game.dry_run(once).error().reason == Refusal::used_up);
    game.each_skill(once.unit, [&](const SkillView& skill) {
        CHECK((skill.uses_left == 0) == (skill.skill == once.what));
    });

    Battle fresh = ok(Battle::create(game.setup()));
    ok(before.restore(fresh.state()));
    CHECK(only<Hit>(play(fresh, 5, {once})).size() == 1);
    CHECK(hash_of(fresh.state()) == hash_of(game.state()));
}

TEST_CASE("one unit runs its AI and several skills at once, and shows each tree") {
    Arena arena;
    arena.skill("first", R"({"wait": 50})")
        .skill("second", R"({"sequence": [{"wait": 0}, {"wait": 50}]})");
    Battle game = duel(arena);
    play(game, 1, {cast_command(game, 0, "first", 1)});
    play(game, 1, {cast_command(game, 0, "second", 1)});
    CHECK(game.dry_run(cast_command(game, 0, "first", 1)).error().reason == Refusal::cannot_cast);
    std::string shown;
    game.each_tree(id_at(game, 0), [&](const TreeView& tree) {
        shown += tree.shape.name();
        for (std::size_t node = 0; node < tree.shape.nodes().size(); ++node) {
            shown += ' ' + std::string(to_string(tree.shape.status(tree.cursor, node)));
        }
        shown += "; ";
    });
    CHECK(shown == "puppet success; first running; second running success running; ");
}

TEST_CASE("an area strikes, in id order, each enemy whose body touches it") {
    Arena arena;
    arena.skill("ring", R"({"action": "strike", "impact": "cleave"})");
    arena.skill("wall",
                R"({"action": "area", "impact": "volley", "size": [1, 6], "every": 5, "for": 10})");
    arena.place("blue", "puppet", 5, 5).place("red", "dummy", 22, 21).place("red", "dummy", 20, 20);
    arena.place("red", "dummy", 20, 23).place("blue", "dummy", 19, 20);
    Battle game = arena.start();
    const auto struck = [&](const std::string& skill) {
        std::vector<std::uint32_t> slots;
        for (const Hit& hit : only<Hit>(play(game, 30, {cast_command(game, 0, skill, 2)}))) {
            slots.push_back(slot_of(hit.unit));
        }
        return slots;
    };
    CHECK(struck("ring") == std::vector<std::uint32_t>{1, 2});
    CHECK(struck("wall") == std::vector<std::uint32_t>{2, 3, 2, 3});
    CHECK(count_of(game, "area") == 0);
}

TEST_CASE("summons keep to their limit and their time") {
    Arena arena;
    arena.skill("call",
                R"({"action": "summon", "unit": "dummy", "count": 2, "at_most": 3, "for": 30})");
    Battle game = duel(arena);
    const auto call = [&] { return play(game, 10, {cast_command(game, 0, "call", 1)}); };
    CHECK(only<Spawned>(call()).size() == 2);
    CHECK(only<Spawned>(call()).size() == 1);
    CHECK(stages<CastChanged>(call()).back() == CastStage::failed);
    CHECK(game.origin(id_at(game, 2)).ticks_left == 1);
    CHECK(only<Died>(play(game, 1)).size() == 2);
    CHECK(game.survivors(0) == 2);
}

TEST_CASE("summons that summon without end are cut off at a fixed depth") {
    Arena arena;
    arena.tree("breed", R"({"action": "summon", "unit": "breeder", "at_most": 1})");
    arena.row("units", {{"id", "breeder"}, {"ai", "breed"}});
    Battle game = arena.place("blue", "breeder", 20, 20).start();
    play(game, 40);
    CHECK(game.survivors(0) == 17);
}

TEST_CASE("two presses of a button in one tick both arrive, once, with their data") {
    Arena arena;
    arena.tree("counter", R"({"action": "receive", "name": "tap", "add_to": "rage"})");
    arena.row("units", {{"id", "counter"}, {"ai", "counter"}});
    Battle game = arena.place("blue", "counter", 5, 5).place("blue", "counter", 9, 5).start();
    const auto tap = [&](std::uint32_t slot, Fixed amount) {
        return Command{
            .verb = Verb::signal, .unit = id_at(game, slot), .what = 3, .amount = amount};
    };
    REQUIRE(game.rules().signals.at(3) == "tap");
    play(game, 5, {tap(1, 100), tap(0, 2), tap(0, 5)});
    CHECK(key_of(game, id_at(game, 0), "rage") == 7);
    CHECK(key_of(game, id_at(game, 1), "rage") == 100);
}

TEST_CASE("a unit hears of each hit once, and remembers who struck it") {
    Arena arena;
    arena.row("impacts", {{"id", "thirty"}, {"power", "30"}, {"damage", "burn_damage"}});
    arena.skill(
        "jab",
        R"({"sequence": [{"action": "strike", "impact": "thirty"}, {"action": "strike", "impact": "thirty"}]})");
    Battle game = arena.place("blue", "puppet", 5, 5)
                      .place("red", "brute", 30, 5)
                      .place("blue", "dummy", 35, 5)
                      .start();
    play(game, 5, {cast_command(game, 0, "jab", 1)});
    CHECK(key_of(game, id_at(game, 1), "rage") == 60);
    CHECK(unit_at(game, 1).target == id_at(game, 0));
}

TEST_CASE("trees share the blackboard and signal one another") {
    Arena arena;
    arena.skill("report", R"({"sequence": [
        {"action": "set", "key": "rage", "on": "target", "to": "distance + self.team"},
        {"wait": {"value": "formula", "is": "target.rage"}},
        {"action": "send", "name": "done", "to": "mode", "amount": "mode.seconds * 30"}]})");
    arena.tree("listen", R"({"retry": "forever", "child": {"sequence": [
        {"condition": "signal", "name": "done"},
        {"action": "receive", "name": "done", "add_to": "rage"}]}})");
    arena.scenario["script"] = R"("listen")";
    Battle game = duel(arena);
    play(game, 20, {cast_command(game, 0, "report", 1)});
    CHECK(key_of(game, id_at(game, 1), "rage") == 7);
    CHECK(round_to_int(key_of(game, game.mode(), "rage")) == 8);
}

TEST_CASE("a healer mends the ally with the lowest share of its health, up to its maximum") {
    Arena arena;
    arena.row("units", {{"id", "frail"}, {"max_health", "20"}});
    arena.row("impacts", {{"id", "quake"},
                          {"affects", "allies"},
                          {"radius", "9"},
                          {"power", "10"},
                          {"damage", "burn_damage"}});
    arena.skill("quake", R"({"action": "strike", "impact": "quake", "at": "self"})",
                {{"aim", "self"}});
    Battle game = arena.place("blue", "puppet", 5, 5)
                      .place("blue", "shaman", 7, 5)
                      .place("blue", "frail", 9, 5)
                      .start();
    const std::vector<Healed> heals =
        only<Healed>(play(game, 30, {cast_command(game, 0, "quake", 0)}));
    REQUIRE(heals.size() == 1);
    CHECK(heals[0].unit == id_at(game, 2));
    CHECK(heals[0].amount == 10);
    CHECK(unit_at(game, 2).health == 20);
}
