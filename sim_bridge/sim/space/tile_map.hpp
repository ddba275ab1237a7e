#pragma once

#include <sim_bridge/sim/math/vec2.hpp>
#include <sim_bridge/state/fields.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sim_bridge {

/// A square of a map, one world unit wide: tile (3, 4) spans x from 3 up to 4, and y from 4 up
/// to 5.
struct Tile {
    std::int32_t x = 0;
    std::int32_t y = 0;
    SIM_BRIDGE_FIELDS(Tile, x, y)

    friend constexpr bool operator==(Tile, Tile) = default;
};

namespace detail {
constexpr std::int32_t tile_coordinate(Fixed value) noexcept {
    constexpr std::int64_t farthest = 1 << 30;
    const std::int64_t whole = floor_to_int(value);
    return static_cast<std::int32_t>(whole < -farthest  ? -farthest
                                     : whole > farthest ? farthest
                                                        : whole);
}
}  // namespace detail

/// The tile that holds a point. A point far outside any map gives a tile that is outside too.
constexpr Tile tile_at(Vec2 point) noexcept {
    return {detail::tile_coordinate(point.x), detail::tile_coordinate(point.y)};
}

constexpr Vec2 center_of(Tile tile) noexcept {
    return {tile.x + Fixed::ratio(1, 2), tile.y + Fixed::ratio(1, 2)};
}

/// One of the eight ways to lay a map down: flipped in x, flipped in y, and then with x and y
/// swapped.
struct Mirror {
    bool x = false;
    bool y = false;
    bool diagonal = false;
};

/// Which tiles can be walked on. A map is state, one bit a tile, so walls may rise and fall.
/// Everything outside it is blocked.
class TileMap {
public:
    static constexpr std::int32_t max_side = 2048;
    /// How far a walker's centre keeps from walls. Every walker fits through a gap of one tile.
    static constexpr Fixed clearance = Fixed::ratio(3, 8);

    /// A map with no tiles. To walkers it is an endless open field.
    TileMap() noexcept = default;
    /// A map of open tiles. A side outside [1, `max_side`] is a mistake, and gives no tiles.
    TileMap(std::int32_t width, std::int32_t height);

    /// Reads a Moving AI `.map`: `.`, `G` and `S` are open, and `@`, `O`, `T` and `W` are blocked.
    /// Any line ending will do. Messages call it `name`.
    static uikit::Result<TileMap> parse(std::string_view bytes, std::string_view name = "map");
    static uikit::Result<TileMap> load(std::string_view path);

    [[nodiscard]] std::int32_t width() const noexcept { return width_; }
    [[nodiscard]] std::int32_t height() const noexcept { return height_; }
    [[nodiscard]] bool contains(Tile tile) const noexcept {
        return tile.x >= 0 && tile.x < width_ && tile.y >= 0 && tile.y < height_;
    }
    [[nodiscard]] bool blocked(Tile tile) const noexcept {
        return !contains(tile) || (words_[index_of(tile) / 64] >> index_of(tile) % 64 & 1U) != 0;
    }
    /// Blocks or opens a tile. One that is off the map is a mistake, and nothing changes.
    void set_blocked(Tile tile, bool blocked);

    /// The map's mirror image, at the same revision. O(tiles / 64 + walls).
    [[nodiscard]] TileMap mirrored(Mirror mirror) const;

    [[nodiscard]] bool has_walls() const noexcept { return walls_ != 0; }
    /// A number that changes whenever a tile does, and is never 0.
    [[nodiscard]] std::uint32_t revision() const noexcept { return revision_; }

    /// Whether a square that reaches `margin` from its centre can go straight from `from` to `to`
    /// without entering a blocked tile. With no margin this is line of sight. O(length).
    [[nodiscard]] bool is_clear(Vec2 from, Vec2 to, Fixed margin = 0) const noexcept;
    /// `point` if a walker can stand there; else a place in the nearest open tile, if there is one.
    [[nodiscard]] Vec2 standing_point(Vec2 point) const noexcept;
    /// Where a walker at `from` ends up when it tries to move by `step`, sliding along the walls
    /// that it meets. No step is long enough to pass through one.
    [[nodiscard]] Vec2 slide(Vec2 from, Vec2 step) const noexcept;

    uikit::Result<> after_restore();

private:
    friend class PathFinder;

    [[nodiscard]] std::size_t index_of(Tile tile) const noexcept {
        return static_cast<std::size_t>(tile.y) * static_cast<std::size_t>(width_) +
               static_cast<std::size_t>(tile.x);
    }
    /// The wanted tile nearest to `around`. A tie goes to the tile nearest to `home`.
    [[nodiscard]] std::optional<Tile> nearest_tile(Tile around, Tile home,
                                                   uikit::CallbackRef<bool(Tile)> wanted) const;
    /// Whether a row has a wall in these columns, ends included. Off the map it always has.
    [[nodiscard]] bool any_blocked(std::int32_t row, std::int32_t first,
                                   std::int32_t last) const noexcept;
    [[nodiscard]] Vec2 kept_inside(Vec2 point, Fixed margin) const noexcept;

    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    std::uint32_t revision_ = 1;
    std::vector<std::uint64_t> words_;
    std::int32_t walls_ = 0;
    SIM_BRIDGE_FIELDS_EXCEPT(TileMap, (walls_), width_, height_, revision_, words_)
};

}  // namespace sim_bridge
