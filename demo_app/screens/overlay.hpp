#pragma once

#include <demo_app/frame_meter.hpp>
#include <demo_app/game/services.hpp>
#include <uikit/imgui/command_panel.hpp>
#include <uikit/imgui/console_panel.hpp>
#include <uikit/imgui/dots_panel.hpp>
#include <uikit/imgui/event_panel.hpp>
#include <uikit/imgui/task_panel.hpp>

namespace demo {

/// The developer's window, on F1: what a frame costs, and the kit's debug panels. It is a tool and
/// not a screen, so it may change the kit directly.
class Overlay {
public:
    explicit Overlay(Services& services) : services_(services) {}

    /// Its close button, or Escape, clears `open`.
    void draw(const FrameMeter& meter, bool& open);

private:
    void draw_tabs();

    Services& services_;
    uikit::imgui::DotsPanel dots_;
    uikit::imgui::EventPanel events_;
    uikit::imgui::TaskPanel tasks_;
    uikit::imgui::CommandPanel commands_;
    uikit::imgui::ConsolePanel console_{1000};  // as many as the log keeps
};

}  // namespace demo
