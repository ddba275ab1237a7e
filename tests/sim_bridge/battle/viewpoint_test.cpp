#include <sim_bridge/battle/detail/viewpoint.hpp>

#include <tests/sim_bridge/sim/space/maps.hpp>

TEST_CASE("a viewpoint that remembers walls sees just what the terrain says") {
    using sim_bridge::Fixed;
    using sim_bridge::Vec2;
    uikit::Random random(12);
    int hidden = 0;
    for (int round = 0; round < 100; ++round) {
        const sim_bridge::TileMap map = test::any_walled_map(random);
        const sim_bridge::battle::detail::Terrain terrain(
            map, {round % 2 == 0, round % 3 == 0, round % 5 == 0}, true);
        // Half of them lie on a tile's edge or corner, or very near one.
        const auto any_point = [&]() -> Vec2 {
            const Vec2 point = test::any_point(random, map);
            const auto on_edge = [&](Fixed at) {
                return floor_to_int(at) + Fixed::from_raw(random.between(0, 1) * 700);
            };
            return random.below(2) == 0 ? point : Vec2{on_edge(point.x), on_edge(point.y)};
        };
        const Vec2 eye = any_point();
        sim_bridge::battle::detail::Viewpoint viewpoint(terrain, {eye, 60});
        for (int i = 0; i < 300; ++i) {
            const Vec2 target = any_point();
            REQUIRE(viewpoint.sees(target) == terrain.sees(eye, target));
            hidden += terrain.sees(eye, target) ? 0 : 1;
        }
    }
    CHECK(hidden > 10'000);
}
