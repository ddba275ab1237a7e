#include <sim_bridge/battle/totals.hpp>

#include <tests/sim_bridge/battle/arena.hpp>
#include <tests/support/mistakes.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

Total sum_of(const std::vector<Total>& rows, Total sum = {}) {
    for (const Total& row : rows) {
        sum.damage += row.damage;
        sum.healing += row.healing;
        sum.kills += row.kills;
    }
    return sum;
}

}  // namespace

TEST_CASE("a battle's totals add up to its events, by unit and by weapon and skill together") {
    Battle game = ok(Battle::create({shipped("skirmish"), 7}));
    Totals totals(game.setup().rules);
    Total expected;
    while (!game.finished()) {
        const std::vector<Event> events = play(game, 1);
        totals.add(game);
        for (const Hit& hit : only<Hit>(events)) expected.damage += hit.amount;
        for (const Healed& healed : only<Healed>(events)) expected.healing += healed.amount;
        for (const Died& died : only<Died>(events)) expected.kills += died.source ? 1 : 0;
    }
    REQUIRE(expected.healing > 0);
    for (const Total& sum :
         {sum_of(totals.rows(Totals::By::unit)),
          sum_of(totals.rows(Totals::By::skill), sum_of(totals.rows(Totals::By::weapon)))}) {
        CHECK(sum.damage == expected.damage);
        CHECK(sum.healing == expected.healing);
        CHECK(sum.kills == expected.kills);
    }
    for (const Totals::By by : {Totals::By::unit, Totals::By::weapon, Totals::By::skill}) {
        for (const Total& row : totals.rows(by)) CHECK((row.team && row.name));
    }
}

TEST_CASE("a burn counts for the skill that lit it, after a restore and when its caster is gone") {
    Arena arena;
    arena.row("impacts", {{"id", "doom"}, {"power", "5000"}, {"damage", "skill_damage"}});
    arena.skill("doom", R"({"action": "strike", "impact": "doom"})");
    arena.skill("light", R"({"action": "shoot", "projectile": "fireball", "impact": "fireball"})");
    Battle game = arena.place("blue", "puppet", 5, 5).place("red", "puppet", 12, 5).start();
    Totals totals(game.setup().rules);
    std::vector orders{cast_command(game, 0, "light", 1), cast_command(game, 1, "doom", 0)};
    for (int tick = 0; tick < 150; ++tick) {
        game.step(std::exchange(orders, {}));
        totals.add(game);
        ok(Snapshot::of(game.state()).restore(game.state()));
    }
    const std::vector<Total> skills = totals.rows(Totals::By::skill);
    REQUIRE(skills.size() == 2);
    CHECK(skills[0].team->id == "blue");
    CHECK(skills[0].name->id == "light");
    CHECK(skills[0].damage == 12 + 9);  // the blast, and six burns of 1.5
    CHECK(skills[1].name->id == "doom");
    CHECK(skills[1].kills == 1);

    CHECK(mistakes_in([&] { totals.add(ok(Battle::create({shipped("siege")}))); }) ==
          Containing{"other rules"});
}
