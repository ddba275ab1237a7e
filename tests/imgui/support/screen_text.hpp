#pragma once

#include <imgui.h>

#include <string>
#include <vector>

namespace test {

/// Characters drawn one after another, on one line and in one colour.
struct ShownText {
    std::string text;
    ImVec2 min;  ///< Where ImGui's cursor was, even if that is clipped.
    ImVec2 max;
    ImVec2 middle;  ///< Of the part that is not clipped: where to click.
    ImU32 color = 0;
};

/// Reads a frame's text back from its triangles, in drawing order, so it sees what a renderer
/// would: any widget or draw list, any font. Call it after `ImGui::Render`, with the context
/// current.
///
/// Clipped characters are left out, and so are spaces at either end. Text that another window
/// covers is still reported. A character that the font lacks reads as the font's fallback.
std::vector<ShownText> read_screen_text(const ImDrawData& frame);

}  // namespace test
