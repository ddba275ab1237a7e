#include <uikit/imgui/canvas.hpp>

#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/keys.hpp>
#include <uikit/imgui/navigation.hpp>

#include <imgui_internal.h>

#include <algorithm>

namespace uikit::imgui {

bool canvas(const char* id, ImVec2 size, CanvasKeys keys, ImGuiButtonFlags flags) {
#if IMGUI_VERSION_NUM >= 19140
    if (keys != CanvasKeys::pass) flags |= ImGuiButtonFlags_EnableNav;
#endif
    ImGui::PushItemFlag(ImGuiItemFlags_NoNav | ImGuiItemFlags_NoNavDefaultFocus,
                        keys == CanvasKeys::pass);
    const bool pressed = ImGui::InvisibleButton(id, size, flags);
    ImGui::PopItemFlag();
    if (keys == CanvasKeys::pass || !ImGui::IsItemFocused()) return pressed;

    if (keys == CanvasKeys::slide) compat::cancel_nav_move(true, false);
    if (ImGui::IsWindowFocused()) {
        // In front, since the caller paints over the item next.
        ImRect ring = GImGui->LastItemData.Rect;
        ring.ClipWith(GImGui->CurrentWindow->ClipRect);
        compat::add_frame(*ImGui::GetForegroundDrawList(), ring.Min, ring.Max,
                          compat::nav_cursor_color(), 0, 2);
    }
    return pressed;
}

Steering steering() {
    Steering asked;
    if (!ImGui::IsItemFocused() || !ImGui::IsWindowFocused()) return asked;
    const ImGuiIO& io = ImGui::GetIO();
    const float step = 3 * ImGui::GetFontSize();
    for (const ImWchar typed : io.InputQueueCharacters) {
        if (typed == '+' || typed == '=') ++asked.zoom;
        if (typed == '-') --asked.zoom;
        if (typed == 'w' || typed == 'W') asked.pan.y -= step;
        if (typed == 'a' || typed == 'A') asked.pan.x -= step;
        if (typed == 's' || typed == 'S') asked.pan.y += step;
        if (typed == 'd' || typed == 'D') asked.pan.x += step;
    }
    if (!compat::gamepad_navigates()) return asked;
    claim_stick();
    if (key_pressed(Key::pad_next)) ++asked.zoom;
    if (key_pressed(Key::pad_previous)) --asked.zoom;
    constexpr float steps_a_second = 12;
    const float reach = step * steps_a_second * std::min(io.DeltaTime, 0.1F);
    asked.pan.x += left_stick().x * reach;
    asked.pan.y += left_stick().y * reach;
    return asked;
}

}  // namespace uikit::imgui
