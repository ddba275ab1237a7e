#include <uikit/list/detail/rearrangement.hpp>

#include <uikit/list/detail/list_state.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <iterator>

namespace uikit::detail {

void Rearrangement::remember(ListState& list) {
    marks_.clear();
    following_ = list.scroller.following();
    may_delete_ = false;
    Selection& selection = list.selection;
    // A view's selection needs no marks: it counts as hidden, until `restore` finds its rows.
    if (list.source.keeps_keys()) {
        list.source.hide_selected(true);
        hidden_items_ = selection.hidden_items_;
        list.source.hide_selected(false);
    } else {
        list.source.each_selected_under_closed([&](RowKey key) { selection.hidden_.insert(key); });
        hidden_items_.clear();
    }
    selection.under_closed_.clear();
    was_changed_ = selection.changed_;
    selected_ = selection.count();
    hidden_digest_ = digest_of_hidden(list);
    if (!list.has_host_keys()) return;
    // The host may have changed its data already, and then only the keys read earlier are right.
    std::optional<bool> unchanged;
    const auto mark = [&](Index row, Role role, double value = 0) {
        if (row == no_row) return true;
        const std::optional<RowKey> known = list.known_keys.find(row);
        if (!known && !unchanged) unchanged = list.known_keys.agree_with(list.keys.key_of);
        if (!known && !*unchanged) return false;
        marks_.push_back({known ? *known : list.key(row), role, static_cast<float>(value)});
        return true;
    };

    remember_place(list, mark);
    const SizeTree& sizes = list.geometry.sizes;
    for (Index row = sizes.next(0); row != no_row; row = sizes.next(row + 1)) {
        mark(row, Role::measured, sizes.find(row));
    }
    const Index focus = selection.focus();
    mark(focus, Role::focus);
    if (focus == no_row && hidden_focus_) marks_.push_back({*hidden_focus_, Role::focus});
    mark(selection.pivot_, Role::pivot);

    if (list.source.keeps_keys() || selection.count() > max_carried) return;
    selection.hidden_.each([this](RowKey key) { marks_.push_back({key, Role::selected}); });
    selection.absent_.each([this](RowKey key) { marks_.push_back({key, Role::absent}); });
    bool whole = true;
    selection.rows_.each([&](RowRange rows) {
        for (Index row = rows.first; row < rows.end; ++row) whole &= mark(row, Role::selected);
    });
    if (!whole) {
        UIKIT_MISTAKE(
            "VirtualList::rearrange: the rows changed before the call, so part of a large "
            "selection is lost; change them in the function that you pass");
    }
}

void Rearrangement::remember_place(ListState& list, MarkRow mark) {
    if (!lost_place_.empty() && list.scroller.at_start()) {  // or else the player has scrolled
        marks_.swap(lost_place_);
        following_ = false;
        return;
    }
    lost_place_.clear();
    count_ = list.count();
    at_start_ = list.scroller.at_start();
    // In order of preference for the new anchor.
    const RowRange shown = list.rows_in_view();
    content_in_view_ = shown.end - list.geometry.loading_rows();
    const Index focus = list.selection.focus();
    focus_in_view_ = focus >= list.geometry.loading_rows() &&
                     (shown.contains(focus) || shown.contains(focus + list.count()));
    if (focus_in_view_) mark(focus, Role::in_view, list.scroller.y_of(focus));
    const Index read = list.scroller.anchor();
    if (list.count() > 0) mark(read, Role::in_view, list.scroller.y_of(read));
    for (Index row = shown.first; row < shown.end; ++row) {
        mark(row % list.count(), Role::in_view, list.scroller.y_of(row % list.count()));
    }
}

void Rearrangement::restore(ListState& list) {
    // Everything is valid for the new count before the host's functions run, since they may throw.
    Selection& selection = list.selection;
    selection.rows_.clear();
    selection.unsought_.clear();
    selection.hidden_.clear();
    if (!list.source.keeps_keys()) selection.absent_.clear();
    selection.focus_ = selection.pivot_ = no_row;
    hidden_focus_.reset();
    list.geometry.sizes.clear();
    list.known_keys.clear();
    if (following_) {
        list.scroller.end_change();
    } else {
        list.scroller.place(0, list.geometry.options.padding);
    }

    find_rows(list);
    for (const Mark& mark : marks_) {
        if (mark.role == Role::measured && mark.row != no_row) {
            list.geometry.sizes.set(mark.row, mark.value);
        }
    }
    restore_place(list);
    restore_selection(list);
    if (list.source.keeps_keys()) list.source.reselect_hidden(false);
    selection.changed_ = was_changed_ || selection.count() != selected_ ||
                         digest_of_hidden(list) != hidden_digest_ ||
                         selection.hidden_items_ != hidden_items_;
    if (list.source.keeps_keys()) list.source.reselect_hidden(true);
    marks_.clear();
    if (marks_.capacity() > KnownKeys::most_known) marks_.shrink_to_fit();
}

std::uint64_t Rearrangement::digest_of_hidden(const ListState& list) {
    constexpr std::uint64_t scatter = 0x9E37'79B9'7F4A'7C15;
    std::uint64_t sum = 0;
    const auto add = [&sum](RowKey key) {
        const std::uint64_t mixed = (key + 1) * scatter;
        sum += (mixed ^ mixed >> 32U) * scatter;
    };
    list.selection.hidden_.each(add);
    return sum;
}

void Rearrangement::find_rows(const ListState& list) {
    if (marks_.empty()) return;
    if (list.keys.row_of) {
        for (Mark& mark : marks_) {
            const Index row = list.keys.row_of(mark.key);
            if (row >= 0 && row < list.count()) mark.row = row;
        }
        return;
    }

    // One pass over the rows, against an open-addressed table of the marks.
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(marks_.size() * 2, 4096));
    std::pmr::vector<Mark*> table(size, nullptr, list.memory);
    const auto home = [&](RowKey key) {
        return static_cast<std::size_t>(key * 0x9E3779B97F4A7C15U >> (64 - std::countr_zero(size)));
    };
    for (Mark& mark : marks_) {
        std::size_t slot = home(mark.key);
        while (table[slot] != nullptr) slot = (slot + 1) & (size - 1);
        table[slot] = &mark;
    }
    std::size_t missing = marks_.size();
    const auto found = [&](RowKey key, Index row, RowKey under) {
        for (std::size_t slot = home(key); table[slot] != nullptr; slot = (slot + 1) & (size - 1)) {
            if (table[slot]->key != key || table[slot]->row != no_row || under != no_key) continue;
            table[slot]->row = row;
            --missing;
        }
    };
    if (list.source.keeps_keys()) {
        KeySet keys(list.memory);
        for (const Mark& mark : marks_) keys.insert(mark.key);
        return list.source.find_keys(keys, found);
    }
    // A tree can have more rows than could ever be read, and has no `row_of`.
    const Index rows = list.source.active() ? std::min(list.count(), max_carried) : list.count();
    for (Index row = 0; row < rows && missing > 0; ++row) found(list.key(row), row, no_key);
}

