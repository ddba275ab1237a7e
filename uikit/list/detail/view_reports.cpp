#include <uikit/core/scope_exit.hpp>
#include <uikit/list/detail/view_state.hpp>

#include <algorithm>

// What a view does when the host reports that its container has changed.

namespace uikit::detail {

void ViewState::changed(std::span<const std::size_t> items) {
    const std::size_t old_size = items_.size();
    for (const std::size_t item : items) mark_edited(item);
    if (!items_.options.key && to_lists.listener_count() > 0) {
        edited_.reserve(64);  // so that an ordinary frame allocates nothing
        for (const std::size_t item : items) edited_.push_back(static_cast<Item>(item));
        deselect_if_swapped();
    }
    place_pending();
    announce_growth(old_size, items_.size() - old_size);
}

void ViewState::inserted(std::size_t first, std::size_t count) {
    if (count > 0) {
        const auto from = static_cast<Item>(first);
        if (first < items_.size()) {
            for (Item& item : edited_) item += item >= from ? static_cast<Item>(count) : 0;
        }
        items_.insert(first, count);
        all_.renumber(from, static_cast<std::int64_t>(count));
        shown_.renumber(from, static_cast<std::int64_t>(count));
        for (auto* waiting : {&pending_, &unchecked_}) {
            for (Item& item : *waiting) item += item >= from ? static_cast<Item>(count) : 0;
        }
        for (std::size_t item = first; item < first + count; ++item) mark_edited(item);
        // If these went in together with items reported earlier, those were compared with the wrong
        // ones.
        if (items_.sorting.less && first + count < items_.size()) all_unchecked_ = true;
    }
    place_pending();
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
    if (item != last) mark_pending(item);  // equal items are in the order of their slots
    place_pending();
}

void ViewState::reset(std::size_t count) {
    if (!items_.options.key) to_lists.publish({.kind = SourceEvent::Kind::replaced});
    read_all(count);
    refresh_all();
}

void ViewState::replace(const Replacement& replacement) {
    if (!items_.options.key || !pending_.empty()) return reset(replacement.swap());
    const std::pmr::vector<RowKey> old_keys = items_.keys();
    read_all(replacement.swap());

    bool compared = false;
    const ScopeExit after_a_throw([&] {
        if (!compared) refresh_all();
    });
    const auto edited = replacement.edited(old_keys, items_.keys(), memory);
    compared = true;
    if (many(edited.size())) return refresh_all();
    for (const std::size_t item : edited) {
        to_lists.publish({.kind = SourceEvent::Kind::item_edited, .key = items_.key(item)});
        const Index row = shown_.find(static_cast<Item>(item));
        if (row != no_row) announce({.kind = RowChange::Kind::refreshed, .row = row});
    }
}

void ViewState::read_all(std::size_t count) {
    if (count > items_.size()) items_.insert(items_.size(), count - items_.size());
    for (std::size_t item = 0; item < items_.size(); ++item) {
        mark_edited(item);
        items_.flags(item).emptied = item >= count;
    }
    items_.options.count = count;
    unchecked_.clear();
    all_unchecked_ = false;
    edited_.clear();
    // The old rows stay until the new ones are ready, so the items shrink last.
    const ScopeExit shrink([&] {
        std::erase_if(pending_, [count](Item item) { return item >= count; });
        items_.erase(count, items_.size() - count);
    });
    with_empty_slots_known([this] { place_all_at_once(); });
    for (std::size_t item = 0; item < count; ++item) items_.flags(item).moved = false;
}

void ViewState::close_gap(Item first, Item count) {
    const Item end = first + count;
    const auto gone = [=](Item item) { return item >= first && item < end; };
    if (many(count)) {
        erase_items(gone);
    } else {
        for (Item item = first; item < end; ++item) erase_item(item);
    }
    if (end < items_.size()) {
        all_.renumber(end, -std::int64_t{count});
        shown_.renumber(end, -std::int64_t{count});
        std::erase_if(edited_, gone);
        for (Item& item : edited_) item -= item >= end ? count : 0;
    }
    items_.erase(first, count);
    for (auto* waiting : {&pending_, &unchecked_}) {
        std::erase_if(*waiting, gone);
        for (Item& item : *waiting) item -= item >= end ? count : 0;
    }
}

void ViewState::erase_item(Item item) {
    using Event = SourceEvent::Kind;
    if (!items_.flags(item).exists) return;
    const Index rank = all_.find(item);
    all_.erase(rank);
    // Two items that have stayed where the last sort put them are in order.
    if (items_.sorting.less && rank > 0 && rank < all_.size() &&
        (items_.flags(all_.at(rank - 1)).moved || items_.flags(all_.at(rank)).moved)) {
        all_unchecked_ = all_unchecked_ || many(unchecked_.size());
        if (!all_unchecked_) unchecked_.push_back(all_.at(rank));
    }
    // The last item may have moved to another slot, which is reported before or after this.
    const bool popped = popped_ && items_.options.key;
    if (const Index row = shown_.find(item); row != no_row) {
        if (popped) to_lists.publish({Event::filtered_out, {.row = row}, items_.key(item)});
        shown_.erase(row);
        announce({.kind = RowChange::Kind::removed, .row = row});
    }
    to_lists.publish(
        {.kind = popped ? Event::item_popped : Event::item_gone, .key = items_.key(item)});
}

void ViewState::erase_items(CallbackRef<bool(Item)> gone) {
    all_.copy_to(scratch_);
    std::erase_if(scratch_, [&](Item item) {
        items_.flags(item).exists = !gone(item);
        return !items_.flags(item).exists;
    });
    all_.assign(scratch_);
    all_unchecked_ = static_cast<bool>(items_.sorting.less);
    show_scratch([this] { to_lists.publish({.kind = SourceEvent::Kind::any_gone}); });
}

void ViewState::exchange(Item a, Item b) {
    all_.exchange(a, b);
    shown_.exchange(a, b);
    items_.swap(a, b);
}

void ViewState::announce_growth(std::size_t first, std::size_t count) {
    if (count == 0) return;
    const auto is_new = [&](Index rank) {
        return rank >= 0 && rank < all_.size() && all_.at(rank) >= first &&
               all_.at(rank) < first + count;
    };
    Index leading = 0;
    while (is_new(leading)) ++leading;
    if (leading > 0) to_lists.publish({.kind = SourceEvent::Kind::grew_at_start});
    // A page that was appended may sort anywhere, but what all sorts first is news for a feed.
    const bool appended = first + count == items_.size();
    if (is_new(all_.size() - 1) || (appended && leading < static_cast<Index>(count)))
        to_lists.publish({.kind = SourceEvent::Kind::grew_at_end});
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
            to_lists.publish({SourceEvent::Kind::filtered_out, {.row = row}, key});
        to_lists.publish({.kind = SourceEvent::Kind::item_gone, .key = key});
    }
}

}  // namespace uikit::detail
