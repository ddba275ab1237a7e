#pragma once

#include <uikit/inventory/detail/transaction.hpp>

#include <optional>
#include <set>

namespace uikit::detail {

using Verdict = Result<void, Refusal>;

/// Gathers the causes of one refusal. A single cause takes no memory.
class Causes {
public:
    void add(Refusal cause);
    /// From now on, drops the causes that blame this bag's slots or weight.
    void excuse_room_in(BagId bag) { excused_.insert(bag); }
    [[nodiscard]] bool empty() const noexcept { return !refusal_; }
    /// Success, if there is no cause.
    [[nodiscard]] Verdict verdict() &&;

private:
    std::optional<Refusal> refusal_;
    std::set<BagId> excused_;
};

/// Carries out a trade's steps and checks the bags that they leave. After a refusal, the
/// transaction is fit only to be rolled back.
Verdict run_trade(InventoryState& inventory, Transaction& transaction, const TradePlan& plan);

/// Adds a cause for each `once` key that is used up, and each step whose arguments are bad.
void check_plan(const InventoryState& inventory, const TradePlan& plan, Causes& causes);

/// Adds a cause for each limit that the transaction has passed or, if there is no cause, for each
/// rule that forbids it. With `may_merge`, a stack that finds no slot first tops up others.
void validate_trade(InventoryState& inventory, Transaction& transaction, bool may_merge,
                    Causes& causes);

/// A changed bag that has another owner than `server`, or no id. Null owns the local bags.
[[nodiscard]] BagId bag_not_owned_by(const ServerMirror* server, const InventoryState& inventory,
                                     Transaction& transaction);

}  // namespace uikit::detail
