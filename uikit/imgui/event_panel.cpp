#include <uikit/imgui/event_panel.hpp>

#include <uikit/events/event_bus.hpp>
#include <uikit/imgui/panel_parts.hpp>

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace uikit::imgui {

void EventPanel::draw(const EventBus& bus, const Translator& tr) {
    const bool same_bus = std::exchange(bus_, &bus) == &bus;
    if (!same_bus) counts_.clear();
    // What was published while the panel was hidden does not belong to one frame.
    const int frame = ImGui::GetFrameCount();
    const bool was_shown = std::exchange(last_frame_, frame) == frame - 1 && same_bus;

    if (search_box("types", query_, tr("Search"))) wanted_ = SearchQuery(query_);
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY;
    if (!ImGui::BeginTable("events", 5, flags)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    detail::stretch_column(tr("Event"));
    detail::fixed_column(tr("Listeners"));
    detail::fixed_column(tr("This frame"));
    detail::fixed_column(tr("Peak"));
    detail::fixed_column(tr("Total"));
    ImGui::TableHeadersRow();

    std::size_t row = 0;
    bus.each_type([&](const EventStats& stats) {
        if (row == counts_.size()) counts_.emplace_back();
        Counts& counts = counts_[row++];
        const std::uint64_t before = std::exchange(counts.published, stats.published);
        const std::uint64_t this_frame =
            was_shown && before < stats.published ? stats.published - before : 0;
        counts.peak = std::max(counts.peak, this_frame);
        if (!wanted_.matches(stats.type)) return;

        ImGui::TableNextColumn();
        text(stats.type);
        for (const std::uint64_t number :
             {std::uint64_t{stats.listeners}, this_frame, counts.peak, stats.published}) {
            ImGui::TableNextColumn();
            ImGui::Text("%llu", static_cast<unsigned long long>(number));
        }
    });
    ImGui::EndTable();
}

}  // namespace uikit::imgui
