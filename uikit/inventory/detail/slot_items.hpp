#pragma once

#include <uikit/inventory/bag.hpp>

#include <cstddef>
#include <memory_resource>
#include <unordered_map>
#include <vector>

namespace uikit::detail {

/// Numbers slots as a `SortedView`'s items. An item is its slot, except far beyond the bag's
/// entries, where each slot gets the next free number when it is first used. So a view takes memory
/// for a bag's entries, however far apart they are.
class SlotItems {
public:
    explicit SlotItems(std::pmr::memory_resource* memory)
        : far_slots_(memory), far_ranks_(memory) {}

    /// Gives a slot of `bag` an item, if it has none. Returns false if that takes `include_all`.
    bool include(Slot slot, const Bag& bag) {
        if (slot < near_slots_) return true;
        if (slot / 4 > bag.size()) {
            if (far_ranks_.try_emplace(slot, far_slots_.size()).second) far_slots_.push_back(slot);
            return true;
        }
        while (near_slots_ <= slot) near_slots_ *= 2;
        return far_slots_.empty();
    }
    /// Numbers the slots of `bag` anew. O(1) unless it is mostly empty.
    void include_all(const Bag& bag) {
        far_slots_.clear();
        far_ranks_.clear();
        if (bag.extent() / 4 <= bag.size()) {
            include(bag.extent() - 1, bag);
        } else {
            for (const Entry& entry : bag) include(entry.slot, bag);
        }
    }
    /// The slot must have been included.
    [[nodiscard]] std::size_t item_of(Slot slot) const noexcept {
        if (slot < near_slots_) return static_cast<std::size_t>(slot);
        return static_cast<std::size_t>(near_slots_) + far_ranks_.find(slot)->second;
    }
    [[nodiscard]] Slot slot_of(std::size_t item) const noexcept {
        const auto near_items = static_cast<std::size_t>(near_slots_);
        if (item < near_items) return static_cast<Slot>(item);
        return item - near_items < far_slots_.size() ? far_slots_[item - near_items] : -1;
    }
    /// Whether a later slot is sure to have a later item.
    [[nodiscard]] bool in_slot_order() const noexcept { return far_slots_.size() < 2; }
    /// How many items cover the bag's entries.
    [[nodiscard]] std::size_t count_for(const Bag& bag) const {
        if (far_slots_.empty()) return static_cast<std::size_t>(bag.extent());
        return static_cast<std::size_t>(near_slots_) + far_slots_.size();
    }

private:
    Slot near_slots_ = 16'384;  // below this, an item is its slot
    std::pmr::vector<Slot> far_slots_;
    std::pmr::unordered_map<Slot, std::size_t> far_ranks_;  // in `far_slots_`
};

}  // namespace uikit::detail
