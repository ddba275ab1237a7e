#pragma once

#include <uikit/inventory/detail/entry_store.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Which entry is in each slot, and the first slot with none. Slots come in pages of 64, and a page
/// that has never held an entry takes 12 bytes, so a far slot is cheap.
class SlotTable {
public:
    static constexpr Slot no_slot = INT32_MAX;

    SlotTable(const EntryStore& records, std::pmr::memory_resource* memory)
        : records_(&records),
          entries_(memory),
          page_starts_(memory),
          used_(memory),
          pages_in_use_(memory),
          full_pages_(memory) {}

    /// Puts an entry of the store in its slot.
    void fill(const Entry& entry);
    void vacate(Slot slot) noexcept;

    [[nodiscard]] const Entry* at(Slot slot) const noexcept;
    [[nodiscard]] Slot first_free() const noexcept;
    /// The first slot in use from `slot` on, or `no_slot`.
    [[nodiscard]] Slot next_used(Slot slot) const noexcept;
    [[nodiscard]] Slot size() const noexcept { return size_; }
    [[nodiscard]] Slot extent() const noexcept { return extent_; }

private:
    using Bits = std::pmr::vector<std::uint64_t>;

    const EntryStore* records_;
    std::pmr::vector<std::uint32_t> entries_;      // page after page, in the order of first use
    std::pmr::vector<std::uint32_t> page_starts_;  // in `entries_`
    Bits used_;                                    // a word for each page, and a bit for each slot
    Bits pages_in_use_;                            // a bit for each page
    Bits full_pages_;
    mutable std::size_t full_words_ = 0;  // no word of `full_pages_` before this one has a 0
    Slot size_ = 0;
    Slot extent_ = 0;
};

}  // namespace uikit::detail
