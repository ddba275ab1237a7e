#include <sim_bridge/battle_view/log_panel.hpp>

#include <sim_bridge/battle_view/why_panels.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/panel_parts.hpp>

#include <imgui.h>

namespace sim_bridge::battle_view {
namespace {

namespace imgui = uikit::imgui;
namespace panel = uikit::imgui::detail;

void edit_filter(CombatLog& log, const uikit::Translator& tr, Entity unit) {
    LogFilter filter = log.filter();
    filter.translator = tr;
    if (imgui::button(tr("Show"))) ImGui::OpenPopup("kinds");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    imgui::search_box("search", filter.text, tr("Search"));

    bool one_unit = static_cast<bool>(filter.unit);
    if (ImGui::BeginPopup("kinds")) {
        ImGui::Checkbox(imgui::Label(tr("Hits")).c_str(), &filter.hits);
        ImGui::Checkbox(imgui::Label(tr("Heals")).c_str(), &filter.heals);
        ImGui::Checkbox(imgui::Label(tr("Deaths")).c_str(), &filter.deaths);
        ImGui::Checkbox(imgui::Label(tr("Skills")).c_str(), &filter.skills);
        ImGui::Checkbox(imgui::Label(tr("Buffs")).c_str(), &filter.buffs);
        ImGui::Checkbox(imgui::Label(tr("Arrivals and swings")).c_str(), &filter.others);
        ImGui::Separator();
        ImGui::BeginDisabled(!unit && !one_unit);
        if (ImGui::Checkbox(imgui::Label(tr("Only the selected unit")).c_str(), &one_unit)) {
            filter.unit = one_unit ? unit : Entity{};
        }
        ImGui::EndDisabled();
        ImGui::EndPopup();
    }
    log.filter_gradually(filter);
}

ImVec4 tint_of(const LogEntry& entry, Tick now) {
    if (entry.tick > now) return panel::quiet_color();
    if (std::holds_alternative<battle::Healed>(entry.event)) return panel::good_color;
    if (std::holds_alternative<battle::Died>(entry.event)) return panel::bad_color;
    if (std::holds_alternative<battle::CastChanged>(entry.event)) return panel::notice_color;
    return panel::plain_color();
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
    const uikit::Translator& tr = words.translator();
    edit_filter(log, tr, unit);
    log.catch_up();
    if (log.busy()) imgui::text_disabled(tr("Reading the history..."));

    uikit::VirtualList& rows = log.rows();
    if (!rows.options().measured || rows.options().row_size != ImGui::GetTextLineHeight()) {
        uikit::ListOptions options = rows.options();
        options.measured = true;
        options.row_size = ImGui::GetTextLineHeight();
        options.spacing = options.row_size / 5;
        rows.set_options(options);
    }
    const float height = picked_working(log) != nullptr ? ImGui::GetContentRegionAvail().y / 2 : 0;
    const float height_before = rows.viewport_length();
    const float tick_width = ImGui::CalcTextSize("00000").x;
    const imgui::ListEvents events = imgui::list(
        "lines", rows,
        [&](uikit::Index row) {
            const LogEntry& entry = log[row];
            const float left = ImGui::GetCursorPosX();
            ImGui::TextDisabled("%d", static_cast<int>(entry.tick));
            ImGui::SameLine();
            ImGui::SetCursorPosX(left + tick_width);
            imgui::text_wrapped(line_of(entry, words), tint_of(entry, words.battle().tick()));
        },
        {.size = {0, height}, .empty_text = tr("Nothing to show")});

    if (const battle::Working* working = picked_working(log); working != nullptr && height > 0) {
        ImGui::Separator();
        ImGui::BeginChild("working");
        imgui::text_wrapped(line_of(log[rows.selection().first()], words));
        draw_working(words, *working);
        ImGui::EndChild();
    }
    const uikit::Index picked = rows.selection().first();
    if (picked == uikit::no_row) return std::nullopt;
    // The working has taken half of the list's room, and the picked line may have been there.
    if (rows.viewport_length() < height_before) rows.scroll_to(picked, uikit::Align::nearest);
    return events.selection_changed ? std::optional(log[picked]) : std::nullopt;
}

}  // namespace sim_bridge::battle_view
