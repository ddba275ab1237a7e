#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/key_set.hpp>
#include <uikit/list/list_options.hpp>
#include <uikit/list/rows.hpp>

#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

// Threads: use a selection only on the thread that owns its list.

namespace uikit {

namespace detail {
class ListState;
class Rearrangement;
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
/// items as rows change. The rows are stored as ranges, so costs depend on the number of ranges.
///
/// A selected item that a filter hides is not selected while it is hidden. It is again when it
/// returns, unless the selection was replaced or cleared meanwhile.
class Selection {
public:
    Selection(const Selection&) = delete;
    Selection& operator=(const Selection&) = delete;

    [[nodiscard]] bool contains(Index row) const noexcept;
    [[nodiscard]] bool empty() const noexcept { return ranges_.empty(); }
    [[nodiscard]] Index count() const noexcept;
    /// The lowest selected row, or `no_row`.
    [[nodiscard]] Index first() const noexcept { return empty() ? no_row : ranges_.front().first; }
    /// The selected rows, ascending. No two ranges touch. The span is valid until the selection or
    /// the rows change.
    [[nodiscard]] std::span<const RowRange> ranges() const noexcept { return ranges_; }
    /// The focused row, or `no_row`. When that row is removed, a neighbour takes the focus.
    [[nodiscard]] Index focus() const noexcept { return focus_; }

    /// Does what a click on `row` does, or nothing if there is no such row. `SelectionMode::single`
    /// reads the range picks as `replace`, and `none` reads every pick as `focus_only`.
    void pick(Index row, Pick how = Pick::replace);
    /// Selects or deselects those of `rows` that exist. The list needs `SelectionMode::multiple`.
    void set(RowRange rows, bool selected);
    /// Selects every row that the list has now, quickly at any count. The list needs
    /// `SelectionMode::multiple`.
    void select_all();
    void clear() noexcept;

private:
    friend class detail::ListState;
    friend class detail::Rearrangement;

    Selection(std::pmr::memory_resource* memory, Callback<void(RowRange)> on_pick)
        : ranges_(memory), hidden_(memory), on_pick_(std::move(on_pick)) {}

    void set_mode(SelectionMode mode);
    void apply(const RowChange& change);
    void assign(RowRange rows, bool selected);
    void open_gap(Index row, Index count);
    void close_gap(Index row, Index count);

    std::pmr::vector<RowRange> ranges_;
    detail::KeySet hidden_;  // selected items that have no row
    Callback<void(RowRange)> on_pick_;
    SelectionMode mode_ = SelectionMode::none;
    Index rows_ = 0;
    Index focus_ = no_row;
    Index pivot_ = no_row;  // where a range starts
};

}  // namespace uikit
