#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/virtual_list.hpp>

#include <imgui.h>

#include <string_view>

// Threads: call these only on the thread that runs ImGui, which must also own what they show.

namespace uikit::imgui {

struct ListStyle {
    ImVec2 size{};  ///< As for `ImGui::BeginChild`: 0 takes what is left, and -10 all but 10.
    bool border = false;
    bool scrollbar = true;   ///< Show a scrollbar while the rows overflow, except in a loop.
    bool drag = true;        ///< Dragging the rows scrolls them.
    bool highlight = true;   ///< Tint hovered and selected rows, if rows can be selected.
    bool clip_rows = false;  ///< Cut off what a row draws outside itself, for a draw call each.
    /// A click anywhere on a tree's node opens or closes it. Without this, a click on its arrow
    /// does.
    bool open_on_click = true;
    /// A horizontal list takes the ordinary wheel too. Turn it off in a page that scrolls.
    bool any_wheel = true;
    std::string_view empty_text{};  ///< Shown while there are no rows.
    /// The player can drag rows to other places: subscribe to `RowDragged`. Where dragging scrolls,
    /// a row is picked up by a long press or a sideways drag. Escape puts it back.
    bool reorder = false;
    bool spinner = true;  ///< Draw a spinner in the gap of `ListOptions::pull_to_refresh`.
    /// A "select many" mode that needs no Ctrl: a click, Enter or the accept button selects a row
    /// or lets it go, and arrows move only the focus.
    bool toggle_rows = false;
};

/// What the user did to the list in this frame. Each row is `no_row`, or exists when the call
/// returns.
struct ListEvents {
    Index hovered = no_row;
    Index clicked = no_row;    ///< Clicked where none of the row's own widgets is.
    Index activated = no_row;  ///< Double click, Enter, or the gamepad's accept button.
    Index right_clicked = no_row;
    bool selection_changed = false;  ///< Also when the user picked what was already selected.
};

/// Draws `rows` in a child window, and handles the wheel, drag, scrollbar, keyboard and gamepad.
///
/// `draw_row` lays out ordinary widgets from the row's top left corner, where
/// `ImGui::GetContentRegionAvail` is the row's size. Their ids stay with the row's key. It may edit
/// or scroll `rows`, but not call `placements`. In a `measured` list a row is as large as what it
/// lays out, and is drawn once out of sight to find that out as it comes into view. With
/// `ListOptions::motion_seconds` rows fade in and out by themselves: `draw_row` is never called for
/// a row that has been removed.
ListEvents list(std::string_view id, VirtualList& rows, CallbackRef<void(Index)> draw_row,
                const ListStyle& style = {});

/// As `list`, with each cell clipped: for a `VirtualList` with `columns` or a `cell_size`.
ListEvents grid(std::string_view id, VirtualList& cells, CallbackRef<void(Index)> draw_cell,
                const ListStyle& style = {});

/// How many rows and cells all lists, grids, tables and inspector panels have drawn so far in this
/// frame.
[[nodiscard]] Index rows_drawn();

}  // namespace uikit::imgui
