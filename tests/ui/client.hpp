#pragma once

#include <demo_app/app.hpp>
#include <tests/imgui/support/ui_driver.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace test {

/// The real client in an offscreen window, played through SDL's event queue.
class Client : public UiDriver {
public:
    /// With no `files.folder`, it reads the game's own tables. With no `workers`, background work
    /// and the work that is spread over frames take a known number of frames.
    explicit Client(demo::AppOptions options = {}, std::size_t workers = 0);

    /// Runs frames until some text on the screen contains `text`. Fails after `most` of them.
    void wait_for(std::string_view text, int most = 600);
    /// The text just right of the leftmost `text`, which is where a menu entry's badge is, or "".
    std::string badge_of(std::string_view text);
    void drop_file(const std::string& path);
    void press_f1();
    /// The texts inside the focus ring, with spaces between them, or "" while there is no ring.
    std::string focused();

    /// How much time each frame stands for.
    void set_frame_seconds(double seconds) { frame_seconds_ = seconds; }
    [[nodiscard]] demo::App& app() { return *app_; }
    [[nodiscard]] const demo::Game& game() { return app_->context().game; }

protected:
    void run_frame() override;

private:
    void press_pad_buttons();
    void push_mouse_events();
    void push_key_events();

    std::unique_ptr<demo::App> app_;
    Hands before_;
    int pad_ = -1;  // the index of a virtual gamepad, plugged in at its first press
    double frame_seconds_ = 1.0 / 60;
};

}  // namespace test
