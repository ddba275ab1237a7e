#pragma once

// Threads: call these only on the thread that runs ImGui.

/// A whole UI by keyboard or gamepad, alike on every version of Dear ImGui.
namespace uikit::imgui {

/// Makes the current ImGui context navigate as a game's menus do. Call it once, after
/// `ImGui::CreateContext`, and turn on `ImGuiConfigFlags_NavEnableKeyboard` or `NavEnableGamepad`.
///
/// - An arrow stays in its child window or list while there is somewhere to go. At the edge, a new
///   press goes on to the neighbour, and straight into it.
/// - Enter presses a button, as Space does. The gamepad's accept button edits a text field, as
///   Enter does. The game supplies the on-screen keyboard.
/// - When the focused item goes away, another one nearby takes the focus.
void enable_navigation();

/// Moves the focus to the last item at the end of this frame, or into it if it is a child window or
/// a list. It does not make the focus visible, and does nothing behind an open popup. It needs
/// `enable_navigation`.
void focus_item();

/// Whether the focus is drawn, and the player has used the keys or the gamepad since the mouse.
[[nodiscard]] bool focus_visible();
/// Whether the visible focus is on the last item, or on the list row that is being drawn. It is the
/// keyboard's counterpart of hovering.
[[nodiscard]] bool has_focus();
/// Whether the focus is on its way to another window, which takes a frame for each window that it
/// enters or leaves. Keep drawing frames until it is not. A key that goes down meanwhile is
/// ignored.
[[nodiscard]] bool focus_is_moving();

/// Whether Escape or the gamepad's cancel button asks to leave the current window. False if the
/// focus was in another window or a popup, or if the press ended an edit or was claimed. It needs
/// `enable_navigation`.
[[nodiscard]] bool back_pressed();
/// Keeps the next frame's Escape or cancel button for the caller, who reads it with `key_pressed`.
/// That press then moves no focus, and is not `back_pressed`.
void claim_back();
/// Keeps the next frame's left stick for the caller, so that it scrolls no window.
void claim_stick();

}  // namespace uikit::imgui
