#include <uikit/imgui/detail/draw_lists.hpp>

#include <imgui_internal.h>

#include <climits>

namespace uikit::imgui::detail {
namespace {

int vertices_before_next_list() {
    const bool offsets =
        (ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasVtxOffset) != 0;
    return offsets || sizeof(ImDrawIdx) > 2 ? INT_MAX : 32'767;
}

}  // namespace

SpareDrawLists::SpareDrawLists()
    : own_(ImGui::GetWindowDrawList()),
      current_(own_),
      own_clips_(own_->_ClipRectStack.Size),
      limit_(vertices_before_next_list()) {}

SpareDrawLists::~SpareDrawLists() {
    if (current_ == own_) return;
    GImGui->CurrentWindow->DrawList = own_;
    while (own_->_ClipRectStack.Size > own_clips_) own_->PopClipRect();
}

void SpareDrawLists::take_next() {
    // ImGui renders a draw list for each window, so an empty child that takes no input lends its
    // own. The rows stay in this window, with their ids, hovering and navigation.
    ImGuiWindow& window = *GImGui->CurrentWindow;
    const ImVec2 extent = window.DC.CursorMaxPos;
    ImGui::SetCursorScreenPos(window.Pos);
    ImGui::BeginChild(
        window.ID + static_cast<ImGuiID>(++taken_), window.Size, false,
        ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
    ImDrawList* next = ImGui::GetWindowDrawList();
    ImGui::EndChild();
    window.DC.CursorMaxPos = extent;

    for (const ImVec4& clip : current_->_ClipRectStack) {
        next->PushClipRect({clip.x, clip.y}, {clip.z, clip.w});
    }
    window.DrawList = current_ = next;
}

}  // namespace uikit::imgui::detail
