#include <sim_bridge/sim/space/tile_map.hpp>

#include <sim_bridge/state/errors.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace sim_bridge {
namespace {

using detail::tile_coordinate;

constexpr Fixed least_step = Fixed::from_raw(1);

bool is_map_side(std::int32_t side) {
    return side >= 1 && side <= TileMap::max_side;
}

std::size_t words_for(std::int32_t width, std::int32_t height) {
    return static_cast<std::size_t>(width * height + 63) / 64;
}

/// The tiles that an interval enters. Touching a tile's edge is not entering it.
struct TileRange {
    std::int32_t first;
    std::int32_t last;

    TileRange(Fixed low, Fixed high)
        : first(tile_coordinate(low)), last(std::max(first, tile_coordinate(high - least_step))) {}
};

Fixed clear_of_edges(Fixed coordinate, std::int32_t tile) {
    return std::clamp(coordinate, tile + TileMap::clearance, tile + 1 - TileMap::clearance);
}

/// Moves along one axis until `blocked(along, across)` stops it. When only a shoulder catches on a
/// corner, the rest of the step goes into getting round it, unless the walker is drifting into it.
template <class Blocked>
void slide_along(Fixed& along, Fixed step, Fixed& across, Fixed drift, Blocked blocked) {
    constexpr Fixed margin = TileMap::clearance;
    const TileRange lanes(across - margin, across + margin);
    const Fixed end = along + step;
    const TileRange before(along - margin, along + margin);
    const TileRange after(end - margin, end + margin);
    const std::int32_t way = step < 0 ? -1 : 1;
    const std::int32_t last = step < 0 ? after.first : after.last;
    for (std::int32_t at = step < 0 ? before.first : before.last; at != last;) {
        at += way;
        if (!blocked(at, lanes.first) && !blocked(at, lanes.last)) continue;
        along = step < 0 ? at + 1 + margin : at - margin;
        const std::int32_t own = tile_coordinate(across);
        const Fixed aside = clear_of_edges(across, own) - across;
        const Fixed spare = std::max<Fixed>(abs(end - along) - abs(drift), 0);
        if (!blocked(at, own) && (drift == 0 || (drift < 0) == (aside < 0))) {
            across += std::clamp(aside, -spare, spare);
        }
        return;
    }
    along = end;
}

}  // namespace

std::optional<Tile> TileMap::nearest_tile(Tile around, Tile home,
                                          uikit::CallbackRef<bool(Tile)> wanted) const {
    const auto apart = [](Tile a, Tile b) {
        return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    };
    const auto rank = [&](Tile tile) { return std::pair(apart(tile, around), apart(tile, home)); };
    std::optional<Tile> best;
    for (std::int32_t ring = 0; ring < std::max(width_, height_); ++ring) {
        if (best && ring * ring > apart(*best, around)) break;
        for (std::int32_t dy = -ring; dy <= ring; ++dy) {
            for (std::int32_t dx = -ring; dx <= ring; dx += std::abs(dy) == ring ? 1 : 2 * ring) {
                const Tile tile{around.x + dx, around.y + dy};
                if (contains(tile) && wanted(tile) && (!best || rank(tile) < rank(*best))) {
                    best = tile;
                }
            }
        }
    }
    return best;
}

TileMap::TileMap(std::int32_t width, std::int32_t height) {
    if (!UIKIT_EXPECT(
            is_map_side(width) && is_map_side(height),
            concat("TileMap: a side is from 1 to ", max_side, ", not ", width, " by ", height))) {
        return;
    }
    width_ = width;
    height_ = height;
    words_.resize(words_for(width, height));
}

void TileMap::set_blocked(Tile tile, bool blocked) {
    if (!UIKIT_EXPECT(contains(tile), concat("TileMap::set_blocked: the tile ", tile.x, ',', tile.y,
                                             " is not on the map")) ||
        this->blocked(tile) == blocked) {
        return;
    }
    words_[index_of(tile) / 64] ^= std::uint64_t{1} << index_of(tile) % 64;
    walls_ += blocked ? 1 : -1;
    revision_ = std::max<std::uint32_t>(revision_ + 1, 1);
}

TileMap TileMap::mirrored(Mirror mirror) const {
    TileMap image = *this;
    if (mirror.diagonal) std::swap(image.width_, image.height_);
    std::ranges::fill(image.words_, 0);
    for (std::size_t word = 0; word < words_.size(); ++word) {
        for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
            const std::int32_t index =
                static_cast<std::int32_t>(word) * 64 + std::countr_zero(bits);
            Tile tile{index % width_, index / width_};
            if (!contains(tile)) break;  // the last word's spare bits, from a file
            if (mirror.x) tile.x = width_ - 1 - tile.x;
            if (mirror.y) tile.y = height_ - 1 - tile.y;
            if (mirror.diagonal) std::swap(tile.x, tile.y);
            image.words_[image.index_of(tile) / 64] |= std::uint64_t{1}
                                                       << image.index_of(tile) % 64;
        }
    }
    return image;
}

