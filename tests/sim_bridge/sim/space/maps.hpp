#pragma once

#include <sim_bridge/sim/space/tile_map.hpp>
#include <tests/sim_bridge/sim/math/numbers.hpp>
#include <tests/support/checks.hpp>

#include <string>
#include <vector>

namespace test {

inline sim_bridge::TileMap map_of(const std::vector<std::string>& rows) {
    std::string text = "type octile\nheight " + std::to_string(rows.size()) + "\nwidth " +
                       std::to_string(rows.front().size()) + "\nmap\n";
    for (const std::string& row : rows) text += row + '\n';
    return ok(sim_bridge::TileMap::parse(text, "test.map"));
}

inline sim_bridge::Tile any_tile(uikit::Random& random, const sim_bridge::TileMap& map) {
    return {static_cast<std::int32_t>(random.between(0, map.width() - 1)),
            static_cast<std::int32_t>(random.between(0, map.height() - 1))};
}

inline sim_bridge::Vec2 any_point(uikit::Random& random, const sim_bridge::TileMap& map) {
    using sim_bridge::Fixed;
    return {Fixed::from_raw(random.between(0, map.width() * Fixed::scale - 1)),
            Fixed::from_raw(random.between(0, map.height() * Fixed::scale - 1))};
}

/// About a quarter of it is blocked.
inline sim_bridge::TileMap any_map(uikit::Random& random) {
    sim_bridge::TileMap map(15, 11);
    for (int i = 0; i < 45; ++i) map.set_blocked(any_tile(random, map), true);
    return map;
}

/// One to three walls across it, with a few gaps, among some rocks.
inline sim_bridge::TileMap any_walled_map(uikit::Random& random) {
    sim_bridge::TileMap map(40, 40);
    for (std::int64_t walls = random.between(1, 3); walls > 0; --walls) {
        const sim_bridge::Tile through = any_tile(random, map);
        const bool upright = random.below(2) == 0;
        for (std::int32_t at = 0; at < 40; ++at) {
            if (at == (upright ? through.y : through.x) || random.below(25) == 0) continue;
            map.set_blocked({upright ? through.x : at, upright ? at : through.y}, true);
        }
    }
    for (std::int64_t rocks = random.between(0, 60); rocks > 0; --rocks)
        map.set_blocked(any_tile(random, map), true);
    return map;
}

}  // namespace test
