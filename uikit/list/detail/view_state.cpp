#include <uikit/list/detail/view_state.hpp>

#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {

ViewState::ViewState(SortedViewOptions view_options, std::pmr::memory_resource* memory)
    : options(std::move(view_options)),
      shown(memory),
      to_lists(memory),
      to_listeners(memory),
      all_(memory),
      keys_(memory),
      flags_(memory),
      pending_(memory),
      scratch_(memory),
      unpublished_(memory) {}

ViewState::~ViewState() {
    if (destroyed_ != nullptr) *destroyed_ = true;
    to_lists.publish({.kind = ViewEvent::Kind::destroyed});
}

void ViewState::edit(CallbackRef<void()> work) {
    if (!UIKIT_EXPECT(!editing_,
                      "SortedView: a comparator, filter, text or key function changed the view; "
                      "they may only read")) {
        return;
    }
    {
        editing_ = true;
        const ScopeExit done([this] { editing_ = false; });
        work();
    }
    if (destroyed_ != nullptr) return;  // called by a listener: the loop below is already running

    bool destroyed = false;
    std::size_t published = 0;
    destroyed_ = &destroyed;
    const ScopeExit done([&] {
        if (destroyed) return;
        destroyed_ = nullptr;
        unpublished_.erase(unpublished_.begin(),
                           unpublished_.begin() + static_cast<std::ptrdiff_t>(published));
    });
    while (!destroyed && published < unpublished_.size())
        to_listeners.publish(RowChange(unpublished_[published++]));
}

void ViewState::reset(std::size_t count) {
    if (!options.key) to_lists.publish({.kind = ViewEvent::Kind::replaced});
    if (count > items()) mark_edited(count - 1);
    for (std::size_t item = count; item < items(); ++item) flags_[item].emptied = true;
    options.count = count;
    // The old rows stay until the new ones are ready, so the arrays shrink last.
    const ScopeExit shrink([&] {
        std::erase_if(pending_, [count](Item item) { return item >= count; });
        flags_.resize(count);
        keys_.resize(count);
    });
    rebuild();
}

void ViewState::rebuild() {
    for (std::size_t item = 0; item < items(); ++item) mark_edited(item);
    place_pending(true);
    for (Flags& flags : flags_) flags.moved = false;
}

void ViewState::sort() {
    if (!pending_.empty()) return rebuild();  // one of the host's functions threw
    scratch_.clear();
    for (Item item = 0; item < items(); ++item) {
        if (flags_[item].exists) scratch_.push_back(item);
    }
    if (options.less) {
        std::stable_sort(scratch_.begin(), scratch_.end(),
                         [this](Item a, Item b) { return less(a, b); });
    }
    for (Flags& flags : flags_) flags.moved = false;
    all_.assign(scratch_);
    show_scratch([] {});
}

void ViewState::filter(bool narrower) {
    if (!pending_.empty()) return rebuild();
    // In the container's order, which is the order of its memory.
    std::pmr::vector<Item>& flipped = scratch_;
    flipped.clear();
    for (Item item = 0; item < items(); ++item) {
        const Flags flags = flags_[item];
        if (!flags.exists || (narrower && !flags.passes)) continue;
        if (passes(item) != flags.passes) flipped.push_back(item);
    }
    if (flipped.empty()) return;
    for (const Item item : flipped) flags_[item].passes = !flags_[item].passes;
    (narrower ? shown : all_).copy_to(scratch_);
    show_scratch([] {});
}

void ViewState::mark_edited(std::size_t item) {
    // Items between the old end and this one are new as well.
    const std::size_t first = std::min(item, items());
    if (item >= items()) {
        keys_.resize(item + 1);
        flags_.resize(item + 1);
        options.count = item + 1;
    }
    for (std::size_t each = first; each <= item; ++each) {
        mark_pending(static_cast<Item>(each));
        flags_[each].edited = true;
    }
}

void ViewState::mark_pending(Item item) {
    if (flags_[item].pending) return;
    pending_.push_back(item);
    flags_[item].pending = true;
}

void ViewState::place_pending(bool at_once) {
    // After a throw the other items wait for the next call, but no row may show an empty slot.
    const ScopeExit after_a_throw([this] {
        const auto gone = [this](Item item) { return flags_[item].emptied && flags_[item].exists; };
        if (std::none_of(pending_.begin(), pending_.end(), gone)) return;
        erase_items(gone);
        for (const Item item : pending_) flags_[item].exists = flags_[item].exists && !gone(item);
    });

    for (const Item item : pending_) flags_[item].emptied = !exists(item);
    if (at_once || many(pending_.size())) return place_all_at_once();
    if (options.key && pending_.size() > 1) follow_keys();
    std::reverse(pending_.begin(), pending_.end());  // to take them in the order given
    // Placing an item can mark others.
    for (std::size_t placed = 0; !pending_.empty(); ++placed) {
        if (many(placed + pending_.size())) return place_all_at_once();
        place(pending_.back());
    }
}

