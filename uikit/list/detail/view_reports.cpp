#include <uikit/core/scope_exit.hpp>
#include <uikit/list/detail/view_state.hpp>

#include <algorithm>

// What a view does when the host reports that its container has changed.

namespace uikit::detail {

void ViewState::changed(std::span<const std::size_t> items) {
    // Items between the old end and the last of these are new as well.
    const std::size_t old_size = items_.size();
    std::size_t end = old_size;
    for (const std::size_t item : items) end = std::max(end, item + 1);
    open_gap(static_cast<Item>(old_size), static_cast<Item>(end - old_size));
    for (const std::size_t item : items) mark_edited(static_cast<Item>(item));
    if (!items_.options.key && to_lists.listener_count() > 0) {
        edited_.reserve(64);  // so that an ordinary frame allocates nothing
        for (const std::size_t item : items) edited_.push_back(static_cast<Item>(item));
        deselect_if_swapped();
    }
    // Each counts as gone until the host has said otherwise, since it may throw instead.
    for (const std::size_t item : items) items_.stale.set(item, items_.flags(item).exists);
    for (const std::size_t item : items) {
        if (items_.stale.contains(item) && items_.remains(static_cast<Item>(item)))
            items_.stale.set(item, false);
    }
    if (items_.options.key && !items_.stale.empty() && !rebuilding_ && !unlisted_) follow_keys();
    run(Pace::report);
    announce_growth(old_size, end - old_size);
}

void ViewState::changed_all() {
    outdate_all();
    edits_untold_ = true;
    run(Pace::report);
}

void ViewState::inserted(std::size_t first, std::size_t count) {
    // If these went in together with items reported earlier, those were compared with the wrong
    // ones.
    if (items_.sorting.less && count > 0 && first < items_.size()) all_unchecked_ = true;
    open_gap(static_cast<Item>(first), static_cast<Item>(count));
    run(Pace::report);
    announce_growth(first, count);
}

void ViewState::removed(std::size_t first, std::size_t count) {
    if (count == 0) return;
    popped_ = popped_ || first + count == items_.size();
    close_gap(static_cast<Item>(first), static_cast<Item>(count));
    deselect_if_swapped();
}

void ViewState::removed_by_swap(Item item) {
    const auto last = static_cast<Item>(items_.size() - 1);
    exchange(item, last);
    if (!edited_.empty()) edited_.push_back(item);  // since `last` may be among them
    for (auto* waiting : {&pending_, &unchecked_}) {
        for (Item& each : *waiting) {
            if (each == item || each == last) each = item + last - each;
        }
    }
    close_gap(last, 1);
    if (item != last && rebuilding_) {
        // The rebuild's lists have it under its old number, and its passes may have missed it.
        unlisted_ = true;
        mark_edited(item);
        items_.flags(item).displaced = true;
    } else if (item != last) {
        mark_misplaced(item);  // equal items are in the order of their slots
    }
    run(Pace::report);
}

void ViewState::reset(std::size_t count) {
    if (!items_.options.key) to_lists.publish({.kind = Event::replaced});
    edits_untold_ = true;
    read_all(count);
}

void ViewState::replace(const Replacement& replacement) {
    if (!items_.options.key || rebuilding_ || unlisted_ || !pending_.empty())
        return reset(replacement.swap());
    const std::pmr::vector<RowKey> old_keys = items_.keys();
    const std::size_t count = replacement.swap();
    edits_untold_ = true;
    read_all(count);
    if (rebuilding_ || unlisted_) return;  // the new keys are yet to be read

    const auto edited = replacement.edited(old_keys, items_.keys(), memory);
    if (many(edited.size())) return;
    edits_untold_ = false;
    for (const std::size_t item : edited) {
        to_lists.publish({.kind = Event::item_edited, .key = items_.key(item)});
        const Index row = shown_.find(static_cast<Item>(item));
        if (row != no_row) announce({.kind = RowChange::Kind::refreshed, .row = row});
    }
}

void ViewState::outdate_all() {
    unlisted_ = wants_all_read_ = true;
    if (!busy_ || !rebuilding_) mark_all_edited();
}

void ViewState::mark_all_edited() {
    wants_all_read_ = false;
    for (std::size_t item = 0; item < items_.size(); ++item) {
        ViewItems::Flags& flags = items_.flags(item);
        flags.pending = flags.edited = true;
    }
    unlisted_ = all_edited_ = true;
}

void ViewState::read_all(std::size_t count) {
    const std::size_t old_size = items_.size();
    if (count > old_size)
        open_gap(static_cast<Item>(old_size), static_cast<Item>(count - old_size));
    items_.options.count = count;
    outdate_all();
    must_rearrange_ = true;
    edited_.clear();
    // The old rows stay until the new ones are ready or the time is up, so the items shrink last.
    const ScopeExit shrink([&] {
        drop_stale(left());
        erase_slots(static_cast<Item>(count), static_cast<Item>(items_.size() - count));
    });
    items_.stale.set(0, old_size, true);
    for (Item item = 0; item < old_size; ++item) {
        if (!items_.flags(item).exists || items_.remains(item)) items_.stale.set(item, false);
    }
    run(Pace::report);
}

void ViewState::open_gap(Item first, Item count) {
    if (count == 0) return;
    if (first < items_.size()) {
        for (auto* list : {&edited_, &pending_, &unchecked_}) {
            for (Item& item : *list) item += item >= first ? count : 0;
        }
        all_.renumber(first, count);
        shown_.renumber(first, count);
        reordering_.insert(first, count);
        to_lists.publish({Event::slots_inserted, {.row = first, .count = count}});
    }
    items_.insert(first, count);
    note_pending(first, count);
}

void ViewState::close_gap(Item first, Item count) {
    // The last item may have moved to another slot, which is reported before or after this.
    const Event how = popped_ && items_.options.key ? Event::item_popped : Event::item_gone;
    if (many(count)) {
        items_.stale.set(first, std::size_t{first} + count, true);
        drop_stale(how);
    } else {
        for (Item item = first; item < first + count; ++item) drop_item(item, how);
    }
    erase_slots(first, count);
}

void ViewState::erase_slots(Item first, Item count) {
    if (count == 0) return;
    const Item end = first + count;
    const bool at_end = end == items_.size();
    const auto close_up = [=](std::pmr::vector<Item>& list) {
        std::erase_if(list, [=](Item item) { return item >= first && item < end; });
        for (Item& item : list) item -= item >= end ? count : 0;
    };
    if (!at_end) {
        all_.renumber(end, -std::int64_t{count});
        shown_.renumber(end, -std::int64_t{count});
        close_up(edited_);
        to_lists.publish({Event::slots_erased, {.row = first, .count = count}});
    }
    close_up(pending_);
    close_up(unchecked_);
    reordering_.erase(first, count, at_end);
    items_.erase(first, count);
}

void ViewState::drop_stale(Event how) {
    const ItemSet& stale = items_.stale;
    if (!many(stale.size())) {
        for (Item item = 0; (item = stale.next(item)) != no_item;) drop_item(item, how);
        return reordering_.commit_keys();
    }
    to_lists.publish({.kind = Event::rearranging});
    for (ItemOrder* order : {&all_, &shown_})
        stale.size() == items_.size() ? order->clear() : order->keep(stale, false);
    all_unchecked_ = static_cast<bool>(items_.sorting.less);
    forget_stale(how);
    announce({.kind = RowChange::Kind::rearranged, .count = count()});
}

void ViewState::forget_stale(Event how) {
    if (items_.stale.empty()) return;
    to_lists.publish({.kind = how, .all_stale = true});
    items_.vacate_stale();
    reordering_.commit_keys();
}

void ViewState::drop_item(Item item, Event how) {
    if (!items_.flags(item).exists) return items_.set_occupant(item, {});
    if (const Index rank = all_.find(item); rank != no_row) {
        all_.erase(rank);
        // Two items that have stayed where the last sort put them are in order.
        if (items_.sorting.less && rank > 0 && rank < all_.size() &&
            (items_.flags(all_.at(rank - 1)).moved || items_.flags(all_.at(rank)).moved)) {
            all_unchecked_ = all_unchecked_ || many(unchecked_.size());
            if (!all_unchecked_) unchecked_.push_back(all_.at(rank));
        }
    }
    const RowKey key = items_.key(item);
    if (const Index row = shown_.find(item); row != no_row) {
        if (how != Event::item_gone)
            to_lists.publish({Event::filtered_out, {.row = row}, key, item});
        shown_.erase(row);
        announce({.kind = RowChange::Kind::removed, .row = row});
    }
    to_lists.publish({.kind = how, .key = key, .item = item});
    items_.set_occupant(item, {});
}

void ViewState::exchange(Item a, Item b) {
    all_.exchange(a, b);
    shown_.exchange(a, b);
    items_.swap(a, b);
    to_lists.publish({Event::slots_swapped, {.row = a, .to = b}});
}

void ViewState::announce_growth(std::size_t first, std::size_t count) {
    if (count == 0) return;
    if (busy_) {
        growth_untold_ = true;
        return;
    }
    const auto is_new = [&](Index rank) {
        return rank >= 0 && rank < all_.size() && all_.at(rank) >= first &&
               all_.at(rank) < first + count;
    };
    if (is_new(0)) to_lists.publish({.kind = Event::grew_at_start});
    if (is_new(all_.size() - 1)) return to_lists.publish({.kind = Event::grew_at_end});
    // A page that was appended may sort anywhere, but what all sorts first is news for a feed.
    Index leading = 0;
    while (is_new(leading)) ++leading;
    if (first + count == items_.size() && leading < static_cast<Index>(count))
        to_lists.publish({.kind = Event::grew_at_end});
}

void ViewState::deselect_if_swapped() {
    if (edited_.size() > 2 * items_.size()) {  // no list is being advanced
        std::erase_if(edited_, [this](Item item) { return item >= items_.size(); });
        std::sort(edited_.begin(), edited_.end());
        edited_.erase(std::unique(edited_.begin(), edited_.end()), edited_.end());
    }
    for (; popped_ && !edited_.empty(); edited_.pop_back()) {
        const Item item = edited_.back();
        if (item >= items_.size() || !items_.flags(item).exists) continue;
        const RowKey key = items_.key(item);
        if (const Index row = shown_.find(item); row != no_row)
            to_lists.publish({Event::filtered_out, {.row = row}, key, item});
        to_lists.publish({.kind = Event::item_gone, .key = key, .item = item});
    }
}

}  // namespace uikit::detail
