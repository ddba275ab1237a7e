#pragma once

#include <uikit/inventory/detail/entry_store.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Which entry is in each slot, which are marked as new, and the first slot with none. Slots come
/// in pages of 64, and a page that has never held an entry takes 16 bytes, so a far slot is cheap.
class SlotTable {
public:
    static constexpr Slot no_slot = INT32_MAX;

    SlotTable(const EntryStore& records, std::pmr::memory_resource* memory)
        : records_(&records),
          pages_(memory),
          marked_(memory),
          pages_in_use_(memory),
          full_pages_(memory) {}
    SlotTable(SlotTable&& other) noexcept = default;
    ~SlotTable();

    /// Puts an entry of the store in its slot.
    void fill(const Entry& entry);
    void vacate(Slot slot) noexcept;
    /// Notes whether the entry in a slot is marked as new.
    void mark(Slot slot, bool is_new);

    [[nodiscard]] const Entry* at(Slot slot) const noexcept {
        if (slot < 0 || slot >= extent_) return nullptr;
        const auto index = static_cast<std::size_t>(slot);
        const Page& page = pages_[index / page_size];
        if ((page.used >> (index % page_size) & 1U) == 0) return nullptr;
        return &(*records_)[page.records[index % page_size]];
    }
    [[nodiscard]] Slot first_free() const noexcept;
    /// The first slot in use from `slot` on, or `no_slot`.
    [[nodiscard]] Slot next_used(Slot slot) const noexcept;
    [[nodiscard]] Slot size() const noexcept { return size_; }
    [[nodiscard]] Slot extent() const noexcept { return extent_; }

    /// Visits the entries in slot order. `visit` must not change the bag.
    void each(auto visit) const {
        for (const Page& page : pages_) {
            each_of(page, page.used, [&](std::uint32_t record) { visit((*records_)[record]); });
        }
    }
    /// Visits the record of each marked entry, in slot order, without reading it.
    void each_marked(auto visit) const {
        for (std::size_t page = 0; page < marked_.size(); ++page) {
            each_of(pages_[page], marked_[page], visit);
        }
    }
    void unmark_all() noexcept { marked_.clear(); }

private:
    using Bits = std::pmr::vector<std::uint64_t>;
    static constexpr std::size_t page_size = 64;

    struct Page {
        std::uint64_t used = 0;            // a bit for each slot
        std::uint32_t* records = nullptr;  // one for each slot, once any has been used
    };

    static void each_of(const Page& page, std::uint64_t slots, auto visit) {
        for (; slots != 0; slots &= slots - 1) visit(page.records[std::countr_zero(slots)]);
    }

    const EntryStore* records_;
    std::pmr::vector<Page> pages_;
    Bits marked_;        // a word for each page, up to the last that has had a mark
    Bits pages_in_use_;  // a bit for each page
    Bits full_pages_;
    mutable std::size_t full_words_ = 0;  // no word of `full_pages_` before this one has a 0
    Slot size_ = 0;
    Slot extent_ = 0;
};

}  // namespace uikit::detail
