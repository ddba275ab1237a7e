#include <uikit/imgui/task_panel.hpp>

#include <uikit/imgui/panel_parts.hpp>
#include <uikit/task/scheduler.hpp>
#include <uikit/text/decimal.hpp>

#include <imgui.h>

namespace uikit::imgui {
namespace {

/// Returns whether the user pressed the task's Cancel button.
bool draw_task(const TaskInfo& task, const Translator& tr) {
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
    text(tr("{0} s", uikit::detail::with_decimals(task.age, 1)));
    ImGui::TableNextColumn();
    // With the generation, a click that began on one task never ends on its successor.
    ImGui::PushID(static_cast<int>(task.id.index));
    ImGui::PushID(static_cast<int>(task.id.generation));
    const bool cancel = ImGui::SmallButton(Label(tr("Cancel")).c_str());
    ImGui::PopID();
    ImGui::PopID();
    return cancel;
}

}  // namespace

void TaskPanel::draw(Scheduler& scheduler, const Translator& tr) {
    ImGui::SetNextItemWidth(detail::ems(12));
    if (search_box("task search", query_, tr("Search"))) wanted_ = SearchQuery(query_);
    detail::next_text(tr("{0} live", scheduler.task_count()), detail::quiet_color());

    if (!ImGui::BeginTable("tasks", 7, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    detail::fixed_column(tr("Task"));
    detail::fixed_column(tr("Scope"));
    detail::fixed_column(tr("Phase"));
    detail::stretch_column(tr("Waits for"));
    detail::fixed_column(tr("Progress"), detail::ems(5));
    detail::fixed_column(tr("Age"));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableHeadersRow();

    TaskId cancelled;
    const auto draw_if_wanted = [&](const TaskInfo& task) {
        if (wanted_.matches({task.name, task.scope, task.waits_for}) && draw_task(task, tr))
            cancelled = task.id;
    };
    scheduler.each_task(draw_if_wanted, tr);
    ImGui::EndTable();
    scheduler.cancel(cancelled);
}

}  // namespace uikit::imgui
