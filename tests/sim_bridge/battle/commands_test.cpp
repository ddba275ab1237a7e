#include <tests/sim_bridge/battle/arena.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

TEST_CASE("a unit told to move walks there at its speed, past an enemy, and stops") {
    Arena arena;
    Battle game = arena.place("blue", "footman", 5, 5).place("red", "dummy", 8, 7).start();
    const Command move{.verb = Verb::move, .unit = id_at(game, 0), .point = {12, 5}};
    CHECK(only<Attacked>(play(game, 31, {move})).empty());
    CHECK(abs(unit_at(game, 0).position.x - Fixed::ratio(78, 10)) < Fixed::ratio(1, 100));
    CHECK(unit_at(game, 0).activity == Activity::moving);
    while (unit_at(game, 0).order == Verb::move && game.tick() < 100) play(game, 1);
    CHECK(within(unit_at(game, 0).position, move.point, Fixed::ratio(1, 4)));
    CHECK(!only<Attacked>(play(game, 60)).empty());  // its AI has taken over again
}

TEST_CASE("a unit told to attack pursues that target, and one on the march fights what it meets") {
    for (const Verb verb : {Verb::attack, Verb::march}) {
        Arena arena;
        Battle game = arena.place("blue", "footman", 5, 5)
                          .place("red", "dummy", 8, 7)
                          .place("red", "dummy", 18, 5)
                          .start();
        const auto attacks =
            only<Attacked>(play(game, 200, {{verb, 0, id_at(game, 0), id_at(game, 2), {30, 5}}}));
        CHECK(attacks.at(0).target == id_at(game, verb == Verb::attack ? 2 : 1));
    }
}

TEST_CASE("a unit told to cast walks into range first") {
    Arena arena;
    Battle game = arena.place("blue", "puppet", 5, 5).place("red", "dummy", 19, 5).start();
    CHECK(only<CastChanged>(play(game, 55, {cast_command(game, 0, "volley", 1)})).empty());
    CHECK(only<Hit>(play(game, 60)).size() == 3);
    CHECK(round_to_int(unit_at(game, 0).position.x) == 11);
}

TEST_CASE("a unit finds its way round a barricade that rises in its path") {
    Arena arena;
    Battle game = arena.place("blue", "puppet", 5, 5).place("red", "puppet", 12, 9).start();
    play(game, 5,
         {{.verb = Verb::move, .unit = id_at(game, 0), .point = {16, Fixed::ratio(11, 2)}}});
    Command raise = cast_command(game, 1, "barricade", 1);
    raise.point = center_of({10, 5});
    CHECK(only<Spawned>(play(game, 1, {raise})).size() == 3);
    CHECK(game.map().blocked({10, 5}));
    for (int tick = 0; tick < 150; ++tick) {
        play(game, 1);
        REQUIRE(!game.map().blocked(tile_at(unit_at(game, 0).position)));
    }
    CHECK(round_to_int(unit_at(game, 0).position.x) == 16);
    play(game, 150);
    CHECK(!game.map().has_walls());
}

TEST_CASE("a squad that is sent to one point all gets there and comes to rest") {
    Arena arena;
    Battle game = arena.place("blue", "puppet", 5, 5, R"("count": 30)").start();
    std::vector<Command> orders;
    game.each_unit([&](const UnitView& unit) {
        orders.push_back({.verb = Verb::move, .unit = unit.id, .point = {15, 15}});
    });
    play(game, 10 * ticks_per_second, orders);
    game.each_unit([&](const UnitView& unit) {
        CHECK(unit.order == Verb::stop);
        CHECK(within(unit.position, {15, 15}, 5));
    });
}

TEST_CASE("a bad command is rejected for the reason that check gives, and changes nothing else") {
    Arena arena;
    arena.place("blue", "puppet", 5, 5)
        .place("red", "puppet", 9, 5)
        .place("blue", "wall", 20, 20)
        .place("blue", "tower", 30, 30);
    Battle game = arena.start();
    play(game, 40, {cast_command(game, 0, "volley", 1)});
    Battle twin = ok(Battle::create(game.setup()));
    ok(Snapshot::of(game.state()).restore(twin.state()));

    const Entity own = id_at(game, 0);
    const Entity enemy = id_at(game, 1);
    const std::vector<std::pair<Command, Refusal>> cases{
        {{.verb = static_cast<Verb>(77), .unit = own}, Refusal::unknown_verb},
        {{.unit = {own.index, own.generation + 1}}, Refusal::no_such_unit},
        {{.unit = game.mode()}, Refusal::no_such_unit},
        {{.unit = enemy}, Refusal::not_your_unit},
        {{.team = 200, .unit = own}, Refusal::not_your_unit},
        {{.unit = id_at(game, 2)}, Refusal::takes_no_orders},
        {{.verb = Verb::move, .unit = id_at(game, 3)}, Refusal::takes_no_orders},
        {{.verb = Verb::move, .unit = own, .point = {40, 0}}, Refusal::outside_the_map},
        {{.verb = Verb::march, .unit = own, .point = {Fixed::lowest(), Fixed::highest()}},
         Refusal::outside_the_map},
        {{.verb = Verb::attack, .unit = own, .target = own}, Refusal::bad_target},
        {{.verb = Verb::attack, .unit = own}, Refusal::bad_target},
        {{.verb = Verb::cast, .unit = own, .what = 9999}, Refusal::unknown_skill},
        {cast_command(game, 0, "mend", 0), Refusal::unknown_skill},
        {cast_command(game, 0, "volley", 1), Refusal::cooling_down},
        {{.verb = Verb::signal, .unit = own, .what = 0}, Refusal::unknown_signal},
        {{.verb = Verb::signal, .unit = own}, Refusal::unknown_signal},
    };
    for (const auto& [command, reason] : cases) {
        CHECK(game.dry_run(command).error().reason == reason);
        CHECK(only<Rejected>(play(game, 1, {command})).at(0).reason == reason);
        ok(Snapshot::of(game.state()).restore(game.state()));
    }
    play(game, 1);
    play(twin, static_cast<int>(cases.size()) + 1);
    CHECK(hash_of(game.state()) == hash_of(twin.state()));
}
