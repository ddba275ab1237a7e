#include <uikit/imgui/command_panel.hpp>

#include <uikit/binding/commands.hpp>
#include <uikit/imgui/detail/panel_parts.hpp>
#include <uikit/imgui/text.hpp>

#include <imgui.h>

namespace uikit::imgui {
namespace {

void draw_command(const CommandRecord& record) {
    ImGui::TableNextColumn();
    ImGui::TextDisabled("%llu", static_cast<unsigned long long>(record.number));
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         static_cast<float>(record.depth) * ImGui::GetFontSize());
    text(record.name);
    ImGui::TableNextColumn();
    text_wrapped(record.details);
    ImGui::TableNextColumn();
    if (record.outcome == CommandRecord::Outcome::refused) {
        ImGui::PushStyleColor(ImGuiCol_Text, panel::bad);
        text_wrapped(record.error);
        ImGui::PopStyleColor();
    } else {
        text(record.outcome == CommandRecord::Outcome::done ? "done" : "running", panel::good);
    }
}

}  // namespace

void CommandPanel::draw(Commands& commands) {
    ImGui::SetNextItemWidth(12 * ImGui::GetFontSize());
    if (search_box("command search", query_)) wanted_ = SearchQuery(query_);
    panel::next_checkbox("Only refused", only_refused_);
    if (panel::next_button("Clear")) commands.clear_log();

    if (!ImGui::BeginTable("commands", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("No.", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableSetupColumn("Command", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableSetupColumn("Details", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn("Result", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableHeadersRow();

    for (std::size_t i = commands.log_size(); i > 0; --i) {
        const CommandRecord& record = commands.log_at(i - 1);
        if (only_refused_ && record.outcome != CommandRecord::Outcome::refused) continue;
        searched_.assign(record.name)
            .append(" ")
            .append(record.details)
            .append(" ")
            .append(record.error);
        if (wanted_.matches(searched_)) draw_command(record);
    }
    ImGui::EndTable();
}

}  // namespace uikit::imgui
