#pragma once

#include <uikit/inventory/bag.hpp>

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Numbers slots as a `SortedView`'s items, in order. An item is its slot, except far beyond the
/// bag's entries, where only the pages of slots that have held one count. So a view takes memory
/// for a bag's entries, however far apart they are.
class SlotItems {
public:
    explicit SlotItems(std::pmr::memory_resource* memory) : far_pages_(memory) {}

    /// Gives a slot of `bag` an item, if it has none. Returns true if that has renumbered others.
    bool include(Slot slot, const Bag& bag) {
        if (slot < near_slots_) return false;
        if (slot / 4 <= bag.size()) {
            const bool had_far_pages = !far_pages_.empty();
            while (near_slots_ <= slot) near_slots_ *= 2;
            std::erase_if(far_pages_, [this](Slot page) { return page < near_slots_ / page_size; });
            return had_far_pages;
        }
        const auto page = std::ranges::lower_bound(far_pages_, slot / page_size);
        const bool is_last = page == far_pages_.end();
        if (!is_last && *page == slot / page_size) return false;
        far_pages_.insert(page, slot / page_size);
        return !is_last;
    }
    /// The slot must have been included.
    [[nodiscard]] std::size_t item_of(Slot slot) const noexcept {
        if (slot < near_slots_) return static_cast<std::size_t>(slot);
        const auto rank =
            std::ranges::lower_bound(far_pages_, slot / page_size) - far_pages_.begin();
        return static_cast<std::size_t>(near_slots_ + rank * page_size + slot % page_size);
    }
    [[nodiscard]] Slot slot_of(std::size_t item) const noexcept {
        const auto near_items = static_cast<std::size_t>(near_slots_);
        if (item < near_items) return static_cast<Slot>(item);
        const std::size_t rank = (item - near_items) / page_size;
        if (rank >= far_pages_.size()) return -1;
        return far_pages_[rank] * page_size + static_cast<Slot>(item % page_size);
    }
    /// How many items cover the bag's entries.
    [[nodiscard]] std::size_t count_for(const Bag& bag) const {
        return bag.size() == 0 ? 0 : item_of(bag.extent() - 1) + 1;
    }

private:
    static constexpr Slot page_size = 64;

    Slot near_slots_ = 256 * page_size;  // below this, an item is its slot
    std::pmr::vector<Slot> far_pages_;   // ascending
};

}  // namespace uikit::detail
