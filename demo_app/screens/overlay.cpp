#include <demo_app/screens/overlay.hpp>

#include <demo_app/game/language.hpp>
#include <demo_app/ui/theme.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>

namespace demo {
namespace {

void draw_frame_cost(const FrameMeter& meter) {
    const FrameMeter::Frame median = meter.median();
    const FrameMeter::Frame worst = meter.worst();
    ImGui::BeginGroup();
    ImGui::Text(tr("Frame: %.2f ms, worst %.2f", "每帧：%.2f 毫秒，最差 %.2f"), median.milliseconds,
                worst.milliseconds);
    if (meter.counts_allocations()) {
        ImGui::Text(tr("Allocations: %zu, worst %zu", "内存分配：%zu 次，最多 %zu"),
                    median.allocations, worst.allocations);
    }
    ImGui::EndGroup();
    uikit::imgui::tooltip(
        tr("The median and the worst of the last 240 frames: the models and the screens, without "
           "this window and the renderer.",
           "最近 240 帧的中位数与最差值：只含模型与界面，不含本窗口与渲染器。"));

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
    if (ImGui::Begin(tr("Developer (F1)###overlay", "开发者 (F1)###overlay"), &open)) {
        draw_frame_cost(meter);
        draw_tabs();
    }
    ImGui::End();
    ImGui::PopStyleVar(2);
}

void Overlay::draw_tabs() {
    if (!ImGui::BeginTabBar("panels")) return;
    const auto tab = [](const char* title, auto draw_panel) {
        if (!ImGui::BeginTabItem(title)) return;
        draw_panel();
        ImGui::EndTabItem();
    };
    tab(tr("Red dots###dots", "红点###dots"), [&] { draw_dots(); });
    tab(tr("Events###events", "事件###events"), [&] { events_.draw(services_.bus); });
    tab(tr("Tasks###tasks", "协程###tasks"), [&] { tasks_.draw(services_.tasks); });
    tab(tr("Commands###commands", "命令###commands"), [&] { commands_.draw(services_.commands); });
    tab(tr("Console###console", "控制台###console"), [&] { console_.draw(services_.log); });
    ImGui::EndTabBar();
}

void Overlay::draw_dots() {
    const std::array graphs{&services_.dots, &services_.new_labels, &services_.done_labels};
    const std::array titles{tr("Counts", "计数"), tr("\"New\" labels", "“新”标记"),
                            tr("\"Done\" labels", "“完成”标记")};
    for (std::size_t i = 0; i < graphs.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (ImGui::RadioButton(titles[i], graph_ == i)) graph_ = i;
    }
    dots_[graph_].draw(*graphs[graph_]);
}

}  // namespace demo
