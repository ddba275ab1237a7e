#pragma once

#include <uikit/core/callback.hpp>

#include <imgui.h>

#include <cstdint>
#include <string_view>

/// Everything that differs between Dear ImGui 1.86 and 1.92, and every use of imgui_internal.h.
/// All of it acts on the current context.
namespace uikit::imgui::compat {

// Input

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

/// Whether a key or gamepad button went down this frame or, with `repeat`, is held and repeats.
/// Not for `ctrl` and `shift`, which `ImGuiIO` has.
bool pressed(Key key, bool repeat = true);
/// The left stick, each axis from -1 to 1, growing to the right and downwards.
ImVec2 left_stick();

/// These do what a platform backend does, so call them before `ImGui::NewFrame`. 1.86 forgets the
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
void for_each_glyph(CallbackRef<void(const Glyph&)> visit);
/// Whether a draw command samples the font atlas.
bool uses_font_atlas(const ImDrawCmd& command);
/// Readies the default font for frames that no renderer will draw. Each character of `extra`
/// (UTF-8) gets a blank square glyph of its own.
void build_font_without_renderer(std::string_view extra);

// Widgets

/// Call `ImGui::EndTooltip` only if it returns true.
bool begin_tooltip();
/// The outline of a rectangle, in the current window.
void add_frame(ImVec2 min, ImVec2 max, ImU32 color, float rounding, float thickness);
/// Whether `ImGui::BeginDisabled` is in force.
bool disabled();
/// Pushes all 64 bits of `key`. `ImGui::PopID` pops it.
void push_id(std::uint64_t key);

// Layout

/// Makes a rectangle of the window act as the whole of it: the cursor, new lines, wrapping and
/// `ImGui::GetContentRegionAvail` all keep to it. It lasts until the next call.
void set_layout_area(ImVec2 min, ImVec2 max, float text_baseline = 0);
/// The far corner of what was laid out since the last call, which makes it `restart`.
ImVec2 take_extent(ImVec2 restart);

// The mouse

enum class Grip { none, held, released };

/// Whether the mouse is over this very window, and no item so far is hovered or active.
bool mouse_is_free();
/// Whether a drag may take the mouse from the item that was pressed: true of a button, and false
/// of a slider, a text field, a scrollbar or a drag-and-drop source.
bool mouse_can_be_taken();
/// Makes `id` the active item until the left button is up. If `firmly`, it cannot be taken.
void grip_mouse(ImGuiID id, bool firmly);
/// Call it every frame, to keep a grip.
Grip grip_of(ImGuiID id);

/// Whether the wheel is over this window or its children, and ImGui is not using it to scroll one.
bool wheel_is_here();
/// Whether some item claimed the wheel for this frame.
bool wheel_is_claimed();
/// Keeps ImGui from scrolling any window next frame. Fails if another item did so first.
bool claim_wheel(ImGuiID id);

// Keyboard and gamepad navigation

/// Adds an item that navigation can stop at, and that takes no space and no clicks.
void add_nav_stop(ImGuiID id, ImVec2 min, ImVec2 max);
/// The item that navigation is at, or 0.
ImGuiID nav_item();
/// Focuses this window, and puts navigation at `id`.
void set_nav_item(ImGuiID id, bool show_cursor);
/// Whether navigation came to an item this frame, and that item is yet to be submitted.
bool nav_is_on_its_way();
/// The colour of the navigation cursor; 0 while it is hidden.
ImU32 nav_cursor_color();
/// Stops ImGui from acting on this frame's page keys, and on its arrows in the given directions.
void cancel_nav_move(bool horizontal, bool vertical);

}  // namespace uikit::imgui::compat
