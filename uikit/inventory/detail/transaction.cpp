#include <uikit/inventory/detail/transaction.hpp>

#include <algorithm>
#include <iterator>
#include <tuple>

namespace uikit::detail {
namespace {

/// Sums the changes of each bag and item. Entries were counted before and after, and each side's
/// total fits a Count, so no partial sum overflows.
void net_out(std::pmr::vector<ItemChange>& items) {
    std::sort(items.begin(), items.end(), [](const ItemChange& a, const ItemChange& b) {
        return std::tie(a.bag, a.item) < std::tie(b.bag, b.item);
    });
    std::size_t kinds = 0;
    for (const ItemChange& next : items) {
        if (kinds > 0 && items[kinds - 1].bag == next.bag && items[kinds - 1].item == next.item) {
            items[kinds - 1].change += next.change;
        } else {
            items[kinds++] = next;
        }
    }
    items.resize(kinds);
    std::erase_if(items, [](const ItemChange& item) { return item.change == 0; });
}

}  // namespace

bool SpareIds::Likeness::operator()(const Entry& a, const Entry& b) const {
    return std::tie(a.item, a.bag, a.properties, a.count) <
           std::tie(b.item, b.bag, b.properties, b.count);
}

EntryId SpareIds::take(const Entry& entry) {
    auto nearest = entries_.lower_bound(entry);
    const bool suits =
        nearest != entries_.end() && nearest->item == entry.item && nearest->bag == entry.bag;
    if (!suits && nearest != entries_.begin() && std::prev(nearest)->item == entry.item) --nearest;
    if (nearest == entries_.end() || nearest->item != entry.item) return {};
    return entries_.extract(nearest).value().id;
}

Transaction::Transaction(InventoryState& inventory, ChangeSet::Cause cause)
    : alive_(inventory.shared_from_this()), inventory_(inventory), log_(&inventory.pool) {
    if (inventory.spare_.empty()) inventory.spare_.emplace_back(&inventory.pool);
    log_.splice(log_.begin(), inventory.spare_, inventory.spare_.begin());
    log().cause = cause;
    inventory.editing_ = true;
}

Transaction::Transaction(Transaction& outer, SpareIds& spare)
    : Transaction(outer.inventory_, ChangeSet::Cause::trade) {
    outer_ = &outer;
    spare_ = &spare;
}

Transaction::~Transaction() {
    if (log_.empty()) return;
    roll_back();
    inventory_.recycle_first_of(log_);
    inventory_.editing_ = outer_ != nullptr;
}

Entry& Transaction::journal(std::uint32_t index) {
    if (outer_ != nullptr) outer_->journal(index);
    Entry& record = inventory_.records[index];
    if (!in_journal(index)) {
        log().entries.push_back({.before = record});
        in_journal(index) = true;
    }
    summarised_ = false;
    return record;
}

void Transaction::free_if_unused(std::uint32_t index) {
    if (outer_ == nullptr && !inventory_.records[index] && !inventory_.holds_.contains(index)) {
        inventory_.free_records_.push_back(index);
    }
}

const Entry& Transaction::create(Entry entry) {
    entry.id = spare_ != nullptr ? spare_->take(entry) : EntryId{};
    if (!entry.id) {
        auto& free = inventory_.free_records_;
        if (free.empty()) free.push_back(inventory_.records.add());
        entry.id = {free.back(), std::max(journal(free.back()).id.generation + 1, 1U)};
        free.pop_back();
    }
    Entry& record = journal(entry.id.index);
    record = std::move(entry);
    inventory_.link(record);
    return record;
}

void Transaction::update(Entry entry) {
    Entry& record = journal(entry.id.index);
    inventory_.unlink(record);
    record = entry ? std::move(entry) : Entry{.id = entry.id};
    inventory_.link(record);
}

EntryId Transaction::put(Entry entry) {
    const EntryId id = entry.id;
    if (!id) return create(std::move(entry)).id;
    update(std::move(entry));
    return id;
}

void Transaction::amend(EntryId id, Count count, bool is_new) {
    Entry& record = journal(id.index);
    const Count change = count - record.count;
    inventory_.find(record.bag)->amend(record, count, is_new);
    inventory_.totals_[record.item.index] += static_cast<std::uint64_t>(change);
}

void Transaction::set_count(const Entry& entry, Count count) {
    if (count == 0) return erase(entry);
    amend(entry.id, count, entry.is_new);
}

void Transaction::top_up(const Entry& stack, Count count, bool is_new) {
    amend(stack.id, stack.count + count, stack.is_new || is_new);
}

void Transaction::clear(const BagState& bag) {
    while (bag.size() > 0) erase(*bag.at(bag.extent() - 1));
}

void Transaction::add_to_stacks(Entry goods) {
    const BagState& bag = *inventory_.find(goods.bag);
    const Count limit = inventory_.catalog[goods.item].stack_limit;
    Count left = goods.count;
    while (const Entry* stack = left > 0 ? bag.stack_to_top_up(goods) : nullptr) {
        const Count part = std::min(left, limit - stack->count);
        top_up(*stack, part, goods.is_new);
        left -= part;
    }
    for (; left > 0; left -= goods.count) {
        goods.count = std::min(left, limit);
        goods.slot = bag.slots.first_free();
        create(goods);
    }
}

void Transaction::fit_into_slots(const BagState& bag) {
    const Slot end = bag.current_limits.slots;
    Slot slot = end;
    while (bag.slots.first_free() < end && (slot = bag.slots.next_used(slot)) < bag.extent()) {
        Entry moved = *bag.at(slot);
        moved.slot = bag.slots.first_free();
        update(std::move(moved));
    }
}

void Transaction::undo(std::span<const EntryChange> changes) {
    // All leave before any returns, since one may be in the slot that another had.
    for (const EntryChange& change : changes) update({.id = change.after.id});
    for (const EntryChange& change : changes) {
        if (change.before) update(change.before);
    }
}

void Transaction::release(EntryId id) {
    if (--inventory_.holds_[id.index] > 0) return;
    inventory_.holds_.erase(id.index);
    journal(id.index);  // which frees the record, once it knows that no entry came back to it
}

ChangeSet Transaction::changes() {
    if (summarised_) return log().view();
    summarised_ = true;

    // An entry that is as it was leaves the journal. If it came and went, its record is free again.
    std::erase_if(log().entries, [&](const EntryChange& change) {
        const EntryId id = change.before.id;
        Entry& record = inventory_.records[id.index];
        if (change.before || record) {
            if (record != change.before) return false;
        } else if (!is_held(id)) {
            record = change.before;
            free_if_unused(id.index);
        }
        in_journal(id.index) = false;
        return true;
    });

    log().items.clear();
    for (auto& [before, after] : log().entries) {
        after = inventory_.records[before.id.index];
        if (before) log().items.push_back({before.bag, before.item, -before.count});
        if (after) log().items.push_back({after.bag, after.item, after.count});
    }
    net_out(log().items);
    return log().view();
}

void Transaction::commit(bool notify) {
    const ChangeSet set = changes();
    inventory_.tell_readers(set);
    if (set.entries.empty()) return;
    for (const EntryChange& change : set.entries) {
        in_journal(change.before.id.index) = false;
        free_if_unused(change.before.id.index);
    }
    inventory_.waiting_.splice(inventory_.waiting_.end(), log_);
    inventory_.editing_ = false;
    // Every view and listener gets its turn before an exception from one reaches the caller.
    const auto from_view = inventory_.update_followers(set);
    const auto from_listener = notify ? inventory_.publish_waiting() : nullptr;
    if (from_view || from_listener) std::rethrow_exception(from_view ? from_view : from_listener);
}

void Transaction::keep() {
    for (const EntryChange& change : log().entries) in_journal(change.before.id.index) = false;
    inventory_.recycle_first_of(log_);
}

void Transaction::roll_back() {
    const auto& journaled = log().entries;
    // All leave before any returns, since one may be in the slot that another had.
    for (const EntryChange& change : journaled) {
        inventory_.unlink(inventory_.records[change.before.id.index]);
    }
    // Backwards, so that records are free in the order they were, and a dry run changes no id.
    for (std::size_t left = journaled.size(); left-- > 0;) {
        const Entry& before = journaled[left].before;
        inventory_.link(inventory_.records[before.id.index] = before);
        in_journal(before.id.index) = false;
        free_if_unused(before.id.index);
    }
}

}  // namespace uikit::detail
