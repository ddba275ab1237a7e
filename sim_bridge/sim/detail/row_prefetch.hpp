#pragma once

#include <sim_bridge/sim/detail/prefetch.hpp>
#include <sim_bridge/sim/entity_table.hpp>

#include <cstddef>
#include <cstdint>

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
};

}  // namespace sim_bridge::detail
