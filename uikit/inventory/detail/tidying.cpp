#include <uikit/inventory/detail/tidying.hpp>

#include <uikit/inventory/detail/arranging.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace uikit::detail {
namespace {

/// Lists the entries that come next in tidy order. A bag's index has them in that order within an
/// item, so only the items need sorting.
class TidyOrder {
public:
    TidyOrder(const BagState& bag, Slot first, std::size_t most, std::pmr::vector<Entry>& entries)
        : bag_(bag), first_(first), most_(most), entries_(entries) {}

    /// Starts with the like of `last`, or with the first item if that is null.
    void list_from(const Entry* last) {
        std::pmr::vector<Rank> items(entries_.get_allocator());
        const Rank start = last ? rank_of(*bag_.holdings.find(last->item)) : Rank{};
        for (const Holding* holding : bag_.holdings) {
            if (rank_of(*holding) >= start) items.push_back(rank_of(*holding));
        }
        std::ranges::make_heap(items, std::greater());
        for (; !items.empty() && !is_full(); items.pop_back(), last = nullptr) {
            std::ranges::pop_heap(items, std::greater());
            list_item(*bag_.holdings.find(items.back().second), last);
        }
    }

private:
    using Rank = std::pair<std::uint32_t, ItemId>;

    static Rank rank_of(const Holding& holding) { return {holding.category, holding.item}; }
    [[nodiscard]] bool is_full() const { return entries_.size() == most_; }

    void list_item(const Holding& holding, const Entry* last) {
        const auto& others = holding.with_properties;
        auto equals = !last             ? others.begin()
                      : last->is_unique ? others.end()
                                        : others.lower_bound(last->properties);
        if (!last || (!last->is_unique && !last->properties)) list_stacks(holding.plain);
        for (; equals != others.end() && !is_full(); ++equals) list_stacks(equals->second);
        const auto instances = std::ssize(entries_);
        list_stacks(holding.instances);
        std::stable_sort(
            entries_.begin() + instances, entries_.end(),
            [](const Entry& a, const Entry& b) { return a.properties < b.properties; });
    }

    /// The fullest first, and equal ones in slot order.
    void list_stacks(const StackOrder& stacks) {
        StackOrder::Key end{unlimited, -1};
        for (bool has_jumped = true; std::exchange(has_jumped, false) && !is_full();) {
            stacks.visit_below(end, [&](StackOrder::Key stack) {
                if (stack.slot >= first_) {
                    entries_.push_back(*bag_.slots.at(stack.slot));
                    return !is_full();
                }
                end = {stack.count, first_ - 1};  // past all those of its count that are tidy
                has_jumped = true;
                return false;
            });
        }
    }

    const BagState& bag_;
    Slot first_;
    std::size_t most_;
    std::pmr::vector<Entry>& entries_;
};

/// Pours each entry into the one before, and numbers the slots of those that are left from `first`.
/// Gives the next slot. An entry that is used up keeps its id, with a count of 0.
Slot merge_and_pack(const Catalog& catalog, std::span<Entry> entries, Entry& before, Slot first) {
    Entry* last = &before;
    for (Entry& entry : entries) {
        if (*last && stack_together(*last, entry)) {
            const Count part =
                std::clamp<Count>(catalog[entry.item].stack_limit - last->count, 0, entry.count);
            last->count += part;
            last->is_new = last->is_new || (part > 0 && entry.is_new);
            entry.count -= part;
        }
        if (!entry) continue;
        entry.slot = first++;
        last = &entry;
    }
    return first;
}

}  // namespace

Slot tidy_from(InventoryState& inventory, Transaction& transaction, const BagState& bag, Slot first,
               Slot entries) {
    if (first >= bag.slots.extent()) return first;
    bag.finish_linking();
    std::pmr::vector<Entry> tidy(&inventory.pool);
    const auto most = static_cast<std::size_t>(std::min(entries, bag.slots.size()));
    tidy.reserve(most);
    const Entry* last = bag.slots.at(first - 1);
    TidyOrder order(bag, first, most, tidy);
    order.list_from(last);
    // What has come since its item had its turn goes at the end.
    if (tidy.empty()) order.list_from(nullptr);

    Entry before = last != nullptr ? *last : Entry{};
    const Slot end = merge_and_pack(inventory.catalog, tidy, before, first);
    if (last != nullptr && before.count != last->count) {
        transaction.top_up(*last, before.count - last->count, before.is_new);
    }

    std::erase_if(tidy, [&](const Entry& entry) { return entry == *inventory.find(entry.id); });
    std::pmr::vector<Slot> vacated(&inventory.pool);
    for (const Entry& entry : tidy) {
        const Entry& held = *inventory.find(entry.id);
        if (held.slot >= end) vacated.push_back(held.slot);
        transaction.erase(held);
    }
    for (const Entry& entry : tidy) {
        if (!entry) continue;
        if (const Entry* in_the_way = bag.slots.at(entry.slot)) {
            Entry moved = *in_the_way;
            moved.slot = vacated.back();
            vacated.pop_back();
            transaction.update(std::move(moved));
        }
        transaction.update(entry);
    }
    return end;
}

}  // namespace uikit::detail
