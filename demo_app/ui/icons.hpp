#pragma once

#include <imgui.h>

#include <string_view>

namespace demo::ui {

/// Draws a picture from icons.cpp in the square of side `size` at `corner`. `tint` colours its main
/// part. A name that has no picture gets a token whose shape and colour follow from the name.
void draw_icon(ImDrawList& canvas, std::string_view name, ImVec2 corner, float size, ImU32 tint);

/// The same as an ImGui item.
void icon(std::string_view name, float size, ImU32 tint);

}  // namespace demo::ui
