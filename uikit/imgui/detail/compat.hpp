#pragma once

#include <imgui.h>

#include <cstdint>

/// What the widgets need of imgui_internal.h, and what differs between Dear ImGui 1.86 and 1.92.
/// All of it acts on the current context.
namespace uikit::imgui::compat {

// Widgets

/// The outline of a rectangle, in the current window.
void add_frame(ImVec2 min, ImVec2 max, ImU32 color, float rounding, float thickness);
void add_frame(ImDrawList& canvas, ImVec2 min, ImVec2 max, ImU32 color, float rounding,
               float thickness);
/// Draws the current window's path as an open line.
void stroke_path(ImU32 color, float thickness);
/// Whether `ImGui::BeginDisabled` is in force.
bool disabled();
/// Storage that every window of the context shares.
ImGuiStorage& context_storage();
/// Opens a popup at `position` rather than at the mouse, and still keeps it on the screen.
void open_popup_at(const char* id, ImVec2 position);
/// Pushes all 64 bits of `key`. `ImGui::PopID` pops it.
void push_id(std::uint64_t key);
/// Keeps 64 bits in the window's storage, whose own values have 32.
void store_uint64(ImGuiID id, std::uint64_t value);
/// What `store_uint64` kept, or else `fallback`.
std::uint64_t stored_uint64(ImGuiID id, std::uint64_t fallback);
/// Calls `destroy` with `object` when the context is destroyed.
void at_shutdown(void* object, void (*destroy)(void*));
/// The one `T` that the current context owns, made on first use. `key` must be its alone.
template <class T>
T& context_object(ImGuiID key) {
    void*& object = *context_storage().GetVoidPtrRef(key);
    if (object == nullptr) {
        object = new T();
        at_shutdown(object, [](void* owned) { delete static_cast<T*>(owned); });
    }
    return *static_cast<T*>(object);
}

/// What the lists of a context tell its other widgets.
struct ListNotes {
    int frame = 0;
    std::int64_t rows_drawn = 0;  ///< In `frame`.
    bool in_focused_row = false;  ///< While the row that has the keys is being drawn.
};
ListNotes& list_notes();

/// Puts the next window, a tooltip, off a corner of a rectangle, towards the middle of the screen.
void place_tooltip_beside(ImVec2 min, ImVec2 max);

// Textures

bool same_texture(const ImDrawCmd& a, const ImDrawCmd& b);
/// Makes the current window draw with the texture of `command`, until `pop_texture`.
void push_texture(const ImDrawCmd& command);
void pop_texture();

// Layout

/// Makes a rectangle of the window act as the whole of it: the cursor, new lines, wrapping and
/// `ImGui::GetContentRegionAvail` all keep to it. It lasts until the next call.
void set_layout_area(ImVec2 min, ImVec2 max, float text_baseline = 0);
/// `PopID`, `push_id` and `set_layout_area` in one call.
void begin_next_row(std::uint64_t key, const ImVec2& min, const ImVec2& max);
/// The far corner of what was laid out since the last call, which makes it `restart`.
ImVec2 take_extent(ImVec2 restart);

// The mouse

enum class Capture { none, held, released };

/// Whether the mouse is over this window or its children, even while an item is active.
bool mouse_is_over_window();
/// Whether the mouse is over this very window, and no item so far is hovered or active.
bool mouse_is_free();
/// Whether a drag may take the mouse from the item that was pressed: true of a button, and false
/// of a slider, a text field, a scrollbar or a drag-and-drop source.
bool mouse_can_be_taken();
/// Makes `id` the active item until the left button is up. If `firmly`, it cannot be taken.
void capture_mouse(ImGuiID id, bool firmly);
/// Call it every frame, to keep a capture.
Capture capture_of(ImGuiID id);

/// Whether the wheel is over this window or its children, and ImGui is not using it to scroll one.
bool wheel_is_over_window();
/// Whether some item claimed the wheel for this frame.
bool wheel_is_claimed();
/// Keeps ImGui from scrolling any window next frame. Fails if another item did so first.
bool claim_wheel(ImGuiID id);

// Keyboard and gamepad navigation

/// Whether ImGui's settings give the gamepad to navigation, and it is not switching windows.
bool gamepad_navigates();
/// Adds an item that navigation can stop at, and that takes no space and no clicks.
void add_nav_stop(ImGuiID id, ImVec2 min, ImVec2 max);
/// Whether the child window with this id has the keyboard and the gamepad.
bool child_is_focused(ImGuiID child);
/// The item that navigation is at, or 0.
ImGuiID nav_item();
/// Focuses this window, and puts navigation at `id`.
void set_nav_item(ImGuiID id, bool show_cursor);
/// Whether navigation came to an item this frame, and that item is yet to be submitted.
bool nav_target_pending();
/// Shows the navigation cursor as a key would, in place of the mouse's hovering, or hides it.
void show_nav_cursor(bool show);
/// Whether the navigation cursor shows, and the mouse has not moved since.
bool keys_are_in_use();
/// The colour of the navigation cursor; 0 while it is hidden.
ImU32 nav_cursor_color();
/// Stops ImGui from acting on this frame's page keys, and on its arrows in the given directions.
void cancel_nav_move(bool horizontal, bool vertical);

}  // namespace uikit::imgui::compat
