#include <demo_app/ui/theme.hpp>

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace demo::ui {
namespace {

float theme_scale = 1;

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) {
        ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
}

}  // namespace

ImU32 rarity_color(int rarity) {
    constexpr std::array colors{color::muted, color::green, color::blue, color::purple,
                                color::gold};
    return colors[static_cast<std::size_t>(std::clamp(rarity, 0, 4))];
}

ImU32 with_alpha(ImU32 color, float alpha) {
    return mix(color & ~IM_COL32_A_MASK, color, alpha);
}

ImU32 mix(ImU32 from, ImU32 to, float amount) {
    const ImVec4 a = ImGui::ColorConvertU32ToFloat4(from);
    const ImVec4 b = ImGui::ColorConvertU32ToFloat4(to);
    const float t = std::clamp(amount, 0.0F, 1.0F);
    return ImGui::ColorConvertFloat4ToU32({std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t),
                                           std::lerp(a.z, b.z, t), std::lerp(a.w, b.w, t)});
}

Sized::Sized(TextSize size) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(size)]);
}

float em(float count) {
    return std::round(count * text_sizes[0] * theme_scale);
}

void apply_theme(float scale) {
    theme_scale = scale;
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {14, 12};
    style.FramePadding = {11, 6};
    style.ItemSpacing = {9, 8};
    style.ItemInnerSpacing = {8, 4};
    style.CellPadding = {7, 3};
    style.ScrollbarSize = 13;
    style.GrabMinSize = 18;
    style.WindowRounding = style.ChildRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 5;
    style.ScaleAllSizes(scale);

    paint(color::text, {ImGuiCol_Text, ImGuiCol_NavHighlight});
    paint(color::muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(color::panel,
          {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    paint(mix(color::backdrop, color::panel, 0.4F), {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg});
    paint(color::line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong,
                        ImGuiCol_TableBorderLight, ImGuiCol_ResizeGrip, ImGuiCol_ScrollbarGrab});
    paint(color::raised, {ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive,
                          ImGuiCol_TitleBgCollapsed, ImGuiCol_TableHeaderBg});
    paint(mix(color::raised, color::hovered, 0.6F), {ImGuiCol_Button});
    paint(color::hovered,
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered});
    paint(mix(color::hovered, color::muted, 0.25F),
          {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrabHovered});
    paint(color::chosen, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
                          ImGuiCol_TabUnfocusedActive});
    paint(mix(color::raised, color::blue, 0.35F), {ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(color::gold, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget});
    paint(mix(color::raised, color::blue, 0.6F), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(color::blue, {ImGuiCol_PlotLines, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive,
                        ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive});
    paint(with_alpha(color::text, 0.025F), {ImGuiCol_TableRowBgAlt});
    paint(with_alpha(color::backdrop, 0.7F), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace demo::ui
