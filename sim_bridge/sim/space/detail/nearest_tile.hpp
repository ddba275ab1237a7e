#pragma once

#include <sim_bridge/sim/space/tile_map.hpp>
#include <uikit/core/callback.hpp>

#include <optional>

namespace sim_bridge::detail {

/// The wanted tile of the map that is nearest to `around`, which is on the map. A tie goes to the
/// tile nearest to `home`.
std::optional<Tile> nearest_tile(const TileMap& map, Tile around, Tile home,
                                 uikit::CallbackRef<bool(Tile)> wanted);

}  // namespace sim_bridge::detail
