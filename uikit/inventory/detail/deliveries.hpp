#pragma once

#include <uikit/inventory/detail/run_trade.hpp>

#include <map>
#include <set>
#include <tuple>
#include <vector>

namespace uikit::detail {

/// Brings what a trade adds or moves into bags. A bag that has an overflow takes only what fits.
/// Any other takes all, and may pass its limits until `validate_trade` looks.
class Deliveries {
public:
    /// How goods enter a bag: by topping up its stacks first, or as one stack of their own.
    enum class As { loose, one_stack };

    Deliveries(InventoryState& inventory, Transaction& transaction, const TradePlan& plan);

    [[nodiscard]] bool overflows(BagId bag) const {
        return !overflow_.empty() && overflow_.contains(bag);
    }
    /// Brings `goods`, which are in no slot, to the bag that they name.
    void deliver(Entry&& goods, As how);
    /// Moves some or all of an entry to another bag.
    void transfer(const Entry& entry, Count count, BagId to);
    /// Lets up to `most` of a bag's excess in after all, for a step that is about to take them out
    /// again: of one item, or with no id of any. False if there is none that is `wanted`.
    bool let_in(BagId bag, ItemId item, Count most, CallbackRef<bool(const Entry&)> wanted);
    /// Passes the excess along the overflows, and adds a cause for what no bag takes.
    void finish(Causes& causes);

private:
    struct Excess {
        Entry goods;
        As how;
    };

    [[nodiscard]] Count room_for(const Entry& goods, As how) const;
    /// Stores as much of `goods` as fits, and leaves the rest in them.
    void store_what_fits(Entry& goods, As how) { store_part(goods, room_for(goods, how), how); }
    void store_part(Entry& goods, Count count, As how);
    void store(Entry& goods, As how);

    InventoryState& inventory_;
    Transaction& transaction_;
    bool marks_;
    std::pmr::map<BagId, BagId> overflow_;
    std::pmr::vector<Excess> excess_;
    std::pmr::set<std::tuple<BagId, ItemId, std::size_t>> waiting_;  // places in `excess_`
    std::size_t listed_ = 0;  // how much of `excess_` that covers
};

/// A trade's `TradeResult::arrivals`, out of its net changes.
[[nodiscard]] std::vector<ItemChange> arrivals_of(const TradePlan& plan,
                                                  std::span<const ItemChange> items);

}  // namespace uikit::detail
