#pragma once

#include <uikit/inventory/detail/transaction.hpp>

#include <vector>

namespace uikit::detail {

[[nodiscard]] KeptEntry to_kept_entry(const BagState& bag, const Entry& entry);

/// Moves a bag's local entries to the inventory's `kept_aside`, while a server owns the bag.
void keep_aside_for_server(InventoryState& inventory, Transaction& transaction,
                           const BagState& bag);

/// Moves the local entries whose items the catalog has dropped to the inventory's `kept_aside`.
void keep_aside_unknown_items(InventoryState& inventory, Transaction& transaction);

/// Puts saved entries in their bags, each in its old slot if that is free. Whatever cannot go is
/// added to the inventory's `kept_aside`, with the reason.
void put_back(InventoryState& inventory, Transaction& transaction, std::vector<KeptEntry> entries);

/// `put_back` for all that is kept aside. Servers' entries follow the catalog too.
void put_back_everything(InventoryState& inventory, Transaction& transaction);

}  // namespace uikit::detail
