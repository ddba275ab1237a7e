#pragma once

#include <imgui.h>

// Threads: call these only on the thread that runs ImGui.

/// The keys and gamepad buttons that the widgets read. Dear ImGui changed its own calls for them in
/// 1.87, and these work on every version.
namespace uikit::imgui {

enum class Key {
    left,
    right,
    up,
    down,
    page_up,
    page_down,
    home,
    end,
    space,
    enter,
    escape,
    a,
    pad_left,
    pad_right,
    pad_up,
    pad_down,
    pad_accept,    ///< A on an Xbox pad, or B with ImGui's `ConfigNavSwapGamepadButtons`.
    pad_extra,     ///< The upper face button: Y.
    pad_previous,  ///< The left bumper.
    pad_next,      ///< The right bumper.
    pad_cancel,    ///< B on an Xbox pad, or A with the buttons swapped.
};

/// Whether `key` went down in this frame or, with `repeat`, is held and repeats.
[[nodiscard]] bool key_pressed(Key key, bool repeat = true);
/// The gamepad's left stick. Each axis runs from -1 to 1, to the right and downwards.
[[nodiscard]] ImVec2 left_stick();

}  // namespace uikit::imgui
