#include <sim_bridge/battle_view/log_panel.hpp>

#include <sim_bridge/battle_view/detail/tints.hpp>
#include <sim_bridge/battle_view/why_panels.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>

#include <imgui.h>

namespace sim_bridge::battle_view {
namespace {

void edit_filter(CombatLog& log, const Wording& words, Entity unit) {
    LogFilter filter = log.filter();
    filter.language = words.language();
    const char* show = words.pick("Show###show", "筛选###show");
    if (ImGui::Button(show)) ImGui::OpenPopup("kinds");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    uikit::imgui::search_box("search", filter.text, words.pick("Search", "搜索"));

    bool one_unit = static_cast<bool>(filter.unit);
    if (ImGui::BeginPopup("kinds")) {
        ImGui::Checkbox(words.pick("Hits", "命中"), &filter.hits);
        ImGui::Checkbox(words.pick("Heals", "治疗"), &filter.heals);
        ImGui::Checkbox(words.pick("Deaths", "阵亡"), &filter.deaths);
        ImGui::Checkbox(words.pick("Skills", "技能"), &filter.skills);
        ImGui::Checkbox(words.pick("Buffs", "状态效果"), &filter.buffs);
        ImGui::Checkbox(words.pick("Arrivals and swings", "入场与出手"), &filter.others);
        ImGui::Separator();
        ImGui::BeginDisabled(!unit && !one_unit);
        if (ImGui::Checkbox(words.pick("Only the selected unit", "仅所选单位"), &one_unit)) {
            filter.unit = one_unit ? unit : Entity{};
        }
        ImGui::EndDisabled();
        ImGui::EndPopup();
    }
    log.set_filter(filter);
}

ImVec4 tint_of(const LogEntry& entry, Tick now) {
    if (entry.tick > now) return ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
    if (std::holds_alternative<battle::Healed>(entry.event)) return tint::good;
    if (std::holds_alternative<battle::Died>(entry.event)) return tint::bad;
    if (std::holds_alternative<battle::CastChanged>(entry.event)) return tint::busy;
    return ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

const battle::Working* picked_working(CombatLog& log) {
    const uikit::Index row = log.rows().selection().first();
    if (row == uikit::no_row) return nullptr;
    if (const auto* hit = std::get_if<battle::Hit>(&log[row].event)) return &hit->working;
    if (const auto* heal = std::get_if<battle::Healed>(&log[row].event)) return &heal->working;
    return nullptr;
}

}  // namespace

std::optional<LogEntry> draw_combat_log(CombatLog& log, const Wording& words, Entity unit) {
    log.catch_up();
    edit_filter(log, words, unit);
    if (log.behind())
        uikit::imgui::text_disabled(words.pick("Reading the history...", "正在读取历史……"));

    uikit::VirtualList& rows = log.rows();
    if (!rows.options().measured || rows.options().row_size != ImGui::GetTextLineHeight()) {
        uikit::ListOptions options = rows.options();
        options.measured = true;
        options.row_size = ImGui::GetTextLineHeight();
        options.spacing = options.row_size / 5;
        rows.set_options(options);
    }
    const float height = picked_working(log) != nullptr ? ImGui::GetContentRegionAvail().y / 2 : 0;
    const float tick_width = ImGui::CalcTextSize("00000").x;
    const uikit::imgui::ListEvents events = uikit::imgui::list(
        "lines", rows,
        [&](uikit::Index row) {
            const LogEntry& entry = log[row];
            const float left = ImGui::GetCursorPosX();
            ImGui::TextDisabled("%d", static_cast<int>(entry.tick));
            ImGui::SameLine();
            ImGui::SetCursorPosX(left + tick_width);
            ImGui::PushStyleColor(ImGuiCol_Text, tint_of(entry, words.battle().tick()));
            uikit::imgui::text_wrapped(line_of(entry, words));
            ImGui::PopStyleColor();
        },
        {.size = {0, height}, .empty_text = words.pick("Nothing to show", "暂无记录")});

    if (const battle::Working* working = picked_working(log); working != nullptr && height > 0) {
        ImGui::Separator();
        ImGui::BeginChild("working");
        uikit::imgui::text_wrapped(line_of(log[rows.selection().first()], words));
        draw_working(words, *working);
        ImGui::EndChild();
    }
    const uikit::Index picked = rows.selection().first();
    if (!events.selection_changed || picked == uikit::no_row) return std::nullopt;
    rows.scroll_to(picked, uikit::Align::center);  // the working may be about to cover it
    return log[picked];
}

}  // namespace sim_bridge::battle_view