uikit::Result<> TileMap::after_restore() {
    const bool sized =
        (width_ == 0 && height_ == 0) || (is_map_side(width_) && is_map_side(height_));
    if (!sized || words_.size() != words_for(width_, height_) || revision_ == 0) {
        return bad_data("a map cannot be ", width_, " by ", height_, " with ", words_.size(),
                        " words at revision ", revision_);
    }
    walls_ = 0;
    for (const std::uint64_t word : words_) walls_ += std::popcount(word);
    return {};
}

Vec2 TileMap::kept_inside(Vec2 point, Fixed margin) const noexcept {
    // Every step of every walker comes here, and these sums need no saturating.
    const std::int64_t far_margin = std::max(margin.raw, least_step.raw);
    const auto kept = [&](Fixed at, std::int64_t side) {
        return Fixed::from_raw(
            std::max(margin.raw, std::min(at.raw, side * Fixed::scale - far_margin)));
    };
    return {kept(point.x, width_), kept(point.y, height_)};
}

bool TileMap::any_blocked(std::int32_t row, std::int32_t first, std::int32_t last) const noexcept {
    if (!contains({first, row}) || last >= width_) return true;
    const std::size_t from = index_of({first, row});
    const std::size_t to = index_of({last, row});
    std::uint64_t walls = words_[from / 64] & ~std::uint64_t{0} << from % 64;
    for (std::size_t word = from / 64; word < to / 64; walls = words_[++word]) {
        if (walls != 0) return true;
    }
    return walls << (63 - to % 64) != 0;
}

bool TileMap::is_clear(Vec2 from, Vec2 to, Fixed margin) const noexcept {
    if (width_ == 0) return true;
    if (kept_inside(from, margin) != from || kept_inside(to, margin) != to) return false;
    if (!has_walls()) return true;

    if (from.y > to.y) std::swap(from, to);
    const Vec2 way = to - from;
    const auto x_at = [&](Fixed y) { return from.x + multiply_divide(y - from.y, way.x, way.y); };
    const TileRange rows(from.y - margin, to.y + margin);
    const TileRange widest(std::min(from.x, to.x) - margin,
                           std::max(from.x, to.x) + margin + least_step);
    for (std::int32_t row = rows.first; row <= rows.last; ++row) {
        if (!any_blocked(row, widest.first, widest.last)) continue;
        // The stretch of the line over which the square is in this row.
        const Fixed enters = row - margin > from.y ? x_at(row - margin) : from.x;
        const Fixed leaves = row + 1 + margin < to.y ? x_at(row + 1 + margin) : to.x;
        const TileRange columns(std::min(enters, leaves) - margin,
                                std::max(enters, leaves) + margin);
        if (any_blocked(row, columns.first, columns.last)) return false;
    }
    return true;
}

Vec2 TileMap::standing_point(Vec2 point) const noexcept {
    if (width_ == 0) return point;
    const Vec2 inside = kept_inside(point, clearance);
    if (!has_walls()) return inside;
    const TileRange xs(inside.x - clearance, inside.x + clearance);
    const TileRange ys(inside.y - clearance, inside.y + clearance);
    if (!blocked({xs.first, ys.first}) && !blocked({xs.last, ys.first}) &&
        !blocked({xs.first, ys.last}) && !blocked({xs.last, ys.last})) {
        return inside;
    }
    const Tile own = tile_at(inside);
    const Tile leaning{xs.first + xs.last - own.x, ys.first + ys.last - own.y};
    const std::optional<Tile> open =
        nearest_tile(own, leaning, [this](Tile tile) { return !blocked(tile); });
    if (!open) return inside;
    return {clear_of_edges(inside.x, open->x), clear_of_edges(inside.y, open->y)};
}

Vec2 TileMap::slide(Vec2 from, Vec2 step) const noexcept {
    Vec2 at = standing_point(from);
    if (!has_walls()) return standing_point(at + step);
    if (abs(step.x) + abs(step.y) > 1 && is_clear(at, at + step, clearance)) return at + step;
    slide_along(at.x, step.x, at.y, step.y,
                [this](std::int32_t x, std::int32_t y) { return blocked({x, y}); });
    slide_along(at.y, step.y, at.x, step.x,
                [this](std::int32_t y, std::int32_t x) { return blocked({x, y}); });
    return at;
}

}  // namespace sim_bridge
