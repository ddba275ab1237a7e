#include <tests/sim_bridge/battle/arena.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// Two blue puppets in slots 0 and 1, and a red `victim` in slot 2.
Battle buff_trial(Arena& arena, const std::string& victim = "dummy") {
    return arena.place("blue", "puppet", 5, 5)
        .place("blue", "puppet", 5, 9)
        .place("red", victim, 20, 5)
        .start();
}

std::vector<BuffView> buffs_on_victim(const Battle& game) {
    std::vector<BuffView> buffs;
    game.each_buff(id_at(game, 2), [&](const BuffView& buff) { buffs.push_back(buff); });
    return buffs;
}

std::vector<Event> give(Battle& game, const std::string& buff, int ticks = 1,
                        std::uint32_t caster = 0) {
    return play(game, ticks, {cast_command(game, caster, "give_" + buff, 2)});
}

}  // namespace

TEST_CASE("a 3 s stun and a 5 s freeze that land together root at 4 s and free at 5 s") {
    Arena arena;
    arena.row("buffs", {{"id", "stun3"}, {"duration", "3"}, {"modifiers", "can_move lock"}});
    arena.row("buffs", {{"id", "freeze5"},
                        {"name", "Frost Nova"},
                        {"duration", "5"},
                        {"modifiers", "can_move lock"}});
    Battle game = buff_trial(arena.buffing("stun3").buffing("freeze5"), "puppet");
    play(game, 1,
         {cast_command(game, 0, "give_stun3", 2),
          cast_command(game, 1, "give_freeze5", 2),
          {.verb = Verb::move, .team = 1, .unit = id_at(game, 2), .point = {30, 5}}});
    CHECK(game.why(id_at(game, 2), attribute::can_move).sources.size() == 2);

    play(game, 4 * ticks_per_second);
    const AttributeView why = game.why(id_at(game, 2), attribute::can_move);
    CHECK(why.total == 0);
    REQUIRE(why.sources.size() == 1);
    CHECK(why.sources[0].origin.name.english == "Frost Nova");
    CHECK(why.sources[0].origin.source == id_at(game, 1));
    CHECK(why.sources[0].origin.ticks_left == ticks_per_second);

    play(game, ticks_per_second - 1);
    CHECK(origins(game, 2, attribute::can_move) == "freeze5");
    play(game, 1);
    CHECK(game.why(id_at(game, 2), attribute::can_move).total == 1);
    CHECK(unit_at(game, 2).position == Vec2{20, 5});
    play(game, 2);  // one to decide, and one to take the step
    CHECK(unit_at(game, 2).position.x > 20);
}

TEST_CASE("a long haste and a short slow leave a unit's speed at 120, 60, 120, then 100") {
    Arena arena;
    arena.row("buffs", {{"id", "haste"}, {"duration", "4"}, {"modifiers", "speed *1.2"}});
    Battle game = buff_trial(arena.buffing("haste").buffing("slow"));
    const auto speed = [&] { return game.why(id_at(game, 2), attribute::speed).total; };
    give(game, "haste");
    CHECK(speed() == 120);
    give(game, "slow");
    CHECK(speed() == 60);
    play(game, 2 * ticks_per_second);
    CHECK(speed() == 120);
    play(game, 2 * ticks_per_second);
    CHECK(speed() == 100);
}

TEST_CASE("applying a buff again restarts, extends or keeps its time, and stacks up to its limit") {
    for (const auto& [refresh, left] :
         std::map<std::string, Tick>{{"restart", 51}, {"extend", 151}, {"keep", 31}}) {
        Arena arena;
        arena.row("buffs", {{"id", "mark"},
                            {"duration", "2"},
                            {"refresh", refresh},
                            {"max_stacks", "2"},
                            {"modifiers", "speed -10"}});
        Battle game = buff_trial(arena.buffing("mark"));
        for (const std::uint32_t caster : {0U, 1U, 0U}) give(game, "mark", 10, caster);
        const std::vector<BuffView> buffs = buffs_on_victim(game);
        REQUIRE(buffs.size() == 1);
        CHECK(buffs[0].ticks_left == left);
        CHECK(buffs[0].stacks == 2);
        CHECK(game.why(id_at(game, 2), attribute::speed).total == 80);
    }
}

TEST_CASE("a buff that is kept for each source has a copy from each") {
    Arena arena;
    Battle game = buff_trial(arena.buffing("poison"));
    for (const std::uint32_t caster : {0U, 1U, 0U}) give(game, "poison", 1, caster);
    CHECK(buffs_on_victim(game).size() == 2);
}

TEST_CASE("a burn strikes once in each period, the last included, and for each stack") {
    Arena arena;
    Battle game = buff_trial(arena.buffing("burn"));
    const std::vector<Event> events = play(
        game, 200, {cast_command(game, 0, "give_burn", 2), cast_command(game, 1, "give_burn", 2)});
    CHECK(only<Hit>(events).size() == 6);
    CHECK(unit_at(game, 2).health == 1000 - 6 * 3);
    CHECK(stages<BuffChanged>(events) ==
          std::vector{BuffStage::applied, BuffStage::refreshed, BuffStage::expired});
}

