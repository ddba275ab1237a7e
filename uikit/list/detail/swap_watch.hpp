#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/item_order.hpp>
#include <uikit/list/detail/view_items.hpp>

#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace uikit::detail {

/// Without keys, swap-and-pop is reported just as an edit and an unrelated pop are, yet it leaves
/// another item in the edited slot. This finds the slots for which that may be so, and whose
/// selection is therefore unsafe: those edited in the same frame as a pop. An
/// edit is cleared of suspicion if the item does not sort where the one popped item did.
class SwapWatch {
public:
    using Suspect = CallbackRef<void(Item)>;

    SwapWatch(const ViewItems& items, const ItemOrder& order, std::pmr::memory_resource* memory)
        : items_(items), order_(order), edits_(memory) {}

    void before_edits();
    /// Calls the host's comparator.
    void after_edits(std::span<const std::size_t> items, Suspect suspect);
    /// Calls none of the host's functions.
    void before_pop(std::size_t count, Suspect suspect);
    void forget() noexcept;

private:
    struct Edit {
        Item item;
        bool sorts_like_last;
    };

    void note_place_of_last();
    [[nodiscard]] bool sorts_like_last(Item item) const;

    const ViewItems& items_;
    const ItemOrder& order_;
    std::pmr::vector<Edit> edits_;     // that no pop explains yet
    std::size_t pops_ = 0;             // in a row
    std::size_t unmatched_pops_ = 0;   // that no edit has followed yet
    std::optional<Item> before_last_;  // what sorted just before the container's last item
};

}  // namespace uikit::detail
