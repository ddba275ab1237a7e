#include <sim_bridge/inspector/inspector.hpp>

#include <docs/examples/pond.hpp>
#include <imgui.h>

#include <cstdio>

namespace {

/// Stands for the game's window and renderer.
struct NoWindow {
    NoWindow() {
        ImGui::CreateContext();
        ImGui::GetIO().DisplaySize = {1280, 720};
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().Fonts->Build();
    }
    ~NoWindow() { ImGui::DestroyContext(); }
};

}  // namespace

int main() {
    const NoWindow window;

    sim_bridge::Timeline<Pond> timeline(Pond({.seed = 7}));
    sim_bridge::Inspector inspector(timeline);
    inspector.plot("fish[1].energy");
    if (!inspector.break_when("fish[*].energy > 100")) return 1;

    timeline.send(Feed{.place = 20});
    while (!timeline.paused() && !timeline.at_end()) {
        timeline.advance(1.0 / 60);
        ImGui::NewFrame();
        ImGui::SetNextWindowSize({900, 600}, ImGuiCond_FirstUseEver);
        if (ImGui::Begin("Pond")) inspector.draw();
        ImGui::End();
        ImGui::Render();
    }
    std::printf("stopped at tick %d on %s\n", static_cast<int>(timeline.tick()),
                std::string(inspector.selection()).c_str());
}
