#include <demo_app/screens/overlay.hpp>

#include <demo_app/game/language.hpp>
#include <demo_app/ui/theme.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace demo {
namespace {

void draw_frame_cost(const FrameMeter& meter) {
    const FrameMeter::Frame median = meter.median();
    const FrameMeter::Frame worst = meter.worst();
    ImGui::BeginGroup();
    uikit::imgui::text(tr("Frame: {0} ms, worst {1}", fmt::format("{:.2f}", median.milliseconds),
                          fmt::format("{:.2f}", worst.milliseconds)));
    if (meter.counts_allocations()) {
        uikit::imgui::text(
            tr("Allocations: {0}, worst {1}", median.allocations, worst.allocations));
    }
    ImGui::EndGroup();
    uikit::imgui::tooltip(
        tr("The median and the worst of the last 240 frames: the models and the screens, without "
           "this window and the renderer."));

    const auto frames = meter.frames();
    if (frames.empty()) return;
    ImGui::SameLine(ui::em(15));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, ui::color::raised);
    ImGui::PushStyleColor(ImGuiCol_PlotLines, ui::color::gold);
    ImGui::PlotLines("##frames", &frames.front().milliseconds, static_cast<int>(frames.size()), 0,
                     nullptr, 0, 4 * median.milliseconds,
                     {ImGui::GetContentRegionAvail().x, ui::em(2.2F)}, sizeof(FrameMeter::Frame));
    ImGui::PopStyleColor(2);
}

}  // namespace

void Overlay::draw(const FrameMeter& meter, bool& open) {
    const ui::Sized small(ui::TextSize::small);
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({room.x - ui::em(0.6F), ui::em(3)}, ImGuiCond_Appearing, {1, 0});
    ImGui::SetNextWindowSize(
        {std::min(ui::em(36), room.x), std::min(ui::em(30), room.y - ui::em(3.6F))},
        ImGuiCond_Appearing);
    ImGui::SetNextWindowSizeConstraints(ui::em(24, 14), {FLT_MAX, FLT_MAX});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ui::em(0.35F, 0.15F));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ui::em(0.4F, 0.25F));
    if (ImGui::Begin(uikit::imgui::Label(tr("Developer (F1)"), "overlay").c_str(), &open)) {
        draw_frame_cost(meter);
        draw_tabs();
    }
    if (uikit::imgui::back_pressed()) open = false;
    ImGui::End();
    ImGui::PopStyleVar(2);
}

void Overlay::draw_tabs() {
    if (!ImGui::BeginTabBar("panels")) return;
    const auto tab = [](const char* title, auto draw_panel) {
        if (!ImGui::BeginTabItem(uikit::imgui::Label(tr(title), title).c_str())) return;
        draw_panel();
        ImGui::EndTabItem();
    };
    tab(uikit::translatable("Red dots"), [&] { dots_.draw(services_.dots, translator()); });
    tab(uikit::translatable("Events"), [&] { events_.draw(services_.bus, translator()); });
    tab(uikit::translatable("Tasks"), [&] { tasks_.draw(services_.tasks, translator()); });
    tab(uikit::translatable("Commands"), [&] { commands_.draw(services_.commands, translator()); });
    tab(uikit::translatable("Console"), [&] { console_.draw(services_.log, translator()); });
    ImGui::EndTabBar();
}

}  // namespace demo
