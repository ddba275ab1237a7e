#pragma once

#include <uikit/list/tree_rows.hpp>

#include <string_view>

// Threads: call this only on the thread that runs ImGui.

namespace uikit::imgui {

/// Starts a row of a tree, inside the `draw_row` of a `list`, `grid` or `table` that shows it: a
/// header's background, the indent, the arrow and `label`. `ImGui::SameLine` continues after it.
/// The list itself opens and closes the row, on a click, Enter, Left, Right or the gamepad.
///
///     uikit::imgui::list("files", list, [&](uikit::Index row) {
///         uikit::imgui::tree_row(tree[row], name_of(tree[row].key));
///     });
void tree_row(const TreeRow& row, std::string_view label = {});

}  // namespace uikit::imgui
