#pragma once

#include <demo_app/platform/pad_keyboard.hpp>
#include <uikit/core/result.hpp>

#include <imgui.h>

#include <array>
#include <bitset>
#include <memory>
#include <string>
#include <vector>

struct SDL_Window;
union SDL_Event;

namespace demo {

struct WindowOptions {
    std::string title = "uikit";
    int width = 1280;
    int height = 720;
    bool headless = false;           ///< Needs no display.
    bool takes_screenshots = false;  ///< A headless window starts OpenGL only for that.
};

/// What happened since the last frame, beyond what ImGui was told.
struct Input {
    bool any = false;  ///< Also while a button or a stick is held, which sends no events.
    bool quit = false;
    bool toggle_overlay = false;
    std::vector<std::string> dropped_files{};
};

/// Whether there is a desktop to open a window on.
bool has_display();

/// An SDL window with OpenGL and an ImGui context. One exists at a time.
class Window {
public:
    static uikit::Result<std::unique_ptr<Window>> open(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Handles the waiting events, first sleeping up to `patience` seconds if there are none. A
    /// frame gets one key press at most, and the next frame its release, so no quick tap is lost.
    Input poll(double patience = 0);
    /// Whether `poll` holds key presses back, in their order, for a later frame.
    void hold_keys(bool hold) { holds_keys_ = hold; }
    void begin_frame(float seconds);
    void end_frame();
    /// Writes the last frame as a PNG file. See `WindowOptions::takes_screenshots`.
    uikit::Result<> screenshot(const std::string& path);

    /// What its SDL events carry.
    [[nodiscard]] unsigned id() const;
    [[nodiscard]] ImVec2 size() const;
    [[nodiscard]] bool minimised() const;

private:
    explicit Window(bool headless);
    uikit::Result<> create(const WindowOptions& options);
    void handle(const SDL_Event& event, Input& input);

    bool headless_;
    SDL_Window* window_ = nullptr;
    void* gl_ = nullptr;
    ImGuiContext* imgui_ = nullptr;
    ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> buttons_{};
    std::bitset<256> pad_buttons_;   // that are down
    std::bitset<256> pad_axes_;      // that are tilted
    std::vector<SDL_Event> events_;  // that no frame has had yet
    bool holds_keys_ = false;
    PadKeyboard pad_keyboard_;
};

}  // namespace demo
