#pragma once

#include <sim_bridge/sim/detail/prefetch.hpp>
#include <sim_bridge/sim/space/spatial_grid.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace sim_bridge::detail {

/// Hints that a small circle will soon be searched, for the top and the bottom row that it covers.
/// Past the grid's edge they fetch the wrong memory, which does no harm.
class GridPrefetch {
public:
    /// Fetches where the rows' points start. Call it a few queries before `points`.
    [[gnu::always_inline]] static void cells(const SpatialGrid& grid,
                                             const Circle& circle) noexcept {
        if (grid.size() == 0) return;
        for (const std::uint32_t* cell : left_corners(grid, circle)) prefetch(cell);
    }
    [[gnu::always_inline]] static void points(const SpatialGrid& grid,
                                              const Circle& circle) noexcept {
        if (grid.size() == 0) return;
        for (const std::uint32_t* cell : left_corners(grid, circle)) {
            const GridPoint* block = &grid.points_[*cell];
            prefetch(block);
            prefetch(&block[SpatialGrid::block / 2]);
            prefetch(&block[SpatialGrid::block - 1].layers);
        }
    }

private:
    static std::array<const std::uint32_t*, 2> left_corners(const SpatialGrid& grid,
                                                            const Circle& circle) noexcept {
        const auto bits = [](Fixed value) { return static_cast<std::uint64_t>(value.raw); };
        const std::uint64_t radius = bits(circle.radius);
        const std::uint64_t left = bits(circle.center.x) - bits(grid.bounds_.min.x) - radius;
        const std::uint64_t middle = bits(circle.center.y) - bits(grid.bounds_.min.y);
        const auto cell_at = [&](std::uint64_t y) {
            const std::uint64_t cell = (y >> grid.shift_) * grid.columns_ + (left >> grid.shift_);
            return &grid.starts_[static_cast<std::size_t>(
                std::min<std::uint64_t>(cell, grid.starts_.size() - 1))];
        };
        return {cell_at(middle - radius), cell_at(middle + radius)};
    }
};

}  // namespace sim_bridge::detail
