#pragma once

#include <uikit/inventory/detail/transaction.hpp>

#include <span>

namespace uikit::detail {

[[nodiscard]] inline bool stack_together(const Entry& a, const Entry& b) {
    return a.item == b.item && !a.properties && !b.properties;
}

/// Carries out a trade's steps. Bags may pass their limits on the way: `validate_trade` sees to
/// those.
TradeResult run_steps(InventoryState& inventory, Transaction& transaction,
                      std::span<const TradeStep> steps, bool marks);

/// Whether every bag that the transaction changed is within its limits and passes its rule.
/// With `may_merge`, a stack that finds no slot tops up others.
TradeResult validate_trade(InventoryState& inventory, Transaction& transaction, bool may_merge);

}  // namespace uikit::detail
