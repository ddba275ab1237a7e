#include <sim_bridge/sim/space/route.hpp>
#include <tests/fuzz/fuzzer.hpp>

void fuzz(std::string_view input) {
    using namespace sim_bridge;
    const auto map = TileMap::parse(input, "f");
    if (!map) return;

    const Vec2 start = map->standing_point({});
    const Tile corner{map->width() - 1, map->height() - 1};
    PathFinder finder;
    const auto end = finder.nearest_reachable(*map, tile_at(start), corner);
    if (!end) return;
    const auto path = finder.find(*map, tile_at(start), *end);
    UIKIT_ASSERT(path, "a tile that can be reached has a path");
    for (const Tile tile : path->tiles) UIKIT_ASSERT(!map->blocked(tile), "a path avoids walls");

    Route route;
    Vec2 walker = start;
    for (int step = 0; step < 16; ++step) {
        const Vec2 waypoint = route.next_waypoint(*map, finder, walker, center_of(corner));
        walker = map->slide(walker, waypoint - walker);
        UIKIT_ASSERT(!map->blocked(tile_at(walker)), "a walker stays out of walls");
    }
}
