#pragma once

#include <imgui.h>

// Threads: call these only on the thread that runs ImGui.

/// Keyboard and gamepad for what a game draws itself, such as a map or a timeline.
namespace uikit::imgui {

/// What the keyboard and the gamepad do at a `canvas`.
enum class CanvasKeys {
    pass,   ///< They pass it by: a splitter.
    focus,  ///< They stop at it, and a ring shows that.
    slide,  ///< As `focus`, and left and right are the caller's to read: a slider or a timeline.
};

/// `ImGui::InvisibleButton`, for something that you draw yourself. ImGui's own takes the focus
/// without showing it before 1.91.4, and does not take it since.
bool canvas(const char* id, ImVec2 size, CanvasKeys keys = CanvasKeys::focus,
            ImGuiButtonFlags flags = 0);

/// How the player asks to move a view, such as a map's.
struct Steering {
    float zoom = 0;  ///< In notches of a mouse wheel, from + and - or the bumpers.
    ImVec2 pan{};    ///< In pixels, from W, A, S and D or the left stick.

    explicit operator bool() const noexcept { return zoom != 0 || pan.x != 0 || pan.y != 0; }
};
/// This frame's steering of the last item, which is none unless that item has the focus. With
/// `enable_navigation`, the stick then scrolls no window.
[[nodiscard]] Steering steering();

}  // namespace uikit::imgui
