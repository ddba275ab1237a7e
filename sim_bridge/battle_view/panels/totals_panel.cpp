#include <sim_bridge/battle_view/totals_panel.hpp>

#include <uikit/imgui/panel_parts.hpp>

#include <imgui.h>

#include <algorithm>
#include <string>
#include <vector>

namespace sim_bridge::battle_view {
namespace {

namespace imgui = uikit::imgui;
namespace panel = uikit::imgui::detail;
using battle::Total;
using battle::Totals;

void number_cell(std::int64_t number) {
    ImGui::TableNextColumn();
    if (number == 0) return;
    const std::string text = std::to_string(number);
    ImGui::SetCursorPosX(
        ImGui::GetCursorPosX() +
        std::max(ImGui::GetContentRegionAvail().x - panel::text_width(text), 0.0F));
    imgui::text(text);
}

void draw_total(std::string_view name, const Total& total, ImVec4 color) {
    ImGui::TableNextColumn();
    imgui::text_wrapped(name, color);
    number_cell(round_to_int(total.damage));
    number_cell(round_to_int(total.healing));
    number_cell(total.kills);
}

Total sum_for(const battle::Name* team, const std::vector<Total>& rows) {
    Total sum;
    for (const Total& row : rows) {
        if (row.team != team) continue;
        sum.damage += row.damage;
        sum.healing += row.healing;
        sum.kills += row.kills;
    }
    return sum;
}

void draw_totals_by(const uikit::Translation& title, const std::vector<Total>& rows,
                    const Wording& words) {
    const uikit::Translator& tr = words.translator();
    if (!ImGui::CollapsingHeader(imgui::Label(title).c_str(), ImGuiTreeNodeFlags_DefaultOpen))
        return;
    if (rows.empty()) return imgui::text_disabled(tr("Nothing to show"));
    if (!ImGui::BeginTable(imgui::Label(title).c_str(), 4, ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupColumn("##name", ImGuiTableColumnFlags_WidthStretch);
    panel::fixed_column(tr("Damage"));
    panel::fixed_column(tr("Healing"));
    panel::fixed_column(tr("Kills"));
    ImGui::TableHeadersRow();
    const Total* before = nullptr;
    for (const Total& row : rows) {
        if (before == nullptr || before->team != row.team) {
            draw_total(row.team != nullptr ? words.of(*row.team) : tr("The field").view(),
                       sum_for(row.team, rows), panel::notice_color);
        }
        draw_total(row.name != nullptr ? words.of(*row.name) : tr("Other").view(), row,
                   panel::plain_color());
        before = &row;
    }
    ImGui::EndTable();
}

}  // namespace

void draw_totals(RunningTotals& running, const Wording& words) {
    const uikit::Translator& tr = words.translator();
    running.catch_up();
    imgui::text_disabled(running.behind() ? tr("Reading the history...")
                                          : tr("Up to tick {0}", running.read_until()));
    const Totals& totals = running.totals();
    draw_totals_by(tr("By unit"), totals.rows(Totals::By::unit), words);
    draw_totals_by(tr("By weapon"), totals.rows(Totals::By::weapon), words);
    draw_totals_by(tr("By skill"), totals.rows(Totals::By::skill), words);
}

}  // namespace sim_bridge::battle_view