void ViewState::open_gap(std::size_t first, std::size_t count) {
    const auto at = static_cast<std::ptrdiff_t>(first);
    keys_.insert(keys_.begin() + at, count, 0);
    flags_.insert(flags_.begin() + at, count, {});
    options.count = items();
    all_.renumber(static_cast<Item>(first), static_cast<std::int64_t>(count));
    shown.renumber(static_cast<Item>(first), static_cast<std::int64_t>(count));
    for (Item& item : pending_) item += item >= first ? static_cast<Item>(count) : 0;
    for (std::size_t item = first; item < first + count; ++item) mark_edited(item);
    // If these went in together with items reported earlier, those were compared with the wrong
    // ones.
    if (options.less && first + count < items()) check_all_gaps(scratch_, true);
}

void ViewState::close_gap(std::size_t first, std::size_t count) {
    const auto from = static_cast<Item>(first);
    const auto end = static_cast<Item>(first + count);
    const auto gone = [&](Item item) { return item >= from && item < end; };
    if (many(count)) {
        erase_items(gone);
    } else {
        for (Item item = from; item < end; ++item) {
            if (flags_[item].exists) all_.erase(all_.find(item));
            const Index row = shown.find(item);
            if (row == no_row) continue;
            shown.erase(row);
            announce({.kind = RowChange::Kind::removed, .row = row});
        }
    }
    if (end < items()) {
        all_.renumber(end, -static_cast<std::int64_t>(count));
        shown.renumber(end, -static_cast<std::int64_t>(count));
    }
    const auto erase = [&](auto& array) {
        array.erase(array.begin() + static_cast<std::ptrdiff_t>(from),
                    array.begin() + static_cast<std::ptrdiff_t>(end));
    };
    erase(keys_);
    erase(flags_);
    options.count = items();
    std::erase_if(pending_, gone);
    for (Item& item : pending_) item -= item >= end ? end - from : 0;
}

bool ViewState::less(Item a, Item b) const {
    return descending ? options.less(b, a) : options.less(a, b);
}

bool ViewState::before(Item a, Item b) const {
    if (!options.less) return a < b;
    if (options.exists) {
        // A slot that was emptied, and is yet to be reported, counts as last.
        const bool has_a = options.exists(a);
        const bool has_b = options.exists(b);
        if (!has_a || !has_b) return has_a == has_b ? a < b : has_a;
    }
    return a < b ? !less(b, a) : less(a, b);
}

bool ViewState::exists(Item item) const {
    return item < options.count && (!options.exists || options.exists(item));
}

bool ViewState::passes(Item item) {
    if (options.filter && !options.filter(item)) return false;
    if (!text_matches) return true;
    if (!options.keywords.read) return options.text.read(item, text_matches);
    return options.text.read(item, [&](std::string_view text) {
        return options.keywords.read(item, [&](std::string_view keywords) {
            return text_matches(std::string(text).append(" ").append(keywords));
        });
    });
}

ViewState::Status ViewState::status_of(Item item) {
    if (!exists(item)) return {};
    Status status{keys_[item], {.exists = true, .passes = flags_[item].passes, .moved = true}};
    if (!flags_[item].edited) return status;
    status.flags.passes = passes(item);
    if (options.key) {
        status.key = options.key(item);
    } else if (!flags_[item].exists) {
        status.key = next_key_++;
    }
    return status;
}

