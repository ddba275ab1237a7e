#include <uikit/inventory/detail/trade_steps.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

using Reason = Refusal::Reason;

/// Checks one bag's limits. `items` are the trade's changes to that bag.
TradeResult check_limits(const InventoryState& inventory, const BagState& bag,
                         std::span<const ItemChange> items) {
    for (const auto& [id, item, change] : items) {
        if (change > 0 && !bag.accepts(item)) {
            return inventory.refusal(Reason::wrong_category, id, item, change);
        }
    }

    // What is still past the last slot has found no room.
    if (bag.extent() > bag.limits().slots) {
        const ItemId item = bag.at(bag.extent() - 1)->item;
        Count left_over = 0;
        for (Slot slot = bag.limits().slots; slot < bag.extent(); ++slot) {
            const Entry* entry = bag.at(slot);
            if (entry != nullptr && entry->item == item) left_over += entry->count;
        }
        Count needed = left_over;
        for (const ItemChange& change : items) {
            if (change.item == item) needed = std::max(needed, change.change);
        }
        return inventory.refusal(Reason::no_space, bag.id(), item, needed, needed - left_over);
    }

    // The item that adds the most weight is blamed.
    const auto added = [&](const ItemChange& change) {
        return bag.unit_micro_weight(change.item) * static_cast<double>(change.change);
    };
    const auto most = std::ranges::max_element(items, {}, added);
    if (most == items.end() || added(*most) <= 0 || !bag.is_overweight()) return {};
    const Count too_many = std::clamp<Count>(-bag.weight_room_for(most->item), 1, most->change);
    return inventory.refusal(Reason::too_heavy, bag.id(), most->item, most->change,
                             most->change - too_many);
}

/// A later step may have made room in a stack that was full when the items came.
void merge_overflow(Transaction& transaction, const BagState& bag) {
    for (Slot past = bag.current_limits.slots; past < bag.extent(); ++past) {
        for (Slot slot = 0; slot < bag.current_limits.slots && bag.at(past) != nullptr; ++slot) {
            const Entry& extra = *bag.at(past);
            const Entry& stack = *bag.at(slot);  // every slot is full
            if (!stack_together(stack, extra)) continue;
            const Count part =
                std::min(extra.count, bag.catalog[stack.item].stack_limit - stack.count);
            if (part <= 0) continue;
            transaction.top_up(stack, part, extra.is_new);
            transaction.set_count(extra, extra.count - part);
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
        const auto items = std::ranges::equal_range(changes.items, bag, {}, &ItemChange::bag);
        if (auto valid = check_limits(inventory, *inventory.find(bag), items); !valid) return valid;
    }
    // Last, so that a rule never sees a bag that is over its limits.
    for (const BagId id : bags) {
        const BagState& bag = *inventory.find(id);
        if (!bag.options->rule) continue;
        if (const auto allowed = bag.options->rule(bag, changes); !allowed) {
            return Refusal{.reason = Reason::rule, .bag = id, .text = allowed.error().message()};
        }
    }
    return {};
}

}  // namespace uikit::detail