TEST_CASE("a shield takes damage first, also after a restore, and ends when it is spent") {
    Arena arena;
    arena.row("impacts", {{"id", "thirty"}, {"power", "30"}, {"damage", "burn_damage"}});
    arena.skill("hit", R"({"action": "strike", "impact": "thirty"})");
    Battle game = buff_trial(arena.buffing("shield"));
    give(game, "shield");
    play(game, 1, {cast_command(game, 0, "hit", 2)});
    CHECK(unit_at(game, 2).shield == 15);
    CHECK(unit_at(game, 2).health == 1000);
    ok(Snapshot::of(game.state()).restore(game.state()));
    const std::vector<Event> events = play(game, 1, {cast_command(game, 0, "hit", 2)});
    CHECK(only<Hit>(events).at(0).absorbed == 15);
    CHECK(stages<BuffChanged>(events) == std::vector{BuffStage::spent});
    CHECK(unit_at(game, 2).health == 985);
}

TEST_CASE("a dispel removes only buffs with its tags") {
    Arena arena;
    arena.skill("strip", R"({"action": "strike", "impact": "strip"})");
    Battle game = buff_trial(arena.buffing("shield").buffing("slow"));
    give(game, "shield");
    give(game, "slow");
    play(game, 1, {cast_command(game, 0, "strip", 2)});
    REQUIRE(buffs_on_victim(game).size() == 1);
    CHECK(buffs_on_victim(game)[0].rule->name.id == "slow");
}

TEST_CASE("an immunity removes what it covers, and keeps it off until it ends") {
    Arena arena;
    Battle game = buff_trial(arena.buffing("ward").buffing("slow").buffing("stun"));
    give(game, "slow");
    CHECK(stages<BuffChanged>(give(game, "ward")) ==
          std::vector{BuffStage::applied, BuffStage::dispelled});
    CHECK(stages<BuffChanged>(give(game, "slow")) == std::vector{BuffStage::resisted});
    CHECK(stages<BuffChanged>(give(game, "stun", 3 * ticks_per_second)).at(0) ==
          BuffStage::applied);
    CHECK(stages<BuffChanged>(give(game, "slow")) == std::vector{BuffStage::applied});
}

TEST_CASE("a unit type's own immunity resists a buff") {
    Arena arena;
    Battle game = buff_trial(arena.buffing("stun"), "wall");
    CHECK(stages<BuffChanged>(give(game, "stun")) == std::vector{BuffStage::resisted});
}

TEST_CASE("a unit still attacks in the tick in which it is stunned, and then no more") {
    Arena arena;
    arena.row("impacts", {{"id", "knock"}, {"buff", "stun"}});
    arena.row("projectiles", {{"id", "flash"}, {"speed", "300"}, {"range", "20"}});
    arena.row("weapons", {{"id", "quick"}, {"impact", "blow"}, {"range", "5"}, {"reload", "0"}});
    arena.skill("knock", R"({"action": "shoot", "projectile": "flash", "impact": "knock"})");
    Battle game = arena.place("blue", "puppet", 5, 5)
                      .place("red", "footman", 8, 5, R"("weapon": "quick")")
                      .start();
    CHECK(only<Attacked>(play(game, 1, {cast_command(game, 0, "knock", 1)})).size() == 1);

    const std::vector<Event> stunning = play(game, 1);
    CHECK(stages<BuffChanged>(stunning) == std::vector{BuffStage::applied});
    CHECK(only<Attacked>(stunning).size() == 1);
    CHECK(only<Attacked>(play(game, 45)).empty());
    CHECK(unit_at(game, 1).activity == Activity::disabled);
}

TEST_CASE("equipment is one more source, for its team and wearer only") {
    Arena arena;
    arena.place("blue", "puppet", 5, 5).place("blue", "dummy", 5, 9).place("red", "puppet", 20, 5);
    const Battle game = arena.start(
        {{.name = "Amulet", .modifiers = "max_health +20%"},
         {.name = "Grip", .modifiers = "speed +1; weapon.range =2", .wearer = "puppet"}});
    CHECK(unit_at(game, 0).health == 1200);
    CHECK(unit_at(game, 0).range == 2);
    CHECK(unit_at(game, 1).health == 1200);
    CHECK(unit_at(game, 2).health == 1000);
    CHECK(origins(game, 0, attribute::speed) == "Grip");
    CHECK(origins(game, 1, attribute::speed).empty());

    const std::string message = refusal(Battle::create(
        {game.setup().rules,
         0,
         {{"Boots", "sped +1"}, {"Hat", "armor +1", 0, "nobody"}, {"Cape", "", 5}}}));
    CHECK(message ==
          Containing{R"(equipment "Boots": there is no attribute "sped"; did you mean "speed"?)"});
    CHECK(message == Containing{R"(equipment "Hat": there is no unit "nobody")"});
    CHECK(message == Containing{R"(equipment "Cape": there is no team 5)"});
    CHECK(refusal(Battle::create({})) == Containing{"needs rules"});
}
