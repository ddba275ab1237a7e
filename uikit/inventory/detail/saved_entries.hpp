#pragma once

#include <uikit/inventory/detail/transaction.hpp>
#include <uikit/inventory/saved_bags.hpp>

#include <vector>

namespace uikit::detail {

[[nodiscard]] KeptEntry to_kept_entry(std::string_view bag, const SavedStack& stack);
/// The result views the entry's key.
[[nodiscard]] SavedStack to_saved_stack(const KeptEntry& entry);

/// Puts saved entries in their bags. It takes two passes, so that an entry that must move does not
/// take the slot of one that need not.
class Restorer {
public:
    Restorer(InventoryState& inventory, Transaction& transaction);

    /// Puts as much as it can in the stack's old slot. `bag` is null if none has this name.
    void put_in_own_slot(std::string_view name, BagState* bag, const SavedStack& stack,
                         bool is_saved = true);
    /// Puts what is left wherever it fits, or else in the inventory's `kept_aside`, with the
    /// reason.
    void put_rest_anywhere();

private:
    /// Gives how many went in.
    Count restore(BagState* bag, const SavedStack& stack, bool is_saved, bool anywhere);
    Count put(Entry& goods, const BagState& bag);
    Count spread(Entry& goods, const BagState& bag);

    InventoryState& inventory_;
    Transaction& transaction_;
    Count spare_stacks_;
    Slot skippable_slots_;
    std::vector<KeptEntry> left_;
};

/// Moves a bag's local entries to the inventory's `kept_aside`, while a server owns the bag.
void keep_aside_for_server(InventoryState& inventory, Transaction& transaction,
                           const BagState& bag);

/// Moves the local entries whose items the catalog has dropped to the inventory's `kept_aside`.
void keep_aside_unknown_items(InventoryState& inventory, Transaction& transaction);

/// Both passes of a `Restorer`.
void put_back(InventoryState& inventory, Transaction& transaction,
              std::span<const KeptEntry> entries);

/// `put_back` for all that is kept aside. Servers' entries follow the catalog too.
void put_back_everything(InventoryState& inventory, Transaction& transaction);

}  // namespace uikit::detail
