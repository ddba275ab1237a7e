#pragma once

#include <uikit/core/callback.hpp>

#include <imgui.h>

#include <string_view>

// What a platform backend and a renderer do for the current context, on Dear ImGui 1.86 to 1.92.

namespace test {

enum class Key {
    tab,
    left,
    right,
    up,
    down,
    page_up,
    page_down,
    home,
    end,
    backspace,
    space,
    enter,
    escape,
    a,
    ctrl,
    shift,
    pad_left,
    pad_right,
    pad_up,
    pad_down,
    pad_accept,
    pad_cancel,
    pad_extra,
    pad_previous,
    pad_next,
};
inline constexpr int key_count = static_cast<int>(Key::pad_next) + 1;

/// Call these before `ImGui::NewFrame`. 1.86 forgets the
/// gamepad after each frame: feed what is held every frame.
void feed_key(Key key, bool down);
void feed_left_stick(ImVec2 tilt);
void feed_mouse_position(ImVec2 position);
void feed_mouse_button(ImGuiMouseButton button, bool down);
void feed_wheel(ImVec2 notches);

// Fonts

struct Glyph {
    char32_t character;
    ImVec2 min, max;        ///< The corners, from the pen.
    ImVec2 uv_min, uv_max;  ///< The corners in the atlas.
    float advance;
    float space_advance;  ///< Of the font that it belongs to.
    float line_height;
};

/// Every visible glyph now in the atlas, at every size.
void for_each_glyph(uikit::CallbackRef<void(const Glyph&)> visit);
/// Whether a draw command samples the font atlas.
bool uses_font_atlas(const ImDrawCmd& command);
/// Readies the default font for frames that no renderer will draw. Each character of `extra`
/// (UTF-8) gets a blank square glyph of its own.
void build_font_without_renderer(std::string_view extra);

}  // namespace test
