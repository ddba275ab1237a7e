#include <uikit/imgui/task_panel.hpp>

#include <uikit/imgui/text.hpp>
#include <uikit/task/scheduler.hpp>

#include <imgui.h>

namespace uikit::imgui {
namespace {

/// Returns whether the user wants it cancelled.
bool draw_task(const TaskInfo& task) {
    ImGui::TableNextColumn();
    text(task.name);
    ImGui::TableNextColumn();
    text(task.scope);
    ImGui::TableNextColumn();
    text(task.phase);
    ImGui::TableNextColumn();
    text_wrapped(task.waits_for);
    ImGui::TableNextColumn();
    if (task.progress) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2());  // keeps the row's baseline
        ImGui::ProgressBar(*task.progress);
        ImGui::PopStyleVar();
    }
    ImGui::TableNextColumn();
    ImGui::Text("%.1f s", task.age);
    ImGui::TableNextColumn();
    // With the generation, a click that began on one task never ends on its successor.
    ImGui::PushID(static_cast<int>(task.id.index));
    ImGui::PushID(static_cast<int>(task.id.generation));
    const bool cancel = ImGui::SmallButton("Cancel");
    ImGui::PopID();
    ImGui::PopID();
    return cancel;
}

}  // namespace

void TaskPanel::draw(Scheduler& scheduler) {
    ImGui::SetNextItemWidth(12 * ImGui::GetFontSize());
    if (search_box("task search", query_)) wanted_ = SearchQuery(query_);
    ImGui::SameLine();
    ImGui::TextDisabled("%llu live", static_cast<unsigned long long>(scheduler.task_count()));

    if (!ImGui::BeginTable("tasks", 7, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const char* title : {"Task", "Scope", "Phase"}) {
        ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed);
    }
    ImGui::TableSetupColumn("Waits for", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Progress", ImGuiTableColumnFlags_WidthFixed, 5 * ImGui::GetFontSize());
    for (const char* title : {"Age", ""}) {
        ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed);
    }
    ImGui::TableHeadersRow();

    TaskId doomed;
    scheduler.each_task([&](const TaskInfo& task) {
        searched_.assign(task.name)
            .append(" ")
            .append(task.scope)
            .append(" ")
            .append(task.waits_for);
        if (wanted_.matches(searched_) && draw_task(task)) doomed = task.id;
    });
    ImGui::EndTable();
    scheduler.cancel(doomed);
}

}  // namespace uikit::imgui
