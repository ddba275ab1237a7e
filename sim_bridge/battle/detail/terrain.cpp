#include <sim_bridge/battle/detail/terrain.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace sim_bridge::battle::detail {
namespace {

// Both lines have some width, so that neither slips between two walls that touch at a corner. Sight
// has more, so that a shot at what is seen gets there despite rounding.
constexpr Fixed sight_margin = Fixed::ratio(1, 128);
constexpr Fixed shot_margin = Fixed::from_raw(2);
constexpr Fixed beside_wall = Fixed::ratio(1, 64);

Vec2 side_facing(const TileMap& map, Vec2 point, Vec2 viewer) {
    constexpr Fixed half = Fixed::ratio(1, 2);
    if (map.is_clear(point, point, sight_margin)) return point;
    const Vec2 centre = center_of(tile_at(point));
    if (!map.blocked(tile_at(point))) {
        constexpr Fixed most = half - beside_wall;
        return {std::clamp(point.x, centre.x - most, centre.x + most),
                std::clamp(point.y, centre.y - most, centre.y + most)};
    }
    constexpr Fixed out = half + beside_wall;
    const Vec2 away = viewer - centre;
    Vec2 front{centre.x + (away.x < 0 ? -out : out), centre.y};
    Vec2 flank{centre.x, centre.y + (away.y < 0 ? -out : out)};
    if (abs(away.y) > abs(away.x)) std::swap(front, flank);
    return map.blocked(tile_at(front)) ? flank : front;
}

}  // namespace

std::optional<Tile> plain_obstacle(const TileMap& map, Vec2 from, Vec2 to) noexcept {
    if (map.blocked(tile_at(from)) || map.blocked(tile_at(to))) return std::nullopt;
    const std::int64_t dx = to.x.raw - from.x.raw;
    const std::int64_t dy = to.y.raw - from.y.raw;
    const std::int64_t steps = std::max(std::abs(dx), std::abs(dy)) / Fixed::scale + 1;
    const std::int64_t step_x = dx / steps;
    const std::int64_t step_y = dy / steps;
    for (std::int64_t i = 1; i < steps; ++i) {
        const Tile tile{static_cast<std::int32_t>((from.x.raw + i * step_x) / Fixed::scale),
                        static_cast<std::int32_t>((from.y.raw + i * step_y) / Fixed::scale)};
        if (map.blocked(tile)) return tile;
    }
    return std::nullopt;
}

Terrain::Terrain(const TileMap& map, Mirror mirror, bool opaque)
    : image_(map.mirrored(mirror)),
      size_{map.width(), map.height()},
      mirror_(mirror),
      opaque_(opaque) {}

void Terrain::set_blocked(Tile tile, bool blocked) {
    image_.set_blocked(tile_at(into_image(center_of(tile))), blocked);
}

Vec2 Terrain::standing_point(Vec2 point) const noexcept {
    return out_of_image(image_.standing_point(into_image(point)));
}

Vec2 Terrain::slide(Vec2 from, Vec2 step) const noexcept {
    return out_of_image(image_.slide(into_image(from), step_into_image(step)));
}

Vec2 Terrain::next_waypoint(Route& route, PathFinder& finder, Vec2 position, Vec2 goal) const {
    // The route is state that people read, so between ticks it holds the map's own tiles.
    const bool has_tiles = image_.has_walls();
    if (has_tiles)
        route.move_tiles([&](Tile tile) { return tile_at(into_image(center_of(tile))); });
    const Vec2 waypoint =
        route.next_waypoint(image_, finder, into_image(position), into_image(goal));
    if (has_tiles)
        route.move_tiles([&](Tile tile) { return tile_at(out_of_image(center_of(tile))); });
    return out_of_image(waypoint);
}

bool Terrain::image_sees(Vec2 from, Vec2 to) const noexcept {
    if (plain_obstacle(image_, from, to)) return false;
    return tile_at(from) == tile_at(to) ||
           image_.is_clear(side_facing(image_, from, to), side_facing(image_, to, from),
                           sight_margin);
}

Vec2 Terrain::near_side(Vec2 point, Vec2 viewer) const noexcept {
    if (!hides()) return point;
    return out_of_image(side_facing(image_, into_image(point), into_image(viewer)));
}

std::optional<Vec2> Terrain::wall_between(Vec2 from, Vec2 to) const noexcept {
    if (!hides()) return std::nullopt;
    const Vec2 start = into_image(from);
    Vec2 blocked = into_image(to);
    if (image_.is_clear(start, blocked, shot_margin)) return std::nullopt;
    Vec2 clear = start;
    while (!within(clear, blocked, beside_wall)) {
        const Vec2 middle = (clear + blocked) / 2;
        (image_.is_clear(start, middle, shot_margin) ? clear : blocked) = middle;
    }
    return out_of_image(clear);
}

}  // namespace sim_bridge::battle::detail