Index ViewState::rank_for(Item item) const {
    // A binary search that steps over pending items.
    Index low = 0;
    Index high = all_.size();
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        Index probe = middle;
        while (probe < high && flags_[all_.at(probe)].pending) ++probe;
        if (probe < high && before(all_.at(probe), item)) {
            low = probe + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Index ViewState::row_for(Item item, Index rank) const {
    // The rows keep the order of `all_`, which has the item at `rank`.
    Index low = std::max(rank - (all_.size() - 1 - shown.size()), Index{0});
    Index high = std::min(rank, shown.size());
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        if (all_.precedes(shown.at(middle), item)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void ViewState::check_gap(Index rank) {
    Index left = std::min(rank, all_.size()) - 1;
    Index right = std::max(rank, Index{0});
    while (!many(pending_.size())) {
        while (left >= 0 && flags_[all_.at(left)].pending) --left;
        while (right < all_.size() && flags_[all_.at(right)].pending) ++right;
        if (left < 0 || right >= all_.size() || before(all_.at(left), all_.at(right))) return;
        mark_pending(all_.at(left));
        mark_pending(all_.at(right));
    }
}

void ViewState::check_all_gaps(std::pmr::vector<Item>& kept, bool moved_too) {
    all_.copy_to(kept);
    std::size_t size = 0;
    bool after_gap = false;
    for (const Item item : kept) {
        const Flags flags = flags_[item];
        const bool in_doubt =
            size > 0 && (after_gap || (moved_too && (flags.moved || flags_[kept[size - 1]].moved)));
        after_gap = flags.pending || (in_doubt && !before(kept[size - 1], item));
        if (!after_gap) {
            kept[size++] = item;
        } else if (!flags.pending) {
            mark_pending(kept[--size]);
            mark_pending(item);
        }
    }
    kept.resize(size);
}

bool ViewState::many(std::size_t changes) const noexcept {
    return changes > std::max<std::size_t>(64, items() / 512);
}

void ViewState::follow_keys() {
    for (const Item item : pending_) {
        if (flags_[item].emptied || !flags_[item].edited) continue;
        const RowKey key = options.key(item);
        const auto had_key = [&](Item each) {
            return flags_[each].exists && flags_[each].edited && keys_[each] == key;
        };
        if (had_key(item)) continue;
        const auto from = std::find_if(pending_.begin(), pending_.end(), had_key);
        if (from == pending_.end()) continue;
        all_.exchange(item, *from);
        shown.exchange(item, *from);
        std::swap(keys_[item], keys_[*from]);
        const bool emptied = flags_[*from].emptied;  // true of the slot, and not of its item
        std::swap(flags_[item], flags_[*from]);
        flags_[item].emptied = false;
        flags_[*from].emptied = emptied;
    }
}

void ViewState::place(Item item) {
    const Status status = status_of(item);
    Index rank = status.flags.exists ? rank_for(item) : no_row;

    const Index old_rank = all_.find(item);
    if (old_rank != no_row) all_.erase(old_rank);
    if (old_rank != no_row && old_rank < rank) --rank;
    if (rank != no_row) all_.insert(rank, item);
    pending_.pop_back();
    update_row(item, status, rank);

    if (old_rank != no_row && old_rank != rank)
        check_gap(rank != no_row && rank < old_rank ? old_rank + 1 : old_rank);
    if (rank == no_row) return;
    // An item that misled the search is now next to this one, and may be removed unreported.
    check_gap(rank - 1);
    check_gap(rank + 2);
}

void ViewState::update_row(Item item, Status status, Index rank) {
    using Kind = RowChange::Kind;
    const auto [key, flags] = status;
    const bool edited = flags_[item].edited;
    const Index from = shown.find(item);
    const bool same_item = from != no_row && flags.exists && key == keys_[item];
    const bool stays = same_item && flags.passes;
    if (same_item && !stays) to_lists.publish({ViewEvent::Kind::filtered_out, {.row = from}, key});
    if (flags.exists && !stays)
        to_lists.publish({.kind = ViewEvent::Kind::item_edited, .key = key});
    flags_[item] = flags;
    keys_[item] = key;
    if (from != no_row) {
        shown.erase(from);
        if (!stays) announce({.kind = Kind::removed, .row = from});
    }
    if (!flags.passes) return;
    const Index to = row_for(item, rank);
    shown.insert(to, item);
    if (stays && from != to) announce({.kind = Kind::moved, .row = from, .to = to});
    if (edited) announce({.kind = stays ? Kind::refreshed : Kind::inserted, .row = to});
}

void ViewState::place_all_at_once() {
    std::pmr::memory_resource* memory = scratch_.get_allocator().resource();
    std::pmr::vector<Item> staying(memory);
    check_all_gaps(staying, false);

    std::pmr::vector<Status> statuses(memory);
    std::pmr::vector<Item> arriving(memory);
    statuses.reserve(pending_.size());
    arriving.reserve(pending_.size());
    std::sort(pending_.begin(), pending_.end());
    for (const Item item : pending_) {
        if (statuses.emplace_back(status_of(item)).flags.exists) arriving.push_back(item);
    }
    if (options.less) {
        std::stable_sort(arriving.begin(), arriving.end(),
                         [this](Item a, Item b) { return less(a, b); });
    }

    scratch_.clear();
    const auto in_order = [this](Item a, Item b) { return before(a, b); };
    auto rest = staying.begin();
    for (const Item item : arriving) {
        const auto stop = std::lower_bound(rest, staying.end(), item, in_order);
        scratch_.insert(scratch_.end(), std::exchange(rest, stop), stop);
        scratch_.push_back(item);
    }
    scratch_.insert(scratch_.end(), rest, staying.end());

    all_.assign(scratch_);
    show_scratch([&] {
        for (std::size_t i = 0; i < pending_.size(); ++i) {
            keys_[pending_[i]] = statuses[i].key;
            flags_[pending_[i]] = statuses[i].flags;
        }
    });
    pending_.clear();
    pending_.shrink_to_fit();
    to_lists.publish({.kind = ViewEvent::Kind::all_edited});
    if (shown.size() > 0) announce({.kind = RowChange::Kind::refreshed, .count = shown.size()});
}

void ViewState::erase_items(CallbackRef<bool(Item)> gone) {
    all_.copy_to(scratch_);
    std::erase_if(scratch_, gone);
    all_.assign(scratch_);
    show_scratch([] {});
}

void ViewState::show_scratch(CallbackRef<void()> commit) {
    to_lists.publish({.kind = ViewEvent::Kind::rearranging});
    commit();
    std::erase_if(scratch_, [this](Item item) { return !flags_[item].passes; });
    shown.assign(scratch_);
    announce({.kind = RowChange::Kind::rearranged, .count = shown.size()});
}

void ViewState::announce(const RowChange& change) {
    to_lists.publish({.change = change});
    if (to_listeners.listener_count() > 0) unpublished_.push_back(change);
}

}  // namespace uikit::detail
