#pragma once

#include <sim_bridge/sim/space/path_finder.hpp>
#include <sim_bridge/sim/space/route.hpp>
#include <sim_bridge/sim/space/tile_map.hpp>

#include <optional>

namespace sim_bridge::battle::detail {

/// A blocked tile between two open ones, found by trying one point in each tile's length of the
/// line. That finds most of the lines that walls block, at a fraction of the exact test's cost.
std::optional<Tile> plain_obstacle(const TileMap& map, Vec2 from, Vec2 to) noexcept;

/// A battle's map as units walk it and see across it.
///
/// Paths and steering break ties by the compass: the lower row first, or to the left hand. That
/// would favour one end of a symmetric map in every battle. So they are worked out on a mirror
/// image of the map, which the seed picks. Only the members that say so take its coordinates.
class Terrain {
public:
    Terrain() = default;
    /// Unless `opaque`, walls stop only walking.
    Terrain(const TileMap& map, Mirror mirror, bool opaque);

    /// Takes the walls of a restored map.
    void copy_walls(const TileMap& map) { image_ = map.mirrored(mirror_); }
    void set_blocked(Tile tile, bool blocked);

    [[nodiscard]] Mirror mirror() const noexcept { return mirror_; }
    /// The mirror image, and the ways into and out of its coordinates.
    [[nodiscard]] const TileMap& image() const noexcept { return image_; }
    [[nodiscard]] Vec2 into_image(Vec2 point) const noexcept { return swapped(flipped(point)); }
    [[nodiscard]] Vec2 out_of_image(Vec2 point) const noexcept { return flipped(swapped(point)); }
    [[nodiscard]] Vec2 step_into_image(Vec2 step) const noexcept {
        return swapped({mirror_.x ? -step.x : step.x, mirror_.y ? -step.y : step.y});
    }

    // As those of `TileMap` and `Route`.
    [[nodiscard]] Vec2 standing_point(Vec2 point) const noexcept;
    [[nodiscard]] Vec2 slide(Vec2 from, Vec2 step) const noexcept;
    Vec2 next_waypoint(Route& route, PathFinder& finder, Vec2 position, Vec2 goal) const;

    /// Whether anything can be hidden at all.
    [[nodiscard]] bool hides() const noexcept { return opaque_ && image_.has_walls(); }
    /// Whether no wall is between two points. One that is in a wall, as a structure is, looks and
    /// is seen from that wall's near side.
    [[nodiscard]] bool sees(Vec2 from, Vec2 to) const noexcept {
        return !hides() || image_sees(into_image(from), into_image(to));
    }
    /// `point`, or if that is in a wall, the spot just outside it on the side of `viewer`.
    [[nodiscard]] Vec2 near_side(Vec2 point, Vec2 viewer) const noexcept;
    /// Where a shot that flies from `from` to `to` meets a wall, if it does.
    [[nodiscard]] std::optional<Vec2> wall_between(Vec2 from, Vec2 to) const noexcept;

private:
    [[nodiscard]] Vec2 flipped(Vec2 point) const noexcept {
        return {mirror_.x ? size_.x - point.x : point.x, mirror_.y ? size_.y - point.y : point.y};
    }
    [[nodiscard]] Vec2 swapped(Vec2 point) const noexcept {
        return {mirror_.diagonal ? point.y : point.x, mirror_.diagonal ? point.x : point.y};
    }
    [[nodiscard]] bool image_sees(Vec2 from, Vec2 to) const noexcept;

    TileMap image_;
    Vec2 size_{};  // of the map itself
    Mirror mirror_{};
    bool opaque_ = false;
};

}  // namespace sim_bridge::battle::detail
