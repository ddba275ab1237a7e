#pragma once

#include <imgui.h>

/// What the debug panels have in common.
namespace uikit::imgui::panel {

inline const ImVec4 good{0.45F, 0.80F, 0.45F, 1};
inline const ImVec4 doubtful{0.95F, 0.75F, 0.25F, 1};
inline const ImVec4 bad{1, 0.42F, 0.40F, 1};

/// The width that `ImGui::Checkbox` or `ImGui::Button` will take.
inline float checkbox_width(const char* label) {
    return ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x +
           ImGui::CalcTextSize(label, nullptr, true).x;
}
inline float button_width(const char* label) {
    return ImGui::CalcTextSize(label, nullptr, true).x + 2 * ImGui::GetStyle().FramePadding.x;
}

/// `ImGui::SameLine`, unless an item of that width would not fit on the line.
inline void same_line_if_room(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

/// Controls that follow one another in a toolbar, which wraps in a narrow window.
inline bool next_checkbox(const char* label, bool& on) {
    same_line_if_room(checkbox_width(label));
    return ImGui::Checkbox(label, &on);
}
inline bool next_button(const char* label) {
    same_line_if_room(button_width(label));
    return ImGui::Button(label);
}

}  // namespace uikit::imgui::panel
