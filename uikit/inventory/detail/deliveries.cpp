#include <uikit/inventory/detail/deliveries.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace uikit::detail {

Deliveries::Deliveries(InventoryState& inventory, Transaction& transaction, const TradePlan& plan)
    : inventory_(inventory),
      transaction_(transaction),
      marks_(plan.marks),
      overflow_(&inventory.pool),
      excess_(&inventory.pool),
      waiting_(&inventory.pool) {
    for (const auto& [bag, into] : plan.overflows) overflow_[bag] = into;
}

void Deliveries::deliver(Entry&& goods, As how) {
    if (!overflows(goods.bag)) return store(goods, how);
    store_what_fits(goods, how);
    if (goods) excess_.push_back({std::move(goods), how});
}

void Deliveries::transfer(const Entry& entry, Count count, BagId to) {
    if (entry.bag == to) return;
    Entry goods = entry;
    goods.bag = to;
    goods.count = count;
    // What would only come back stays where it is.
    if (const auto back = overflow_.find(to);
        back != overflow_.end() && back->second == entry.bag) {
        goods.count = inventory_.find(to)->room_for_goods(goods);
    }
    if (!goods) return;
    if (goods.count < entry.count) goods.id = {};
    transaction_.set_count(entry, entry.count - goods.count);
    deliver(std::move(goods), As::loose);
}

bool Deliveries::let_in(BagId bag, ItemId item, Count most,
                        CallbackRef<bool(const Entry&)> wanted) {
    if (!overflows(bag)) return false;
    for (; listed_ < excess_.size(); ++listed_) {
        const Entry& goods = excess_[listed_].goods;
        waiting_.emplace(goods.bag, goods.item, listed_);
        waiting_.emplace(goods.bag, ItemId{}, listed_);
    }
    Count left = most;
    auto next = waiting_.lower_bound({bag, item, 0});
    const auto end = waiting_.lower_bound({bag, item, excess_.size()});
    while (next != end && left > 0) {
        auto& [goods, how] = excess_[std::get<2>(*next)];
        if (goods && wanted(goods)) {
            const Count part = std::min({left, goods.count, inventory_.room_in_total(goods.item)});
            store_part(goods, part, how);
            left -= part;
        }
        next = goods ? std::next(next) : waiting_.erase(next);
    }
    return left < most;
}

void Deliveries::finish(Causes& causes) {
    // By bag and item, what was still to be placed when its last bag was reached, and what is left.
    std::pmr::map<std::pair<BagId, ItemId>, std::pair<Count, Count>> refused(&inventory_.pool);
    for (auto& [goods, how] : excess_) {
        Count offered = goods.count;
        store_what_fits(goods, how);  // a later step may have made room
        // Counting the hops ends a circle of overflows.
        for (std::size_t hops = 0; goods && overflows(goods.bag) && hops < overflow_.size();
             ++hops) {
            goods.bag = overflow_[goods.bag];
            offered = goods.count;
            store_what_fits(goods, how);
        }
        if (!goods) continue;
        auto& [needed, left] = refused[{goods.bag, goods.item}];
        needed = capped_sum(needed, offered);
        left = capped_sum(left, goods.count);
    }
    for (const auto& [where, counts] : refused) {
        using Reason = Refusal::Reason;
        const auto [id, item] = where;
        const auto [needed, left] = counts;
        const BagState& bag = *inventory_.find(id);
        const Reason reason = !bag.accepts(item)                    ? Reason::wrong_category
                              : bag.weight_room_for(item) <= 0      ? Reason::too_heavy
                              : inventory_.total(item) == unlimited ? Reason::overflow
                                                                    : Reason::no_space;
        causes.add(inventory_.refusal(reason, id, item, needed, needed - left));
    }
}

Count Deliveries::room_for(const Entry& goods, As how) const {
    Entry asked = goods;
    asked.count = std::min(goods.count, inventory_.room_in_total(goods.item));
    asked.is_unique = goods.is_unique || how == As::one_stack;  // so it needs a slot of its own
    return inventory_.find(goods.bag)->room_for_goods(asked);
}

void Deliveries::store_part(Entry& goods, Count count, As how) {
    Entry part = goods;
    part.count = count;
    goods.count -= part.count;
    if (goods) part.id = {};
    if (part) store(part, how);
}

/// An entry that arrives whole, with no stack to top up, keeps its id.
void Deliveries::store(Entry& goods, As how) {
    const BagState& bag = *inventory_.find(goods.bag);
    goods.is_new = marks_ && bag.options->marks_new;
    const bool stays_whole =
        how == As::one_stack ||
        (goods.id && goods.count <= inventory_.catalog[goods.item].stack_limit &&
         bag.stack_to_top_up(goods) == nullptr);
    if (!stays_whole) return transaction_.add_to_stacks(std::move(goods));
    goods.slot = bag.slots.first_free();
    transaction_.put(goods);
}

std::vector<ItemChange> arrivals_of(const TradePlan& plan, std::span<const ItemChange> items) {
    std::vector<BagId> bags;
    for (const auto& [bag, into] : plan.overflows) bags.insert(bags.end(), {bag, into});
    std::ranges::sort(bags);
    std::vector<ItemChange> arrivals;
    for (const ItemChange& item : items) {
        if (item.change > 0 && std::ranges::binary_search(bags, item.bag)) arrivals.push_back(item);
    }
    return arrivals;
}

}  // namespace uikit::detail
