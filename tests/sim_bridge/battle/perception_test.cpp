#include <sim_bridge/battle/detail/perception.hpp>

#include <tests/sim_bridge/battle/arena.hpp>

#include <vector>

using namespace sim_bridge;
using namespace test;

TEST_CASE("several waves see and steer as plain queries do, whatever the guesses and threads" *
          doctest::test_suite("threads")) {
    using battle::detail::EnemySearch;
    using battle::detail::NearestEnemy;
    uikit::Random random(3);
    const auto up_to = [&](Fixed most) { return Fixed::from_raw(random.between(0, most.raw)); };
    battle::detail::Terrain terrain(TileMap(200, 200), {}, true);
    uikit::ThreadPool pool(2);
    SpatialGrid grid;
    battle::detail::Perception perception;
    perception.set_teams(2, 0);

    for (const std::uint32_t count : {40U, 2500U, 0U, 1024U}) {
        Crowd crowd;
        perception.begin(terrain);
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            const Vec2 at{up_to(199), up_to(199)};
            const auto team = static_cast<battle::Team>(slot % 2);
            const bool walks = random.below(5) != 0;
            grid.add({at, slot, 1U << team});
            perception.add_target(at, slot, team);
            const std::uint32_t guess = random.next();
            perception.add(
                EnemySearch{{slot, 1}, {at, up_to(12)}, guess >> slot % 32, team, true, walks});
            if (!walks) continue;
            const Walker walker{at, {up_to(1) / 4, 0}};
            perception.add(walker);
            crowd.add(walker);
        }
        grid.build();
        crowd.build();
        const battle::detail::Terrain before = terrain;
        uikit::Executor& executor = count > 1024 ? pool : uikit::inline_executor();
        perception.start_steering(executor);
        perception.start_looking(executor);

        std::uint32_t acted = 0;
        std::size_t walker = 0;
        perception.each_search(
            [&](const EnemySearch& search, const NearestEnemy&) {
                REQUIRE(search.unit.index > acted);
            },
            [&](const EnemySearch& search, const NearestEnemy& found, Vec2 next_position) {
                REQUIRE(search.unit.index == acted++);
                const auto enemy =
                    grid.nearest(search.sight, 2U >> search.team, [&](const GridPoint& point) {
                        return before.sees(search.sight.center, point.position);
                    });
                REQUIRE(found.enemy_slot == (enemy ? enemy->id : NearestEnemy::nobody));
                REQUIRE(next_position == (search.walks
                                              ? crowd.next_position(walker++, before.image())
                                              : search.sight.center));
                // As when an AI builds a wall: later waves still see and steer by the map as it
                // was.
                terrain.set_blocked(tile_at(search.sight.center), true);
            });
        CHECK(acted == count);
    }
}

TEST_CASE("among long walls with gaps, units find the enemy that a plain query does") {
    using battle::detail::EnemySearch;
    using battle::detail::NearestEnemy;
    uikit::Random random(5);
    const auto below = [&](std::uint32_t end) {
        return static_cast<std::int32_t>(random.below(end));
    };
    int seen = 0;
    for (int round = 0; round < 400; ++round) {
        TileMap map(20, 14);
        for (int wall = 0; wall < 2; ++wall) {
            const Tile cross{below(20), below(14)};
            for (std::int32_t x = 0; x < 20; ++x) map.set_blocked({x, cross.y}, below(12) != 0);
            for (std::int32_t y = 0; y < 14; ++y) map.set_blocked({cross.x, y}, below(12) != 0);
        }
        const battle::detail::Terrain terrain(map, {below(2) == 0, below(2) == 0, below(2) == 0},
                                              true);
        SpatialGrid grid;
        battle::detail::Perception perception;
        perception.set_teams(2, 0);
        perception.begin(terrain);
        for (std::uint32_t slot = 0; slot < 12; ++slot) {
            // In quarters, so that some stand on a tile's edge, and some in a wall.
            const Vec2 at{Fixed::ratio(1 + below(79), 4), Fixed::ratio(1 + below(55), 4)};
            const Fixed sight = slot == 0 ? Fixed{1000} : Fixed::ratio(below(40), 4);
            const auto team = static_cast<battle::Team>(slot % 2);
            grid.add({at, slot, 1U << team});
            perception.add_target(at, slot, team);
            perception.add(EnemySearch{{slot, 1}, {at, sight}, NearestEnemy{}.guess, team, true});
        }
        grid.build();
        perception.start_steering(uikit::inline_executor());
        perception.start_looking(uikit::inline_executor());
        perception.each_search(
            [](const EnemySearch&, const NearestEnemy&) {},
            [&](const EnemySearch& search, const NearestEnemy& found, Vec2 /*next_position*/) {
                const auto enemy =
                    grid.nearest(search.sight, 2U >> search.team, [&](const GridPoint& point) {
                        return terrain.sees(search.sight.center, point.position);
                    });
                REQUIRE(found.enemy_slot == (enemy ? enemy->id : NearestEnemy::nobody));
                if (enemy) ++seen;
            });
    }
    CHECK(seen > 1000);
}

TEST_CASE("after a restore, units steer by the restored map, though its revision is the same") {
    const auto with_wall_at = [](int wall, int puppet) {
        Arena arena;
        arena.place("blue", "wall", wall, wall).place("blue", "puppet", puppet, puppet);
        return arena.place("red", "dummy", 30, 30).start();
    };
    battle::Battle game = with_wall_at(10, 20);
    battle::Battle other = with_wall_at(20, 10);
    game.step();
    ok(Snapshot::of(other.state()).restore(game.state()));
    game.step();
    other.step();
    CHECK(unit_at(game, 1).position == unit_at(other, 1).position);
}