void Rearrangement::restore_place(ListState& list) {
    const auto anchor = std::find_if(marks_.begin(), marks_.end(), [](const Mark& mark) {
        return mark.role == Role::in_view && mark.row != no_row;
    });
    if (!following_ && anchor != marks_.end() && !stays_at_start(list)) {
        list.scroller.pin(anchor->row, anchor->value);
    } else {
        list.scroller.end_change();
    }
    if (!following_ && anchor == marks_.end() && list.source.busy()) {
        std::ranges::copy_if(marks_, std::back_inserter(lost_place_),
                             [](const Mark& mark) { return mark.role == Role::in_view; });
    }
}

bool Rearrangement::stays_at_start(const ListState& list) const {
    if (!at_start_) return false;
    const bool same_count = list.count() == count_;
    // A player who has picked a search result wants to see it among the rest.
    if (list.geometry.loading_rows() == 0) return same_count || !focus_in_view_;

    // A chat that drops as many new messages as it gains old ones has not been sorted. The
    // messages that were in view then still follow one another.
    const auto end =
        std::ranges::find_if(marks_, [](const Mark& mark) { return mark.role != Role::in_view; });
    const auto first = end - std::clamp<Index>(content_in_view_, 0, end - marks_.begin());
    const auto parted = [](const Mark& a, const Mark& b) { return b.row != a.row + 1; };
    return same_count && (end - first < 2 || std::adjacent_find(first, end, parted) != end);
}

void Rearrangement::restore_selection(ListState& list) {
    Selection& selection = list.selection;
    const bool keeps_keys = !list.source.keeps_keys() && marks_.size() <= KnownKeys::most_known;
    // In row order, each change is at the end of the ranges.
    std::sort(marks_.begin(), marks_.end(),
              [](const Mark& a, const Mark& b) { return a.row < b.row; });
    for (const Mark& mark : marks_) {
        const bool hidden = mark.row == no_row;
        if (mark.role == Role::focus) {
            selection.focus_ = mark.row;
            if (hidden) hidden_focus_ = mark.key;
        } else if (mark.role == Role::pivot) {
            selection.pivot_ = mark.row;
        } else if (mark.role == Role::selected || mark.role == Role::absent) {
            if (!hidden) {
                selection.rows_.assign({mark.row, mark.row + 1}, true);
            } else if (list.keys.exists) {
                if (list.keys.exists(mark.key)) selection.hidden_.insert(mark.key);
            } else {
                const bool may_be_gone = may_delete_ || mark.role == Role::absent;
                (may_be_gone ? selection.absent_ : selection.hidden_).insert(mark.key);
            }
        }
        if (keeps_keys && !hidden) {
            list.known_keys.read({mark.row, mark.row + 1}, [&mark](Index) { return mark.key; });
        }
    }
}

}  // namespace uikit::detail
