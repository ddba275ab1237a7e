#pragma once

#include <uikit/list/sorted_view.hpp>
#include <uikit/list/tree_rows.hpp>

#include <cstddef>
#include <optional>

// Threads: use a grouped view only on the thread that owns its sorted view.

namespace uikit {

/// The rows of a `SortedView` under a header for each group that `SortedView::group_by` gives them:
/// a bag by category, or mail by day. It follows every sort, filter, search and edit of the view.
///
/// A group with no rows has no header, and is as open or closed as before when it returns. Groups
/// start open. A search opens them all, until it is cleared.
///
///     view.group_by([&](std::size_t item) { return items[item].category; });
///     uikit::GroupedView groups(view);
///     list.show(groups);
class GroupedView final : public TreeRows {
public:
    /// `view` may be moved. If it is destroyed or assigned to, there are no more rows.
    explicit GroupedView(SortedView& view);

    /// The view's row that `row` shows; `no_row` for a header, or a row that does not exist.
    [[nodiscard]] Index view_row(Index row) const noexcept;
    /// The item that `row` shows; nothing for a header, or a row that does not exist.
    [[nodiscard]] std::optional<std::size_t> find_item(Index row) const noexcept;
    /// The group that `row` is the header of, or else is in; nothing if there is none.
    [[nodiscard]] std::optional<GroupKey> group(Index row) const noexcept;
    /// The row of a group's header, or `no_row` if it is not shown.
    [[nodiscard]] Index header_row(GroupKey group) const noexcept;
    /// Opens the group of one of the view's rows, and returns the row that shows it. A row
    /// that the view does not have gives `no_row`.
    Index reveal(Index view_row);
};

}  // namespace uikit
