#pragma once

#include <tests/imgui/support/ui_driver.hpp>
#include <uikit/core/callback.hpp>

#include <imgui.h>

#include <string_view>

namespace test {

struct UiOptions {
    ImVec2 size{800, 600};
    float scale = 1;  ///< Of the font and the style.
    float frame_seconds = 1.0F / 60;
    /// Draw inside a window that fills the display and has no padding, so it starts at (0, 0).
    bool window = true;
    /// The characters beyond Latin-1 that the test needs to read back, such as "金币".
    std::string_view glyphs{};
    bool vertex_offset = true;  ///< Whether the renderer has one. OpenGL ES has not.
};

/// An ImGui context with no renderer and a manual clock, with keyboard and gamepad navigation on.
/// The font is 13 px high and 7 px a character. Its constructor runs the first frames.
///
///     test::Ui ui([&] { if (ImGui::Button("Buy")) ++bought; });
///     ui.click("Buy");
///
/// ImGui's own allocations go through `operator new`, so `Allocations` counts them.
class Ui final : public UiDriver {
public:
    explicit Ui(uikit::Callback<void()> draw, UiOptions options = {});
    ~Ui() override;

private:
    void run_frame() override;

    uikit::Callback<void()> draw_;
    UiOptions options_;
    ImGuiContext* context_ = nullptr;
};

}  // namespace test
