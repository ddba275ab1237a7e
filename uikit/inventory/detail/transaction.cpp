#include <uikit/inventory/detail/transaction.hpp>

#include <algorithm>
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

Transaction::Transaction(InventoryState& inventory, ChangeSet::Cause cause)
    : alive_(inventory.shared_from_this()), inventory_(inventory), log_(&inventory.pool) {
    if (inventory.spare_.empty()) inventory.spare_.emplace_back(&inventory.pool);
    log_.splice(log_.begin(), inventory.spare_, inventory.spare_.begin());
    log().cause = cause;
    inventory.editing_ = true;
}

Transaction::~Transaction() {
    if (log_.empty()) return;
    roll_back();
    inventory_.recycle_first_of(log_);
    inventory_.editing_ = false;
}

Entry& Transaction::journal(std::uint32_t index) {
    InventoryState::Record& record = inventory_.records_[index];
    if (!record.is_journaled) {
        log().entries.push_back({.before = record.entry});
        record.is_journaled = true;
    }
    summarised_ = false;
    return record.entry;
}

const Entry& Transaction::create(Entry entry) {
    auto& free = inventory_.free_records_;
    if (free.empty()) {
        const auto index = static_cast<std::uint32_t>(inventory_.records_.size());
        inventory_.records_.push_back({.entry = {.id = {index, 0}}});
        free.push_back(index);
    }
    Entry& record = journal(free.back());
    free.pop_back();
    entry.id = {record.id.index, std::max(record.id.generation + 1, 1U)};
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

void Transaction::set_count(const Entry& entry, Count count) {
    Entry changed = entry;
    changed.count = count;
    update(std::move(changed));
}

void Transaction::top_up(Entry stack, Count count, bool is_new) {
    stack.count += count;
    stack.is_new = stack.is_new || is_new;
    update(std::move(stack));
}

void Transaction::unmark(Entry entry) {
    entry.is_new = false;
    update(std::move(entry));
}

void Transaction::clear(const BagState& bag) {
    while (bag.size() > 0) erase(*bag.at(bag.extent() - 1));
}

void Transaction::add_to_stacks(const BagState& bag, ItemId item, Count count, bool is_new) {
    const Count limit = inventory_.catalog[item].stack_limit;
    while (const Entry* stack = count > 0 ? bag.stack_to_top_up(item) : nullptr) {
        const Count part = std::min(count, limit - stack->count);
        top_up(*stack, part, is_new);
        count -= part;
    }
    while (count > 0) {
        count -= create({.item = item,
                         .count = std::min(count, limit),
                         .bag = bag.self,
                         .slot = bag.slots.first_free(),
                         .is_new = is_new})
                     .count;
    }
}

void Transaction::fit_into_slots(const BagState& bag) {
    for (Slot slot = bag.current_limits.slots; slot < bag.extent(); ++slot) {
        if (bag.at(slot) == nullptr) continue;
        Entry moved = *bag.at(slot);
        moved.slot = bag.slots.first_free();
        if (moved.slot >= bag.current_limits.slots) return;
        update(std::move(moved));
    }
}

ChangeSet Transaction::changes() {
    if (summarised_) return log().view();
    summarised_ = true;

    // An entry that is as it was leaves the journal. If it came and went, its record is free again.
    std::erase_if(log().entries, [&](const EntryChange& change) {
        InventoryState::Record& record = inventory_.records_[change.before.id.index];
        const bool transient = !change.before && !record.entry;
        if (transient) {
            record.entry = change.before;
            inventory_.free_records_.push_back(record.entry.id.index);
        }
        record.is_journaled = record.entry != change.before;
        return !record.is_journaled;
    });

    log().items.clear();
    for (auto& [before, after] : log().entries) {
        after = inventory_.records_[before.id.index].entry;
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
    for (const auto& [before, after] : set.entries) {
        inventory_.records_[before.id.index].is_journaled = false;
        if (!after) inventory_.free_records_.push_back(before.id.index);
    }
    inventory_.waiting_.splice(inventory_.waiting_.end(), log_);
    inventory_.editing_ = false;
    // Every view and listener gets its turn before an exception from one reaches the caller.
    const auto from_view = inventory_.update_followers(set);
    const auto from_listener = notify ? inventory_.publish_waiting() : nullptr;
    if (from_view || from_listener) std::rethrow_exception(from_view ? from_view : from_listener);
}

void Transaction::roll_back() {
    const auto& journaled = log().entries;
    // All leave before any returns, since one may be in the slot that another had.
    for (const EntryChange& change : journaled) {
        inventory_.unlink(inventory_.records_[change.before.id.index].entry);
    }
    // Backwards, so that records are free in the order they were, and a dry run changes no id.
    for (std::size_t left = journaled.size(); left-- > 0;) {
        const Entry& before = journaled[left].before;
        InventoryState::Record& record = inventory_.records_[before.id.index];
        record = {before, false};
        inventory_.link(record.entry);
        if (!record.entry) inventory_.free_records_.push_back(record.entry.id.index);
    }
}

}  // namespace uikit::detail
