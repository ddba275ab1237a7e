#include <uikit/imgui/tree.hpp>

#include <uikit/imgui/detail/list_frame.hpp>
#include <uikit/imgui/text.hpp>

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace uikit::imgui {
namespace {

void draw_tree_arrow(ImVec2 centre, bool open) {
    const float reach = ImGui::GetFontSize() * 0.28F;
    // Both go round clockwise, as ImGui's smoothing of edges needs.
    const auto at = [=](float along, float across) {
        return open ? ImVec2{centre.x - across * reach, centre.y + along * reach}
                    : ImVec2{centre.x + along * reach, centre.y + across * reach};
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(-0.7F, -1), at(0.9F, 0), at(-0.7F, 1),
                                                  ImGui::GetColorU32(ImGuiCol_Text));
}

}  // namespace

void tree_row(const TreeRow& row, std::string_view label) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    if (row.header) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                                                  ImGui::GetColorU32(ImGuiCol_FrameBg),
                                                  style.FrameRounding);
    }
    // Centred in a row of about one line, and at the top of a taller one. A measured row's size
    // must not depend on the size that it had.
    const float line = ImGui::GetFontSize();
    const float margin = std::floor(std::clamp((size.y - line) / 2, 0.0F, line / 2));
    const ImVec2 start{corner.x + detail::tree_label_x(row), corner.y + margin};
    if (row.children > 0)
        draw_tree_arrow({start.x - style.FramePadding.x - line / 2, start.y + line / 2}, row.open);
    ImGui::SetCursorScreenPos(start);
    text(label);
}

}  // namespace uikit::imgui
