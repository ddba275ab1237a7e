#include <uikit/imgui/box_selection.hpp>

#include <uikit/imgui/keys.hpp>

#include <algorithm>

namespace uikit::imgui {

bool box_selection(BoxSelection& selection, BoxSelection::Candidates candidates,
                   const BoxSelectionStyle& style) {
    if (!(style.scale > 0)) {  // a minimised window
        selection.cancel();
        return false;
    }
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    if (key_pressed(Key::escape, false) || !ImGui::IsMousePosValid()) selection.cancel();

    const ImVec2 mouse{std::min(std::max(io.MousePos.x, min.x), max.x),
                       std::min(std::max(io.MousePos.y, min.y), max.y)};
    const bool changed =
        selection.update({.position = {(mouse.x - style.origin.x) / style.scale,
                                       (mouse.y - style.origin.y) / style.scale},
                          .inside = ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(min, max),
                          .down = ImGui::IsMouseDown(ImGuiMouseButton_Left),
                          .double_click = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
                          .add = io.KeyShift,
                          .drag_distance = io.MouseDragThreshold / style.scale},
                         candidates);

    if (const auto box = selection.box()) {
        const auto on_screen = [&](BoxSelection::Point point) {
            return ImVec2(style.origin.x + point.x * style.scale,
                          style.origin.y + point.y * style.scale);
        };
        const ImU32 edge = style.color != 0 ? style.color : ImGui::GetColorU32(ImGuiCol_CheckMark);
        const ImU32 fill = (edge & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 36);
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.PushClipRect(min, max, true);
        canvas.AddRectFilled(on_screen(box->min), on_screen(box->max), fill);
        canvas.AddRect(on_screen(box->min), on_screen(box->max), edge);
        canvas.PopClipRect();
    }
    return changed;
}

}  // namespace uikit::imgui
