#pragma once

#include <uikit/imgui/text.hpp>

#include <imgui.h>

#include <array>
#include <cstdio>
#include <string>

// Threads: use these only on the thread that runs ImGui.

/// What the kit's own panels have in common.
namespace uikit::imgui::detail {

// Meanings that ImGui's style has no colour for. They read on dark and on light themes.
inline const ImVec4 good_color{0.30F, 0.74F, 0.46F, 1};
inline const ImVec4 notice_color{0.90F, 0.68F, 0.24F, 1};
inline const ImVec4 bad_color{0.93F, 0.40F, 0.37F, 1};

inline ImVec4 plain_color() {
    return ImGui::GetStyleColorVec4(ImGuiCol_Text);
}
inline ImVec4 quiet_color() {
    return ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
}

inline float ems(float count) {
    return ImGui::GetFontSize() * count;
}
inline float text_width(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}
inline float checkbox_width(std::string_view text) {
    return ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x + text_width(text);
}
inline float button_width(std::string_view text) {
    return text_width(text) + 2 * ImGui::GetStyle().FramePadding.x;
}

/// A number to so many significant digits, as a value for a translated text.
inline std::string with_digits(double number, int digits) {
    std::array<char, 32> text{};
    static_cast<void>(std::snprintf(text.data(), text.size(), "%.*g", digits, number));
    return text.data();
}

/// `ImGui::SameLine`, unless an item of that width would not fit on the line.
inline void same_line_if_room(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

// Items that follow one another in a toolbar, which wraps in a narrow window.
inline bool next_button(const Translation& text, std::string_view id = {}) {
    same_line_if_room(button_width(text));
    return ImGui::Button(Label(text, id.empty() ? text.source() : id).c_str());
}
inline bool next_checkbox(const Translation& text, bool& on) {
    same_line_if_room(checkbox_width(text));
    return ImGui::Checkbox(Label(text).c_str(), &on);
}
inline void next_text(std::string_view text, ImVec4 color = plain_color()) {
    same_line_if_room(text_width(text));
    imgui::text(text, color);
}

/// Adds rows that no `VirtualList` drew to `rows_drawn`.
void count_rows_drawn(int rows);

/// A table column that is `width` pixels wide, or as wide as its contents.
inline void fixed_column(const Translation& title, float width = 0) {
    ImGui::TableSetupColumn(Label(title).c_str(), ImGuiTableColumnFlags_WidthFixed, width);
}
/// A table column that takes its `share` of what the fixed columns leave.
inline void stretch_column(const Translation& title, float share = 1) {
    ImGui::TableSetupColumn(Label(title).c_str(), ImGuiTableColumnFlags_WidthStretch, share);
}

}  // namespace uikit::imgui::detail
