#pragma once

#include <sim_bridge/inspector/inspector.hpp>
#include <tests/imgui/support/ui.hpp>
#include <tests/support/checks.hpp>

#include <map>
#include <string_view>
#include <utility>

namespace test {

/// One of the inspector's panels, on a screen of its own.
template <class Timeline>
struct InspectorBench {
    InspectorBench(void (sim_bridge::Inspector::*panel)(), Timeline given,
                   ImVec2 size = {1100, 600})
        : timeline(std::move(given)),
          ui([this, panel] { (inspector.*panel)(); }, {.size = size, .glyphs = "萨满"}) {}

    void retype(std::string_view shown, std::string_view text) {
        ui.click(shown);
        ui.press(Key::ctrl, Key::a);
        ui.type(text);
    }
    /// Draws until the panels have no work left, and returns how many frames that took.
    int settle() {
        int frames = 0;
        for (ui.frame(); inspector.busy(); ui.frame()) REQUIRE(++frames < 200);
        ui.frame();
        return frames;
    }

    Timeline timeline;
    std::map<std::string_view, const char*> translations;
    sim_bridge::Inspector inspector{timeline, [this](const char* english) {
                                        const auto found = translations.find(english);
                                        return found != translations.end() ? found->second
                                                                           : nullptr;
                                    }};
    Ui ui;
};

}  // namespace test
