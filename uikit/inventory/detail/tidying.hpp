#pragma once

#include <uikit/inventory/detail/transaction.hpp>

namespace uikit::detail {

/// Takes the next `entries` entries in tidy order out of the slots from `first` on, merges them,
/// and packs them from `first`. Whatever was in their way gets the slots that they left. Gives the
/// slot after the last that it filled.
Slot tidy_from(InventoryState& inventory, Transaction& transaction, const BagState& bag, Slot first,
               Slot entries);

}  // namespace uikit::detail
