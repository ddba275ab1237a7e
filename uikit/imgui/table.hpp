#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/imgui/list.hpp>

#include <span>
#include <string_view>

// Threads: call these only on the thread that runs ImGui, which must also own what they show.

namespace uikit::imgui {

struct Column {
    std::string_view title{};
    float width = 0;  ///< In pixels, until the user drags it. Columns with 0 share what is left.
    bool sortable = true;
    bool sorted_at_first = false;
};

struct SortOrder {
    int column = -1;  ///< -1 when the user has turned sorting off, with a third click.
    bool descending = false;
};

/// A vertical `list` under a header of 1 to 64 columns, which the user can resize and reorder.
/// `draw_cell` lays out one clipped cell. Among equal rows, its first line is centred in the row.
///
/// `sort` is called before the rows are drawn: in the first frame that shows `rows`, and whenever
/// the order changes. It sorts them, with `SortedView::sort_by` or in `VirtualList::rearrange`.
ListEvents table(std::string_view id, VirtualList& rows, std::span<const Column> columns,
                 CallbackRef<void(Index row, int column)> draw_cell,
                 CallbackRef<void(SortOrder)> sort, const ListStyle& style = {});

/// A `table` whose header does not sort.
ListEvents table(std::string_view id, VirtualList& rows, std::span<const Column> columns,
                 CallbackRef<void(Index row, int column)> draw_cell, const ListStyle& style = {});

}  // namespace uikit::imgui
