#include <uikit/core/scope_exit.hpp>
#include <uikit/list/detail/view_state.hpp>

#include <algorithm>
#include <utility>

// How a view finds the places of the items that were edited.

namespace uikit::detail {
namespace {

/// With this many neighbours compared on each side, as many unreported edits cannot misplace an
/// item at all. Any more can, until they are reported or the next frame begins.
constexpr Index neighbours_compared = 3;

}  // namespace

bool ViewState::many(std::size_t changes) const noexcept {
    return changes > std::max<std::size_t>(64, items_.size() / 512);
}

Index ViewState::rank_for(Item item) const {
    // A binary search that steps over pending items, but not out of its group: their rows are still
    // under their headers.
    Index low = 0;
    Index high = all_.size();
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        const std::optional<GroupKey> group = items_.group(all_.at(middle));
        const bool apart = group && group != items_.grouping.items[item].read;
        Index probe = middle;
        while (!apart && probe < high && items_.flags(all_.at(probe)).pending) ++probe;
        if (apart ? group < items_.grouping.items[item].read
                  : probe < high && items_.before(all_.at(probe), item)) {
            low = probe + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Index ViewState::row_for(Item item, Index rank) const {
    // The rows keep the order of `all_`, which has the item at `rank`.
    Index low = std::max(rank - (all_.size() - 1 - shown_.size()), Index{0});
    Index high = std::min(rank, shown_.size());
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        if (all_.precedes(shown_.at(middle), item)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void ViewState::mark_pending(Item item) {
    if (items_.flags(item).pending) return;
    pending_.push_back(item);
    items_.flags(item).pending = true;
}

void ViewState::mark_edited(std::size_t item) {
    // Items between the old end and this one are new as well.
    const std::size_t first = std::min(item, items_.size());
    if (item >= items_.size()) items_.insert(first, item + 1 - first);
    for (std::size_t each = first; each <= item; ++each) {
        mark_pending(static_cast<Item>(each));
        items_.flags(each).edited = true;
    }
}

void ViewState::check_gap(Index rank) {
    Index left = std::min(rank, all_.size()) - 1;
    Index right = std::max(rank, Index{0});
    while (!many(pending_.size())) {
        while (left >= 0 && items_.flags(all_.at(left)).pending) --left;
        while (right < all_.size() && items_.flags(all_.at(right)).pending) ++right;
        if (left < 0 || right >= all_.size() || items_.before(all_.at(left), all_.at(right)))
            return;
        mark_pending(all_.at(left));
        mark_pending(all_.at(right));
    }
}

void ViewState::check_all_gaps(std::pmr::vector<Item>& kept, bool moved_too) {
    all_.copy_to(kept);
    std::size_t size = 0;
    bool after_gap = false;
    for (const Item item : kept) {
        const ViewItems::Flags flags = items_.flags(item);
        const bool in_doubt =
            size > 0 &&
            (after_gap || (moved_too && (flags.moved || items_.flags(kept[size - 1]).moved)));
        after_gap = flags.pending || (in_doubt && !items_.before(kept[size - 1], item));
        if (!after_gap) {
            kept[size++] = item;
        } else if (!flags.pending) {
            mark_pending(kept[--size]);
            mark_pending(item);
        }
    }
    kept.resize(size);
}

void ViewState::check_gaps_left_by_removals() {
    for (const Item item : unchecked_) check_gap(all_.find(item));
    // With many items pending, `check_gap` gives up.
    if (all_unchecked_ || (!unchecked_.empty() && many(pending_.size())))
        check_all_gaps(scratch_, true);
    unchecked_.clear();
    all_unchecked_ = false;
}

void ViewState::place_pending() {
    with_empty_slots_known([this] {
        check_gaps_left_by_removals();
        if (items_.options.key && pending_.size() > 1 && !many(pending_.size())) follow_keys();
        std::reverse(pending_.begin(), pending_.end());  // to take them in the order given
        // Placing an item can mark others.
        for (std::size_t placed = 0; !pending_.empty() && !many(placed + pending_.size()); ++placed)
            place(pending_.back());
        if (pending_.empty()) return;
        place_all_at_once();
        refresh_all();
    });
}

void ViewState::with_empty_slots_known(CallbackRef<void()> work) {
    // After a throw the other items wait for the next call, but no row may show an empty slot.
    const ScopeExit after_a_throw([this] {
        const auto gone = [this](Item item) {
            return items_.flags(item).emptied && items_.flags(item).exists;
        };
        if (std::any_of(pending_.begin(), pending_.end(), gone)) erase_items(gone);
    });
    for (const Item item : pending_) items_.flags(item).emptied = !items_.exists(item);
    work();
}

void ViewState::follow_keys() {
    for (const Item item : pending_) {
        if (items_.flags(item).emptied || !items_.flags(item).edited) continue;
        const RowKey key = items_.options.key(item);
        const auto had_key = [&](Item each) {
            return items_.flags(each).exists && items_.flags(each).edited &&
                   items_.key(each) == key;
        };
        if (had_key(item)) continue;
        const auto from = std::find_if(pending_.begin(), pending_.end(), had_key);
        if (from == pending_.end()) continue;
        const bool emptied = items_.flags(*from).emptied;  // true of the slot, and not of its item
        exchange(item, *from);
        items_.flags(item).emptied = false;
        items_.flags(*from).emptied = emptied;
    }
}

void ViewState::place(Item item) {
    const Status status = items_.read(item);
    Index rank = status.flags.exists ? rank_for(item) : no_row;

    const Index old_rank = all_.find(item);
    if (old_rank != no_row) all_.erase(old_rank);
    if (old_rank != no_row && old_rank < rank) --rank;
    if (rank != no_row) all_.insert(rank, item);
    pending_.pop_back();
    update_row(item, status, rank);

    if (!items_.sorting.less) return;  // nothing else can change before it is reported
    if (old_rank != no_row && old_rank != rank)
        check_gap(rank != no_row && rank < old_rank ? old_rank + 1 : old_rank);
    // Items that misled the search are now next to this one, and may be removed unreported.
    for (Index distance = 1; distance <= neighbours_compared && rank != no_row; ++distance) {
        check_gap(rank - distance);
        check_gap(rank + 1 + distance);
    }
}

void ViewState::update_row(Item item, Status status, Index rank) {
    using Kind = RowChange::Kind;
    using Event = SourceEvent::Kind;
    const auto [key, flags] = status;
    const ViewItems::Flags old_flags = items_.flags(item);
    const RowKey old_key = items_.key(item);
    const std::optional<GroupKey> old_group = items_.group(item);
    const Index from = shown_.find(item);
    const bool same_item = old_flags.exists && flags.exists && key == old_key;
    const bool stays = same_item && from != no_row && flags.passes();

    if (from != no_row && !stays) to_lists.publish({Event::filtered_out, {.row = from}, old_key});
    if (flags.exists && !stays) to_lists.publish({.kind = Event::item_edited, .key = key});
    items_.commit(item, status);
    if (from != no_row) {
        shown_.erase(from);
        if (!stays) announce({.kind = Kind::removed, .row = from});
    }
    if (old_flags.exists && !same_item)
        to_lists.publish({.kind = Event::item_left, .key = old_key});
    if (!flags.passes()) return;

    const Index to = row_for(item, rank);
    shown_.insert(to, item);
    const RowChange move{.kind = Kind::moved, .row = from, .to = to};
    if (stays && from != to) {
        announce(move);
    } else if (stays && items_.group(item) != old_group) {
        to_lists.publish({.change = move});  // from the end of one group to the start of the next
    }
    if (old_flags.edited) announce({.kind = stays ? Kind::refreshed : Kind::inserted, .row = to});
}

void ViewState::place_all_at_once() {
    std::pmr::vector<Item> staying(memory);
    check_all_gaps(staying, false);

    std::pmr::vector<Status> statuses(memory);
    std::pmr::vector<Item> arriving(memory);
    statuses.reserve(pending_.size());
    arriving.reserve(pending_.size());
    std::sort(pending_.begin(), pending_.end());
    for (const Item item : pending_) {
        if (statuses.emplace_back(items_.read(item)).flags.exists) arriving.push_back(item);
    }
    items_.sort(arriving);

    scratch_.clear();
    const auto in_order = [this](Item a, Item b) { return items_.before(a, b); };
    auto rest = staying.begin();
    for (const Item item : arriving) {
        const auto stop = std::lower_bound(rest, staying.end(), item, in_order);
        scratch_.insert(scratch_.end(), std::exchange(rest, stop), stop);
        scratch_.push_back(item);
    }
    scratch_.insert(scratch_.end(), rest, staying.end());

    all_.assign(scratch_);
    show_scratch([&] {
        for (std::size_t i = 0; i < pending_.size(); ++i) items_.commit(pending_[i], statuses[i]);
        to_lists.publish({.kind = SourceEvent::Kind::any_left});
    });
    pending_.clear();
    pending_.shrink_to_fit();
}

}  // namespace uikit::detail
