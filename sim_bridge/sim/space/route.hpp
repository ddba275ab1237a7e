#pragma once

#include <sim_bridge/sim/space/path_finder.hpp>
#include <sim_bridge/sim/space/tile_map.hpp>

#include <cstdint>

namespace sim_bridge {

/// One walker's way around walls, in 21 bytes of state. It keeps only the next two corners and
/// searches again as it passes them, so a restored walker goes exactly where it would have gone.
/// Different routes may advance on different threads, each with a `PathFinder` of its own.
class Route {
public:
    /// The point to walk straight toward from `position`: `goal` itself once nothing is in the way.
    /// When the goal cannot be reached, the route ends as near to it as it can. A walker that is
    /// given its own position has arrived.
    ///
    /// It searches again by itself when the map changes, the goal moves to another tile, or the
    /// walker is pushed off course. On a map with no walls it does no work.
    Vec2 next_waypoint(const TileMap& map, PathFinder& finder, Vec2 position, Vec2 goal);

    /// Whether the last waypoint was on a route that stops short of the goal's tile.
    [[nodiscard]] bool cut_off() const noexcept { return cut_off_; }
    /// Carries the route over to another view of its map, such as a mirror image, in which a tile
    /// is at `moved(tile)`.
    void move_tiles(uikit::CallbackRef<Tile(Tile)> moved);

private:
    [[nodiscard]] bool holds(const TileMap& map, Vec2 position, Vec2 goal) const;
    void plan(const TileMap& map, PathFinder& finder, Vec2 position, Vec2 goal);

    std::uint32_t revision_ = 0;  // of the map that it was planned on
    // Tiles, as y * 65,536 + x.
    std::uint32_t checked_at_ = 0;
    std::uint32_t goal_ = 0;
    std::uint32_t corner_ = 0;
    std::uint32_t next_corner_ = 0;
    bool cut_off_ = false;
    SIM_BRIDGE_FIELDS(Route, revision_, checked_at_, goal_, corner_, next_corner_, cut_off_)
};

}  // namespace sim_bridge
