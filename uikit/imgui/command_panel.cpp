#include <uikit/imgui/command_panel.hpp>

#include <uikit/binding/commands.hpp>
#include <uikit/imgui/panel_parts.hpp>

#include <imgui.h>

namespace uikit::imgui {
namespace {

void draw_command(const CommandRecord& record, const Translator& tr) {
    ImGui::TableNextColumn();
    ImGui::TextDisabled("%llu", static_cast<unsigned long long>(record.number));
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + detail::ems(static_cast<float>(record.depth)));
    text(record.name);
    ImGui::TableNextColumn();
    text_wrapped(record.details);
    ImGui::TableNextColumn();
    if (record.outcome == CommandRecord::Outcome::refused) {
        text_wrapped(record.error, detail::bad_color);
    } else {
        text(record.outcome == CommandRecord::Outcome::done ? tr("done") : tr("running"),
             detail::good_color);
    }
}

}  // namespace

void CommandPanel::draw(Commands& commands, const Translator& tr) {
    ImGui::SetNextItemWidth(detail::ems(12));
    if (search_box("command search", query_, tr("Search"))) wanted_ = SearchQuery(query_);
    detail::next_checkbox(tr("Only refused"), only_refused_);
    if (detail::next_button(tr("Clear"))) commands.clear_log();

    if (!ImGui::BeginTable("commands", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    detail::fixed_column(tr("No."));
    detail::fixed_column(tr("Command"));
    detail::stretch_column(tr("Details"));
    detail::stretch_column(tr("Result"));
    ImGui::TableHeadersRow();

    for (std::size_t i = commands.log_size(); i > 0; --i) {
        const CommandRecord& record = commands.log_at(i - 1);
        if (only_refused_ && record.outcome != CommandRecord::Outcome::refused) continue;
        if (wanted_.matches({record.name, record.details, record.error})) draw_command(record, tr);
    }
    ImGui::EndTable();
}

}  // namespace uikit::imgui
