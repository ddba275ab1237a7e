#pragma once

#include <sim_bridge/sim/attributes.hpp>
#include <sim_bridge/sim/detail/prefetch.hpp>
#include <sim_bridge/sim/entity_table.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sim_bridge::detail {

struct RowPrefetch {
    /// A hint that a slot will soon be looked up, and the first 32 bytes of its record read. Any
    /// slot will do. It waits for no memory that is likely to be cold.
    template <class Record>
    [[gnu::always_inline]] static void head(const EntityTable<Record>& table,
                                            std::uint32_t slot) noexcept {
        static_assert(sizeof(Record) >= 32);
        if (slot >= table.slot_count()) return;
        const auto* record = reinterpret_cast<const std::byte*>(&table.row(slot));
        prefetch(&table.generations_[slot]);
        prefetch(record);
        prefetch(record + 31);
    }

    /// The same for one of an entity's totals.
    [[gnu::always_inline]] static void total(const Attributes& attributes, Entity entity,
                                             Attribute attribute) noexcept {
        if (table_of(entity) >= attributes.cells_.size()) return;
        const std::vector<Fixed>& cells = attributes.cells_[table_of(entity)];
        const std::size_t first = attributes.first_cell(entity);
        if (first + 1 + attribute.index >= cells.size()) return;
        prefetch(&cells[first]);
        prefetch(&cells[first + 1 + attribute.index]);
    }
};

}  // namespace sim_bridge::detail
