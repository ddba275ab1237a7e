#include <tests/imgui/support/ui.hpp>

#include <demo_app/platform/imgui_allocations.hpp>

#include <utility>

namespace test {

Ui::Ui(uikit::Callback<void()> draw, UiOptions options)
    : draw_(std::move(draw)), options_(options) {
    demo::count_imgui_allocations();
    context_ = ImGui::CreateContext();
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = options.size;
    io.DeltaTime = options.frame_seconds;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    if (options.vertex_offset) io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.FontGlobalScale = options.scale;
    ImGui::GetStyle().ScaleAllSizes(options.scale);
    build_font_without_renderer(options.glyphs);
    frame(3);  // windows and tables take two frames to find their size
}

Ui::~Ui() {
    ImGui::DestroyContext(context_);
}

void Ui::run_frame() {
    ImGui::SetCurrentContext(context_);
    feed_input();
    ImGui::NewFrame();
    if (options_.window) {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
        ImGui::Begin("test", nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
        ImGui::PopStyleVar(2);
    }
    draw_();
    if (options_.window) ImGui::End();
    ImGui::Render();
}

}  // namespace test
