#pragma once

#include <tests/imgui/support/backend.hpp>
#include <tests/imgui/support/screen_text.hpp>

#include <imgui.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace test {

/// A user of an ImGui program: works the mouse, keyboard and gamepad through ImGui's real input
/// path, and reads the screen. A subclass says how a frame is run; `Ui` is the one for widgets.
///
/// Each action runs the frames that it takes, and one more to show its effect.
class UiDriver {
public:
    UiDriver() = default;
    UiDriver(const UiDriver&) = delete;
    UiDriver& operator=(const UiDriver&) = delete;
    virtual ~UiDriver() = default;

    void frame(int count = 1);

    void move_mouse(ImVec2 to);
    void mouse_down(ImGuiMouseButton button = 0);
    void mouse_up(ImGuiMouseButton button = 0);
    void hover(std::string_view text) { move_mouse(find(text).middle); }
    /// Two clicks never make a double click.
    void click(ImVec2 at, ImGuiMouseButton button = 0);
    void click(std::string_view text, ImGuiMouseButton button = 0);
    void double_click(ImVec2 at);
    /// Presses, moves in `steps` frames and lets go while still moving.
    void drag(ImVec2 from, ImVec2 to, int steps = 4);
    /// As in ImGui, a positive notch scrolls up, or left.
    void wheel(float notches, float sideways = 0);

    /// Takes effect with the next frame, and lasts.
    void hold(Key key, bool down = true) { hands_.keys.at(static_cast<std::size_t>(key)) = down; }
    void tilt_stick(ImVec2 tilt) { hands_.stick = tilt; }
    void press(Key key);
    void press(Key modifier, Key key);
    void type(std::string_view text);

    /// What the last frame showed.
    const std::vector<ShownText>& texts();
    /// The same, a run to a line. `CHECK(ui.screen() == Containing{"x"})` prints it on failure.
    std::string screen();
    /// Whether some run is exactly `text`.
    bool shows(std::string_view text);
    /// The first run that is exactly `text`, or else the first that contains it. Without one, the
    /// test stops and prints the screen.
    ShownText find(std::string_view text);

protected:
    /// What the user is doing in the coming frame.
    struct Hands {
        std::array<bool, key_count> keys{};
        std::array<bool, 3> buttons{};
        ImVec2 mouse{-FLT_MAX, -FLT_MAX};
        ImVec2 stick{};
        ImVec2 wheel{};
        std::string typed{};
    };

    /// Runs one whole frame and renders it. Input reaches ImGui through `feed_input`, called just
    /// before `ImGui::NewFrame`, or through a platform's events made from `hands`.
    virtual void run_frame() = 0;
    void feed_input() const;
    [[nodiscard]] const Hands& hands() const { return hands_; }

private:
    Hands hands_;
    std::vector<ShownText> texts_;
    bool texts_are_current_ = true;
};

}  // namespace test
