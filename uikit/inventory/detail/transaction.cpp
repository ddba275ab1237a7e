#include <uikit/inventory/detail/transaction.hpp>

#include <algorithm>
#include <iterator>
#include <tuple>

namespace uikit::detail {
namespace {

using Was = ChangeLog::Was;

bool is_unchanged(const Entry& before, const Entry& after) {
    return before ? before == after : !after;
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
    if (inventory.spare_.empty()) {
        inventory.spare_.emplace_back(inventory.tally_hints_, &inventory.pool);
    }
    log_.splice(log_.begin(), inventory.spare_, inventory.spare_.begin());
    log().start(cause, records());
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
    Entry& record = records()[index];
    if (!in_journal(index)) {
        if (inventory_.is_watched()) inventory_.before_write(index);
        if (record) log().befores.push_back(record);
        log().touches.push_back(ChangeLog::Touch(index, record ? Was::copied : Was::absent));
        in_journal(index) = true;
    }
    summarised_ = false;
    return record;
}

void Transaction::free_if_unused(std::uint32_t index) {
    if (outer_ == nullptr && !records()[index] && !is_held(index)) {
        inventory_.storage->free_records.push_back(index);
    }
}

const Entry& Transaction::create(const Entry& entry) {
    EntryId id = spare_ != nullptr ? spare_->take(entry) : EntryId{};
    auto& free = inventory_.storage->free_records;
    const bool reuses = !id && !free.empty();
    if (!id) id = {reuses ? free.back() : records().add(), inventory_.generation_};
    Entry& record = journal(id.index);
    if (reuses) free.pop_back();
    record = entry;
    record.id = id;
    inventory_.link(record);
    return record;
}

void Transaction::update(Entry entry) {
    Entry& record = journal(entry.id.index);
    inventory_.unlink(record);
    record = entry ? std::move(entry) : Entry{.id = entry.id};
    inventory_.link(record);
}

EntryId Transaction::put(const Entry& entry) {
    if (!entry.id) return create(entry).id;
    update(entry);
    return entry.id;
}

void Transaction::amend(EntryId id, Count count, bool is_new) {
    Entry& record = journal(id.index);
    const Count change = count - record.count;
    inventory_.find(record.bag)->amend(record, count, is_new);
    inventory_.storage->totals[record.item.index] += static_cast<std::uint64_t>(change);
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

void Transaction::unmark_all(BagState& bag, std::optional<std::size_t> category) {
    // Whatever allocates comes first, since no rollback would put the marks back.
    ChangeLog& seen = log();
    EntryStore& store = records();
    const bool is_watched = inventory_.is_watched();
    bag.slots.each_marked([&](std::uint32_t index) {
        if (category && inventory_.catalog.category_of(store[index].item) != *category) return;
        if (is_watched) inventory_.before_write(index);
        seen.touches.push_back(ChangeLog::Touch(index, Was::marked));
    });
    if (seen.touches.empty()) return;
    const auto tally = [&](ItemId item) { seen.tally(bag.self, item, true); };
    if (seen.touches.size() <= bag.holdings.size()) {
        for (const ChangeLog::Touch touch : seen.touches) tally(store[touch.record()].item);
    } else {  // telling the readers of every item is quicker than finding out which have changed
        for (const Holding* holding : bag.holdings) {
            if (!category || holding->category == *category) tally(holding->item);
        }
    }
    seen.tallies.front().entries = static_cast<std::uint32_t>(seen.touches.size());
    seen.tallies.front().has_marks = true;
    seen.finish_tallies();
    summarised_ = true;

    seen.touches.each([&](ChangeLog::Touch touch) {
        Entry& entry = store[touch.record()];
        entry.is_new = false;
        if (category) bag.slots.mark(entry.slot, false);
    });
    bag.new_entries -= static_cast<Count>(seen.touches.size());
    if (category) {
        bag.new_by_category[*category] = 0;
    } else {
        bag.new_by_category.clear();
        bag.slots.unmark_all();
    }
}

void Transaction::swap_entries(InventoryState& built) {
    summarise();  // which empties the journal of the ids that were only released
    std::size_t entries = 0;
    for (const InventoryState* side : {&inventory_, &built}) {
        for (const auto& [name, bag] : side->by_name) {
            entries += static_cast<std::size_t>(bag->slots.size());
            for (const Holding* held : bag->holdings) {
                log().tallies.push_back(
                    {bag->self, held->item, side == &built ? held->count : -held->count,
                     static_cast<std::uint32_t>(held->entries), bag->new_entries > 0});
            }
        }
    }
    log().finish_tallies();

    for (ChangeLog* waiting : inventory_.unlisted_) waiting->outlive(inventory_.storage);
    inventory_.unlisted_.clear();
    for (std::size_t index = 0; index < built.bags_.size(); ++index) {
        inventory_.bags_[index]->swap_contents(*built.bags_[index]);
    }
    inventory_.storage.swap(built.storage);
    log().replaced(built.storage, records(), entries);
}

ChangeSet Transaction::changes() {
    if (!summarised_) summarise();
    return log().view();
}

std::span<const ChangeLog::BagTally> Transaction::changed_bags() {
    if (!summarised_) summarise();
    return log().bags;
}

void Transaction::summarise() {
    ChangeLog& changed = log();
    const Entry none;
    std::size_t copies = 0;
    bool has_unchanged = false;
    changed.start_tallies();
    for (const ChangeLog::Touch touch : changed.touches) {
        const Entry& before = touch.was() == Was::copied ? changed.befores[copies++] : none;
        const Entry& after = records()[touch.record()];
        if (is_unchanged(before, after)) {
            has_unchanged = true;
            continue;
        }
        if (before) changed.tally(before.bag, before.item, false).add(before, -1, true);
        if (after)
            changed.tally(after.bag, after.item, true).add(after, 1, after.bag != before.bag);
    }
    changed.finish_tallies();
    if (has_unchanged) forget_unchanged();
    for (const ChangeLog::BagTally& bag : changed.bags) inventory_.find(bag.bag)->finish_linking();
    summarised_ = true;
}

void Transaction::forget_unchanged() {
    ChangeLog& changed = log();
    const Entry none;
    std::size_t touches = 0;
    std::size_t copies = 0;
    std::size_t next_copy = 0;
    for (const ChangeLog::Touch touch : changed.touches) {
        const bool is_copied = touch.was() == Was::copied;
        const Entry& before = is_copied ? changed.befores[next_copy++] : none;
        if (is_unchanged(before, records()[touch.record()])) {
            in_journal(touch.record()) = false;
            free_if_unused(touch.record());  // if its entry came and went
        } else {
            changed.touches[touches++] = touch;
            if (is_copied) changed.befores[copies++] = before;
        }
    }
    changed.touches.truncate(touches);
    changed.befores.truncate(copies);
}

void Transaction::commit(bool notify) {
    const ChangeSet set = changes();
    inventory_.next_generation();
    inventory_.tell_readers(log());
    if (set.entries.empty()) return;
    inventory_.unlisted_.push_back(&log());
    for (const ChangeLog::Touch touch : log().touches) {
        if (touch.was() == Was::marked) break;  // then so are all, and none is in the journal
        in_journal(touch.record()) = false;
        if (touch.was() == Was::copied) free_if_unused(touch.record());
    }
    inventory_.waiting_.splice(inventory_.waiting_.end(), log_);
    inventory_.editing_ = false;
    // Every view and listener gets its turn before an exception from one reaches the caller.
    const auto from_view = inventory_.update_followers(set);
    const auto from_listener = notify ? inventory_.publish_waiting() : nullptr;
    if (from_view || from_listener) std::rethrow_exception(from_view ? from_view : from_listener);
}

void Transaction::keep() {
    for (const ChangeLog::Touch touch : log().touches) in_journal(touch.record()) = false;
    inventory_.recycle_first_of(log_);
}

void Transaction::roll_back() {
    ChangeLog& changed = log();
    if (changed.touches.empty() || changed.touches[0].was() == Was::marked) return;
    // All leave before any returns, since one may be in the slot that another had.
    std::size_t copies = 0;
    for (const ChangeLog::Touch touch : changed.touches) {
        inventory_.unlink(records()[touch.record()]);
        if (touch.was() == Was::copied) ++copies;
    }
    // Backwards, so that records are free in the order they were, and a dry run changes no id.
    for (std::size_t left = changed.touches.size(); left-- > 0;) {
        const ChangeLog::Touch touch = changed.touches[left];
        Entry& record = records()[touch.record()];
        record = touch.was() == Was::copied ? changed.befores[--copies] : Entry{.id = record.id};
        inventory_.link(record);
        in_journal(touch.record()) = false;
        free_if_unused(touch.record());
    }
    for (const Entry& before : changed.befores) inventory_.find(before.bag)->finish_linking();
}

}  // namespace uikit::detail
