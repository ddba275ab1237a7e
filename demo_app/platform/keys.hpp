#pragma once

#include <uikit/imgui/detail/compat.hpp>

namespace demo {

/// `ImGui::IsKeyPressed`, whose argument differs between the versions that the client builds on.
inline bool escape_pressed() {
    return uikit::imgui::compat::pressed(uikit::imgui::compat::Key::escape);
}

}  // namespace demo
