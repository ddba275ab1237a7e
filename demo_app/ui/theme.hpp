#pragma once

#include <imgui.h>

#include <array>

/// The client's look. Sizes are in `em`, so that layouts hold at any scale.
namespace demo::ui {

namespace color {
inline constexpr ImU32 backdrop = IM_COL32(15, 18, 27, 255);
inline constexpr ImU32 panel = IM_COL32(24, 29, 42, 255);
inline constexpr ImU32 raised = IM_COL32(36, 43, 61, 255);
inline constexpr ImU32 hovered = IM_COL32(50, 60, 84, 255);
/// Behind what is selected: dark and warm, so that text of any rarity stands out on it.
inline constexpr ImU32 chosen = IM_COL32(62, 47, 20, 255);
inline constexpr ImU32 line = IM_COL32(52, 61, 84, 255);
inline constexpr ImU32 text = IM_COL32(228, 232, 240, 255);
inline constexpr ImU32 muted = IM_COL32(146, 156, 178, 255);
inline constexpr ImU32 gold = IM_COL32(240, 186, 80, 255);
inline constexpr ImU32 blue = IM_COL32(88, 158, 246, 255);
inline constexpr ImU32 green = IM_COL32(92, 200, 128, 255);
inline constexpr ImU32 red = IM_COL32(240, 104, 98, 255);
inline constexpr ImU32 purple = IM_COL32(184, 128, 246, 255);
}  // namespace color

/// Common, uncommon, rare, epic, legendary. Others are clamped.
ImU32 rarity_color(int rarity);
ImU32 with_alpha(ImU32 color, float alpha);
/// `from` at 0, `to` at 1.
ImU32 mix(ImU32 from, ImU32 to, float amount);

enum class TextSize { body, small, heading, title };
/// In pixels at scale 1, in the order of `TextSize`.
inline constexpr std::array<float, 4> text_sizes{18, 14, 25, 40};

/// Text is this size until the end of the scope.
class [[nodiscard]] Sized {
public:
    explicit Sized(TextSize size);
    Sized(const Sized&) = delete;
    Sized& operator=(const Sized&) = delete;
    ~Sized() { ImGui::PopFont(); }
};

/// Multiples of the body text's height, in whole pixels.
float em(float count = 1);
inline ImVec2 em(float x, float y) {
    return {em(x), em(y)};
}

/// Call it between frames.
void apply_theme(float scale);

}  // namespace demo::ui
