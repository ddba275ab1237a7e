#pragma once

#include <sim_bridge/sim/attributes.hpp>
#include <sim_bridge/sim/entity_table.hpp>
#include <sim_bridge/sim/space/spatial_grid.hpp>
#include <uikit/core/compiler_hints.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

// Internal: cache hints for the kit's loops over many entities. They never change a result.
// GCC drops a call that only prefetches, unless it is inlined first.

namespace sim_bridge::detail {

UIKIT_ALWAYS_INLINE inline void prefetch([[maybe_unused]] const void* address) noexcept {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

UIKIT_ALWAYS_INLINE inline void prefetch_bytes(const void* start, std::size_t size) noexcept {
    constexpr std::size_t cache_line = 64;
    for (std::size_t at = 0; at < size; at += cache_line)
        prefetch(static_cast<const std::byte*>(start) + at);
}

struct RowPrefetch {
    /// A hint that a slot will soon be looked up, and the first 32 bytes of its record read. Any
    /// slot will do. It waits for no memory that is likely to be cold.
    template <class Record>
    UIKIT_ALWAYS_INLINE static void head(const EntityTable<Record>& table,
                                         std::uint32_t slot) noexcept {
        static_assert(sizeof(Record) >= 32);
        if (slot >= table.slot_count()) return;
        const auto* record = reinterpret_cast<const std::byte*>(&table.row(slot));
        prefetch(&table.generations_[slot]);
        prefetch(record);
        prefetch(record + 31);
    }

    /// The same for all of a record, and for all of an entity's totals.
    template <class Record>
    UIKIT_ALWAYS_INLINE static void whole(const EntityTable<Record>& table,
                                          std::uint32_t slot) noexcept {
        if (slot < table.slot_count()) prefetch_bytes(&table.row(slot), sizeof(Record));
    }
    UIKIT_ALWAYS_INLINE static void totals(const Attributes& attributes, Entity entity) noexcept {
        if (table_of(entity) >= attributes.cells_.size()) return;
        const std::vector<Fixed>& cells = attributes.cells_[table_of(entity)];
        const std::size_t first = attributes.first_cell(entity);
        if (first < cells.size())
            prefetch_bytes(&cells[first], (attributes.rules_.size() + 1) * sizeof(Fixed));
    }

    /// The same for one of an entity's totals.
    UIKIT_ALWAYS_INLINE static void total(const Attributes& attributes, Entity entity,
                                          Attribute attribute) noexcept {
        if (table_of(entity) >= attributes.cells_.size()) return;
        const std::vector<Fixed>& cells = attributes.cells_[table_of(entity)];
        const std::size_t first = attributes.first_cell(entity);
        if (first + 1 + attribute.index >= cells.size()) return;
        prefetch(&cells[first]);
        prefetch(&cells[first + 1 + attribute.index]);
    }
};

/// Hints that a small circle will soon be searched, for the top and the bottom row that it covers.
/// Past the grid's edge they fetch the wrong memory, which does no harm.
class GridPrefetch {
public:
    /// Fetches where the rows' points start. Call it a few queries before `points`.
    UIKIT_ALWAYS_INLINE static void cells(const SpatialGrid& grid, const Circle& circle) noexcept {
        if (grid.size() == 0) return;
        for (const std::uint32_t* cell : left_corners(grid, circle)) prefetch(cell);
    }
    UIKIT_ALWAYS_INLINE static void points(const SpatialGrid& grid, const Circle& circle) noexcept {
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
