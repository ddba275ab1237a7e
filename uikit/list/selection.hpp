#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/list/detail/item_set.hpp>
#include <uikit/list/detail/key_set.hpp>
#include <uikit/list/detail/row_set.hpp>
#include <uikit/list/list_options.hpp>
#include <uikit/list/rows.hpp>

#include <map>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

// Threads: use a selection only on the thread that owns its list.

namespace uikit {

class VirtualList;

namespace detail {
class ListState;
class Rearrangement;
class SourceLink;
}  // namespace detail

/// What a click or a key does to the selection. Each also moves the focus to its row.
enum class Pick {
    replace,     ///< A plain click: this row alone.
    toggle,      ///< Ctrl: flip this row.
    range,       ///< Shift: only the rows from the last `replace` or `toggle` to this one.
    add_range,   ///< Ctrl and Shift: those rows as well.
    focus_only,  ///< Ctrl and an arrow: leave the selection alone.
};

/// The selected rows of a `VirtualList`, and the one with the keyboard's focus. Both stay on their
/// items as rows change. The rows are stored as ranges, so a million in a row cost as much as one.
///
/// A selected item that loses its row to a filter or a closed node is hidden: only the `hidden_`
/// functions see it. Its row is selected when it returns, unless the selection was replaced or
/// cleared meanwhile. A tree's headers are never selected.
class Selection {
public:
    Selection(const Selection&) = delete;
    Selection& operator=(const Selection&) = delete;

    [[nodiscard]] bool contains(Index row) const noexcept { return rows_.contains(row); }
    [[nodiscard]] bool empty() const noexcept { return count() == 0; }
    [[nodiscard]] Index count() const noexcept { return rows_.count(); }
    /// The lowest selected row, or `no_row`.
    [[nodiscard]] Index first() const noexcept { return rows_.first(); }
    /// The selected rows, ascending. No two ranges touch. Each call lists them anew, and the span
    /// is valid until the selection or the rows change.
    [[nodiscard]] std::span<const RowRange> ranges() const;
    /// The focused row, or `no_row`. When that row is removed, a neighbour takes the focus.
    [[nodiscard]] Index focus() const noexcept { return focus_; }

    /// How many selected items are hidden. An item that loses its row to a `rearrange` may have
    /// been deleted, so it counts only if `RowKeys::exists` or `TreeViewOptions::exists` says that
    /// it is there. Without that function it is not counted, but is selected again if it returns.
    /// O(closed nodes that hide any).
    [[nodiscard]] Index hidden_count() const noexcept;
    /// The keys of the selected items that are hidden, ascending. `SortedView::find_items` gives
    /// their places in your container.
    [[nodiscard]] std::vector<RowKey> hidden_keys() const;

    /// Does what a click on `row` does, or nothing if there is no such row. `SelectionMode::single`
    /// reads the range picks as `replace`, and `none` reads every pick as `focus_only`.
    void pick(Index row, Pick how = Pick::replace);
    /// Selects or deselects those of `rows` that exist. The list needs `SelectionMode::multiple`.
    void set(RowRange rows, bool selected);
    /// Selects every row that the list has now, quickly at any count. The list needs
    /// `SelectionMode::multiple`.
    void select_all();
    /// Deselects every item, hidden or not.
    void clear() noexcept;
    /// Deselects the items that are hidden.
    void clear_hidden() noexcept;

    /// Calls `listener` with this selection from the next `VirtualList::advance` after an item was
    /// selected, deselected, hidden or shown again. Rows that only move do not call it.
    template <detail::ListenerOf<Selection> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return changes_.subscribe(std::move(listener), options);
    }

private:
    friend class VirtualList;
    friend class detail::ListState;
    friend class detail::Rearrangement;
    friend class detail::SourceLink;

    /// `list` is still being constructed, and only its `memory` and `advanced` are ready.
    explicit Selection(detail::ListState& list);

    void set_mode(SelectionMode mode);
    /// The list has its new count.
    void apply(const RowChange& change);
    /// Selects those of `rows` whose items were selected when they were hidden.
    void reselect_returning(RowRange rows);
    /// Does so now for those of `unsought_` that are among `count` rows from `first`.
    void seek_hidden(Index first, Index count);
    [[nodiscard]] bool seeking() const noexcept { return unsought_.count() > 0; }
    [[nodiscard]] bool misses_keys() const noexcept { return !hidden_.empty() || !absent_.empty(); }
    /// Selects `rows` and nothing else.
    void replace_with(RowRange rows);
    /// Leaves a tree's headers out.
    void assign(RowRange rows, bool selected);

    detail::ListState& list_;
    detail::RowSet rows_;
    mutable std::pmr::vector<RowRange> ranges_;  // as last listed
    detail::KeySet hidden_;
    detail::ItemSet hidden_items_;  // in its place, for a view
    detail::RowSet unsought_;       // new rows, any of which may show one of `hidden_` or `absent_`
    /// More hidden items, by closed node. As rows, a million of them are hidden as quickly as one.
    std::pmr::map<RowKey, detail::RowSet> under_closed_;
    detail::KeySet absent_;  // selected items that may be gone, and so are not counted
    SelectionMode mode_ = SelectionMode::none;
    Index focus_ = no_row;
    Index pivot_ = no_row;  // where a range starts
    bool changed_ = false;
    mutable Signal<Selection> changes_;
    Subscription each_frame_;
};

}  // namespace uikit
