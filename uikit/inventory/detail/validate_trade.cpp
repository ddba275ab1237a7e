#include <uikit/inventory/detail/trade_steps.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

/// What a trade does to one bag.
class LimitCheck {
public:
    LimitCheck(const InventoryState& inventory, const BagState& bag, const ChangeSet& changes)
        : inventory_(inventory), bag_(bag) {
        const auto first = std::partition_point(changes.items.begin(), changes.items.end(),
                                                [&](const auto& it) { return it.bag < bag.self; });
        items_ = {first, std::partition_point(first, changes.items.end(),
                                              [&](const auto& it) { return it.bag == bag.self; })};
    }

    [[nodiscard]] TradeResult categories() const {
        for (const auto& [bag, item, change] : items_) {
            if (change > 0 && !bag_.accepts(item)) {
                return inventory_.refusal(Refusal::Reason::wrong_category, bag, item, change);
            }
        }
        return {};
    }

    /// After settling, what is still past the last slot is what found no room.
    [[nodiscard]] TradeResult slots() const {
        if (bag_.extent() <= bag_.current_limits.slots) return {};
        const ItemId item = bag_.at(bag_.extent() - 1)->item;
        Count left_over = 0;
        for (Slot slot = bag_.current_limits.slots; slot < bag_.extent(); ++slot) {
            const Entry* entry = bag_.at(slot);
            if (entry != nullptr && entry->item == item) left_over += entry->count;
        }
        Count needed = left_over;
        for (const ItemChange& change : items_) {
            if (change.item == item) needed = std::max(needed, change.change);
        }
        return inventory_.refusal(Refusal::Reason::no_space, bag_.self, item, needed,
                                  needed - left_over);
    }

    /// Blames the item that adds the most weight.
    [[nodiscard]] TradeResult weight() const {
        const auto added = [&](const ItemChange& change) {
            return bag_.unit_micro_weight(change.item) * static_cast<double>(change.change);
        };
        const auto most = std::max_element(
            items_.begin(), items_.end(),
            [&](const ItemChange& a, const ItemChange& b) { return added(a) < added(b); });
        if (most == items_.end() || added(*most) <= 0 || !bag_.is_overweight()) return {};
        const Count too_many =
            std::clamp<Count>(-bag_.weight_room_for(most->item), 1, most->change);
        return inventory_.refusal(Refusal::Reason::too_heavy, bag_.self, most->item, most->change,
                                  most->change - too_many);
    }

private:
    const InventoryState& inventory_;
    const BagState& bag_;
    std::span<const ItemChange> items_;
};

/// A later step may have made room in a stack that was full when the items came.
void merge_overflow(Transaction& edit, const BagState& bag) {
    for (Slot past = bag.current_limits.slots; past < bag.extent(); ++past) {
        for (Slot slot = 0; slot < bag.current_limits.slots && bag.at(past) != nullptr; ++slot) {
            const Entry& extra = *bag.at(past);
            const Entry& stack = *bag.at(slot);  // settling has filled every slot
            if (stack.item != extra.item || stack.properties || extra.properties) continue;
            const Count part =
                std::min(extra.count, bag.catalog[stack.item].stack_limit - stack.count);
            if (part <= 0) continue;
            Entry topped = stack;
            topped.count += part;
            topped.is_new = stack.is_new || extra.is_new;
            edit.set_count(extra, extra.count - part);
            edit.update(std::move(topped));
        }
        if (bag.at(past) != nullptr) return;
    }
}

std::pmr::vector<BagId> bags_changed_by(const ChangeSet& changes, InventoryState& inventory) {
    std::pmr::vector<BagId> bags(&inventory.pool);
    for (const auto& [before, after] : changes.entries) {
        for (const BagId bag : {before.bag, after.bag}) {
            const auto at = std::lower_bound(bags.begin(), bags.end(), bag);
            if (bag && (at == bags.end() || *at != bag)) bags.insert(at, bag);
        }
    }
    return bags;
}

}  // namespace

TradeResult validate_trade(InventoryState& inventory, Transaction& transaction, bool may_merge) {
    const auto bags = bags_changed_by(transaction.changes(), inventory);
    for (const BagId id : bags) {
        const BagState& bag = *inventory.find(id);
        transaction.fit_into_slots(bag);
        if (may_merge) merge_overflow(transaction, bag);
    }

    const ChangeSet changes = transaction.changes();
    for (const BagId bag : bags) {
        const LimitCheck limits(inventory, *inventory.find(bag), changes);
        if (auto valid = limits.categories(); !valid) return valid;
        if (auto valid = limits.slots(); !valid) return valid;
        if (auto valid = limits.weight(); !valid) return valid;
    }
    // Last, so that a rule never sees a bag that is over its limits.
    for (const BagId id : bags) {
        const BagState& bag = *inventory.find(id);
        if (!bag.options->rule) continue;
        if (const auto allowed = bag.options->rule(bag, changes); !allowed) {
            return Refusal{
                .reason = Refusal::Reason::rule, .bag = id, .text = allowed.error().message()};
        }
    }
    return {};
}

}  // namespace uikit::detail
