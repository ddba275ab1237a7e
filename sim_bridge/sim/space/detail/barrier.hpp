#pragma once

#include <sim_bridge/sim/space/tile_map.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Lower bounds on the cost of a path.
namespace sim_bridge::detail {

// With 36 fraction bits, rounding sqrt(2) cannot reorder two paths of under 100,000 steps.
inline constexpr int cost_bits = 36;
inline constexpr std::int64_t straight_cost = std::int64_t{1} << cost_bits;
inline constexpr std::int64_t diagonal_cost = 97'184'015'999;

/// The cost on an open field.
constexpr std::int64_t octile_cost(Tile from, Tile to) noexcept {
    const std::int64_t dx = from.x < to.x ? to.x - from.x : from.x - to.x;
    const std::int64_t dy = from.y < to.y ? to.y - from.y : from.y - to.y;
    return (dx + dy) * straight_cost - (dx < dy ? dx : dy) * (2 * straight_cost - diagonal_cost);
}

/// A column or row of a map with long walls in it. A path across it goes through one of its gaps.
struct Barrier {
    /// Tiles along the line, ends included. Short walls may stand among them.
    struct Gap {
        std::int32_t first;
        std::int32_t last;
    };

    bool is_column = false;
    std::int32_t line = 0;
    std::size_t gap_count = 0;
    std::array<Gap, 6> gaps{};

    /// The cost on a field that has only this line's long walls. No step lowers it by more than the
    /// step costs, as A* needs.
    [[nodiscard]] std::int64_t least_cost(Tile from, Tile to) const noexcept;
};

/// Replaces `barriers` with those of a map, at most one for each column and row. O(tiles).
void find_barriers(const TileMap& map, std::vector<Barrier>& barriers);
/// The barrier that forces the longest detour, or null if none forces one that is worth knowing.
const Barrier* worst_barrier(std::span<const Barrier> barriers, Tile from, Tile to) noexcept;

}  // namespace sim_bridge::detail
