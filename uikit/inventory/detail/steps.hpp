#pragma once

#include <uikit/inventory/detail/transaction.hpp>

#include <span>

namespace uikit::detail {

/// Carries out a trade's steps. Bags may pass their limits on the way: `judge` sees to those.
Verdict run_steps(Store& store, Transaction& transaction, std::span<const TradeStep> steps,
                  bool marks);

/// Whether every bag that the transaction changed is within its limits and passes its rule.
/// With `may_merge`, a stack that finds no slot tops up others.
Verdict judge(Store& store, Transaction& transaction, bool may_merge);

}  // namespace uikit::detail
