#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/detail/list_frame.hpp>
#include <uikit/imgui/keys.hpp>
#include <uikit/list/tree_rows.hpp>

// The input that opens and closes the rows of a list that shows a tree.

namespace uikit::imgui::detail {
namespace {

bool focus_has_keys(const ListFrame& frame) {
    return ImGui::IsWindowFocused() && compat::nav_item() == frame.id(Part::focus);
}

Index row_to_toggle(const ListFrame& frame, const TreeRows& tree) {
    const ListEvents& events = frame.events;
    if (events.clicked == no_row) {
        const Index focus = frame.list.selection().focus();
        // Space selects any other row.
        const bool by_space = frame.enabled && focus_has_keys(frame) && !ImGui::IsAnyItemActive() &&
                              key_pressed(Key::space, false);
        return by_space && tree[focus].header ? focus : events.activated;
    }
    const ImGuiIO& io = ImGui::GetIO();
    if (io.KeyCtrl || io.KeyShift) return no_row;
    const TreeRow row = tree[events.clicked];
    const float label_x = frame.view.min.x + frame.list.options().padding + tree_label_x(row);
    const bool at_once = row.header || frame.style.open_on_click || io.MousePos.x < label_x;
    return at_once ? events.clicked : events.activated;
}

}  // namespace

float tree_label_x(const TreeRow& row) {
    const ImGuiStyle& style = ImGui::GetStyle();
    return static_cast<float>(row.depth) * style.IndentSpacing + ImGui::GetFontSize() +
           2 * style.FramePadding.x;
}

bool tree_takes_arrow_across(const ListFrame& frame) {
    const TreeRows* const tree = frame.list.tree();
    if (tree == nullptr || !focus_has_keys(frame)) return false;
    const TreeRow row = (*tree)[frame.list.selection().focus()];
    const bool inwards = frame.vertical ? key_pressed(Key::right) || key_pressed(Key::pad_right)
                                        : key_pressed(Key::down) || key_pressed(Key::pad_down);
    return inwards ? row.children > 0 : row.open || row.parent_row != no_row;
}

void toggle_tree_row(ListFrame& frame) {
    TreeRows* const tree = frame.list.tree();
    if (tree == nullptr || !tree->toggle(row_to_toggle(frame, *tree))) return;
    frame.events.hovered = find_row(frame.list, frame.hovered_key, frame.events.hovered);
}

}  // namespace uikit::imgui::detail
