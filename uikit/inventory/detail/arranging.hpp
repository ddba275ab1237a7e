#pragma once

#include <uikit/inventory/detail/run_trade.hpp>

namespace uikit::detail {

/// Whether two entries may merge.
[[nodiscard]] bool stack_together(const Entry& a, const Entry& b);

/// The steps of a trade that name slots. They make and destroy nothing, and mark nothing as new.
class Arranger {
public:
    Arranger(InventoryState& inventory, Transaction& transaction)
        : inventory_(inventory), transaction_(transaction) {}

    Verdict place(const Entry& entry, Count count, const BagState& to, Slot slot);
    Verdict split(const Entry& entry, Count count);
    Verdict merge(const Entry& entry, Count count, const Entry& into);
    void swap(Entry a, Entry b);

private:
    /// Moves some or all of an entry to a free slot.
    void put(Entry entry, Count count, BagId to, Slot slot);
    /// How many more the stack takes before it is full.
    [[nodiscard]] Count room_in(const Entry& stack) const;

    InventoryState& inventory_;
    Transaction& transaction_;
};

}  // namespace uikit::detail
