#pragma once

#include <uikit/imgui/list.hpp>
#include <uikit/list/tree_rows.hpp>

#include <imgui.h>

namespace uikit::imgui::detail {

struct Box {
    ImVec2 min;
    ImVec2 max;

    [[nodiscard]] bool contains(ImVec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
};

/// What in a list widget has an ImGui id. `focus` is where ImGui's navigation is while the list's
/// own focus has the keys.
enum class Part : ImGuiID {
    focus,
    rows,
    press,
    pressed_key,
    drag,
    wheel,
    scrollbar,
    pictures,
    measured_first,
    measured_end,
    measured_breadth
};

/// One frame of one list widget, inside its child window. What must last from frame to frame is in
/// that window's storage.
struct ListFrame {
    VirtualList& list;
    const ListStyle& style;
    bool vertical;
    bool enabled;
    ImGuiID first_id;
    Box window{};
    Box view{};  ///< The window without the scrollbar.
    ListEvents events{};
    // The host may change the rows in mid-frame, so an event is tied to its item.
    RowKey hovered_key = no_key;
    RowKey activated_key = no_key;

    [[nodiscard]] ImGuiID id(Part part) const { return first_id + static_cast<ImGuiID>(part); }
    [[nodiscard]] float along(ImVec2 point) const { return vertical ? point.y : point.x; }
    [[nodiscard]] float across(ImVec2 point) const { return vertical ? point.x : point.y; }
    [[nodiscard]] float& along_of(ImVec2& point) const { return vertical ? point.y : point.x; }
    [[nodiscard]] float& across_of(ImVec2& point) const { return vertical ? point.x : point.y; }
    [[nodiscard]] float length() const { return along(view.max) - along(view.min); }
    [[nodiscard]] bool overflows() const {
        return list.count() > 0 && (list.options().loop || list.content_size() > length());
    }
};

/// The row with `key`, if it is `likely` or is in view; otherwise `no_row`.
Index find_row(const VirtualList& list, RowKey key, Index likely);

/// Sets `view` and the list's viewport, leaving room for a scrollbar if one is needed.
void fit_viewport(ListFrame& frame);
void read_scrollbar_input(ListFrame& frame);
void draw_scrollbar(const ListFrame& frame);

void draw_rows(ListFrame& frame, CallbackRef<void(Index)> draw_row);

/// Input that scrolls, read before the rows are drawn so that it shows in this frame.
void read_scrolling_input(ListFrame& frame);
/// Input that the rows' own widgets have had first refusal of.
void read_leftover_input(ListFrame& frame);

/// How far from its left edge the label of a tree's row starts, past the indent and the arrow.
float tree_label_x(const TreeRow& row);
/// Whether an arrow across the list opens, closes, enters or leaves the focused node.
bool tree_takes_arrow_across(const ListFrame& frame);
/// Opens or closes the node that was clicked or activated in this frame.
void toggle_tree_row(ListFrame& frame);

}  // namespace uikit::imgui::detail
