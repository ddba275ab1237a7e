#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/sim/space/crowd.hpp>
#include <sim_bridge/sim/space/route.hpp>

#include <cstdio>

using namespace sim_bridge;

struct Unit {
    Vec2 position{};
    Vec2 goal{};
    Route route{};
};

int main() {
    TileMap map(12, 7);
    for (int y = 0; y < 7; ++y) map.set_blocked({6, y}, y != 5);  // a wall with one gap

    PathFinder finder;
    if (const auto path = finder.find(map, {1, 1}, {10, 1})) {
        std::printf("the way is %s long\n", to_string(path->length).c_str());
    }

    // Two units swap sides, and meet in the gap.
    std::array<Unit, 2> units{Unit{center_of({1, 1}), center_of({10, 1})},
                              Unit{center_of({11, 1}), center_of({2, 1})}};
    Crowd crowd;
    for (int tick = 0; tick < 150; ++tick) {
        crowd.clear();
        for (Unit& unit : units) {
            const Vec2 waypoint = unit.route.next_waypoint(map, finder, unit.position, unit.goal);
            const Vec2 wanted = move_toward(unit.position, waypoint, Fixed::ratio(1, 8));
            crowd.add({.position = unit.position, .step = wanted - unit.position});
        }
        crowd.build();
        for (std::size_t i = 0; i < units.size(); ++i) {
            units[i].position = crowd.next_position(i, map);
        }
    }

    SpatialGrid grid;
    for (std::uint32_t i = 0; i < units.size(); ++i) grid.add({units[i].position, i});
    grid.build();
    if (const auto found = grid.nearest({.center = {9, 2}, .radius = 5})) {
        std::printf("unit %u stands at %s\n", found->id, to_string(found->position).c_str());
    }
}
