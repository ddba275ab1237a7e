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
    return changes > std::max<std::size_t>(64, items_.size() / 1024);
}

bool ViewState::too_many_to_place(std::size_t waiting, std::size_t placed) const noexcept {
    // Edits pile up while a rebuild is spread over frames. Were they to start the next one, a
    // steady few would keep the view busy for good, so far more of them are placed.
    return many(catching_up_ ? waiting / 8 + placed / 64 : waiting + placed);
}

Index ViewState::rank_for(Item item) const {
    // A binary search that steps over pending items, but not out of its group: their rows are still
    // under their headers.
    Index low = 0;
    Index high = all_.size();
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        const std::optional<GroupKey> group = items_.group(all_.at(middle));
        const bool apart = group && group != items_.read_group(item);
        Index probe = middle;
        while (!apart && probe < high && items_.flags(all_.at(probe)).pending) ++probe;
        if (apart ? group < items_.read_group(item)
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

void ViewState::note_pending(Item first, std::size_t count) {
    unlisted_ = unlisted_ || rebuilding_ || too_many_to_place(pending_.size() + count, 0);
    for (Item item = first; !unlisted_ && item < first + count; ++item) pending_.push_back(item);
}

void ViewState::mark_misplaced(Item item) {
    if (!items_.flags(item).pending) note_pending(item);
    items_.flags(item).pending = true;
    items_.flags(item).unplaced = items_.flags(item).exists;
}

void ViewState::mark_edited(Item item) {
    if (!items_.flags(item).pending) note_pending(item);
    items_.flags(item).pending = true;
    items_.flags(item).edited = true;
    edits_untold_ = edits_untold_ || unlisted_ || rebuilding_;
}

void ViewState::check_gap(Index rank) {
    Index left = std::min(rank, all_.size()) - 1;
    Index right = std::max(rank, Index{0});
    while (!unlisted_) {
        while (left >= 0 && items_.flags(all_.at(left)).pending) --left;
        while (right < all_.size() && items_.flags(all_.at(right)).pending) ++right;
        if (left < 0 || right >= all_.size() || items_.before(all_.at(left), all_.at(right)))
            return;
        mark_misplaced(all_.at(left));
        mark_misplaced(all_.at(right));
    }
    if (right < all_.size()) items_.flags(all_.at(right)).unchecked = true;  // by the rebuild
}

void ViewState::follow_keys() {
    ItemSet& stale = items_.stale;
    leavers_.clear();
    for (const Item item : pending_) {
        if (stale.contains(item)) leavers_.emplace_back(items_.key(item), item);
    }
    std::ranges::sort(leavers_);
    const auto slot_of = [&](RowKey key) -> Item* {
        const auto found =
            std::ranges::lower_bound(leavers_, key, {}, &std::pair<RowKey, Item>::first);
        return found != leavers_.end() && found->first == key ? &found->second : nullptr;
    };
    for (const Item item : pending_) {
        const ViewItems::Flags flags = items_.flags(item);
        if (!flags.edited || (flags.exists && !stale.contains(item)) || !items_.exists(item))
            continue;
        const RowKey key = items_.options.key(item);
        const Item* const found = slot_of(key);
        if (found == nullptr || !stale.contains(*found) || items_.key(*found) != key) continue;
        const Item from = *found;
        if (flags.exists) *slot_of(items_.key(item)) = from;
        exchange(item, from);
        stale.set(item, false);
        items_.flags(item).unplaced = true;
    }
}

void ViewState::place(Item item) {
    Status status;
    if (items_.flags(item).edited) {
        status = items_.read(item);
    } else if (items_.flags(item).exists && items_.exists(item)) {
        status = {items_.key(item), true};
    }
    Index rank = status.exists ? rank_for(item) : no_row;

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
    const ViewItems::Flags old_flags = items_.flags(item);
    const RowKey old_key = old_flags.exists ? items_.key(item) : no_key;
    const std::optional<GroupKey> old_group = items_.group(item);
    const Index from = shown_.find(item);
    const bool same_item = old_flags.exists && status.exists && status.key == old_key;
    const bool passes = status.exists && items_.passes(item);
    const bool stays = same_item && from != no_row && passes;

    if (from != no_row && !stays)
        to_lists.publish({Event::filtered_out, {.row = from}, old_key, item});
    items_.commit(item, status);
    if (from != no_row) {
        shown_.erase(from);
        if (!stays) announce({.kind = Kind::removed, .row = from});
    }
    if (old_flags.exists && !same_item)
        to_lists.publish({.kind = left(), .key = old_key, .item = item});
    if (status.exists && !stays)
        to_lists.publish({.kind = Event::item_edited, .key = status.key, .item = item});
    if (!passes) return;

    const Index to = row_for(item, rank);
    shown_.insert(to, item);
    const RowChange move{.kind = Kind::moved, .row = from, .to = to};
    if (stays && from != to) {
        announce(move);
    } else if (stays && items_.group(item) != old_group) {
        to_lists.publish({.change = move});  // from the end of one group to the start of the next
    }
    if (old_flags.edited || !stays)
        announce({.kind = stays ? Kind::refreshed : Kind::inserted, .row = to});
}

}  // namespace uikit::detail
