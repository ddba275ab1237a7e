#pragma once

#include <imgui.h>

// Meanings that ImGui's style has no colour for. They read on dark and on light themes.
namespace sim_bridge::battle_view::tint {

inline const ImVec4 good{0.30F, 0.74F, 0.46F, 1};
inline const ImVec4 bad{0.93F, 0.40F, 0.37F, 1};
inline const ImVec4 busy{0.90F, 0.68F, 0.24F, 1};

}  // namespace sim_bridge::battle_view::tint
