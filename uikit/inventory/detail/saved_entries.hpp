#pragma once

#include <uikit/inventory/detail/transaction.hpp>

#include <optional>

namespace uikit::detail {

[[nodiscard]] KeptEntry to_kept_entry(const BagState& bag, const Entry& entry);

/// Moves a bag's local entries to the inventory's `kept_aside`, while a server owns the bag.
void keep_aside_for_server(InventoryState& inventory, Transaction& transaction, BagState& bag);

/// Puts saved entries in their bags, each in its old slot if that is free, and leaves in `entries`
/// whatever could not go, with the reason. With `only_bag`, the others are not tried.
void put_back(InventoryState& inventory, Transaction& transaction, std::vector<KeptEntry>& entries,
              std::optional<std::string_view> only_bag);

/// `put_back` for what the inventory keeps aside, as one change set.
void restore_kept(InventoryState& inventory, std::optional<std::string_view> only_bag);

}  // namespace uikit::detail
