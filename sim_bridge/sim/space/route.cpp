#include <sim_bridge/sim/space/route.hpp>

namespace sim_bridge {
namespace {

/// As a corner: the way to the goal itself is open.
constexpr std::uint32_t no_corner = 0xFFFF'FFFF;

std::uint32_t packed(Tile tile) {
    return static_cast<std::uint32_t>(tile.y) << 16U | static_cast<std::uint32_t>(tile.x);
}

Tile unpacked(std::uint32_t tile) {
    return {static_cast<std::int32_t>(tile & 0xFFFFU), static_cast<std::int32_t>(tile >> 16U)};
}

Vec2 corner_point(std::uint32_t corner, Vec2 goal) {
    return corner == no_corner ? goal : center_of(unpacked(corner));
}

bool can_walk(const TileMap& map, Vec2 from, Vec2 to) {
    return map.is_clear(from, to, TileMap::clearance);
}

/// How far along the path a walker can go straight. Doubling and then halving the stride takes
/// O(n log n), where trying each tile would take O(n²).
std::size_t last_in_view(const TileMap& map, Vec2 from, std::span<const Tile> path,
                         std::size_t at) {
    bool growing = true;
    for (std::size_t stride = 1; stride != 0; stride = growing ? stride * 2 : stride / 2) {
        if (at + stride < path.size() && can_walk(map, from, center_of(path[at + stride]))) {
            at += stride;
        } else {
            growing = false;
        }
    }
    return at;
}

}  // namespace

Vec2 Route::next_waypoint(const TileMap& map, PathFinder& finder, Vec2 position, Vec2 goal) {
    if (!map.has_walls()) {
        *this = {};
        return map.standing_point(goal);
    }
    position = map.standing_point(position);
    // A goal inside a wall stays there, so that the route ends on the walker's side of that wall.
    const bool in_wall = map.contains(tile_at(goal)) && map.blocked(tile_at(goal));
    if (!in_wall) goal = map.standing_point(goal);

    if (!holds(map, position, goal)) plan(map, finder, position, goal);
    checked_at_ = packed(tile_at(position));
    return corner_point(corner_, goal);
}

void Route::move_tiles(uikit::CallbackRef<Tile(Tile)> moved) {
    for (std::uint32_t* tile : {&checked_at_, &goal_, &corner_, &next_corner_}) {
        if (*tile != no_corner) *tile = packed(moved(unpacked(*tile)));
    }
}

bool Route::holds(const TileMap& map, Vec2 position, Vec2 goal) const {
    if (revision_ != map.revision() || goal_ != packed(tile_at(goal))) return false;
    const Vec2 waypoint = corner_point(corner_, goal);
    const std::uint32_t here = packed(tile_at(position));
    // A corner is passed on entering its tile: a crowd would circle its exact centre.
    const bool more_corners = next_corner_ != corner_;
    if (more_corners && here == corner_) return false;
    if (here != checked_at_) {
        return can_walk(map, position, waypoint) &&
               !(more_corners && can_walk(map, position, corner_point(next_corner_, goal)));
    }
    // Within one tile, only touching a wall is a reason to look again. Sliding along it always
    // leads into the next tile of a path.
    return map.is_clear(position, position, TileMap::clearance + Fixed::from_raw(1)) ||
           (corner_ != no_corner && within(center_of(tile_at(position)), waypoint, 1)) ||
           can_walk(map, position, waypoint);
}

void Route::plan(const TileMap& map, PathFinder& finder, Vec2 position, Vec2 goal) {
    revision_ = map.revision();
    goal_ = packed(tile_at(goal));
    corner_ = next_corner_ = no_corner;
    cut_off_ = false;
    if (can_walk(map, position, goal)) return;

    const Tile start = tile_at(position);
    const Tile end = finder.nearest_reachable(map, start, tile_at(goal)).value_or(start);
    const std::optional<Path> path = finder.find(map, start, end);
    cut_off_ = !path || end != tile_at(goal);
    if (!path) {
        corner_ = next_corner_ = packed(start);
        return;
    }
    const std::span<const Tile> tiles = path->tiles;
    const std::size_t first = last_in_view(map, position, tiles, tiles.size() > 1 ? 1 : 0);
    corner_ = packed(tiles[first]);
    if (cut_off_ || first + 1 < tiles.size()) {
        next_corner_ = packed(tiles[last_in_view(map, center_of(tiles[first]), tiles, first)]);
    }
}

}  // namespace sim_bridge
