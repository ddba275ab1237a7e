#pragma once

#include <uikit/selection/box_selection.hpp>

#include <imgui.h>

// Threads: call these only on the thread that runs ImGui, which must also own what they show.

namespace uikit::imgui {

struct BoxSelectionStyle {
    /// The game's point p is drawn at `origin + p * scale` on the screen.
    /// With a scale of 0 or less, as in a minimised window, nothing is picked.
    ImVec2 origin{};
    float scale = 1;
    ImU32 color = 0;  ///< The box's colour. 0 takes the style's `ImGuiCol_CheckMark`.
};

/// Makes the last item, usually an `ImGui::InvisibleButton` that covers the scene, a place to
/// select in, and draws the box there. Call it after drawing the scene. Shift adds, and Escape
/// drops the box. Returns whether the selection changed.
bool box_selection(BoxSelection& selection, BoxSelection::Candidates candidates,
                   const BoxSelectionStyle& style = {});

}  // namespace uikit::imgui
