#include <uikit/imgui/event_panel.hpp>

#include <uikit/events/event_bus.hpp>
#include <uikit/imgui/text.hpp>

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace uikit::imgui {

void EventPanel::draw(const EventBus& bus) {
    // What was published while the panel was hidden does not belong to one frame.
    const int frame = ImGui::GetFrameCount();
    const bool was_shown = std::exchange(last_frame_, frame) == frame - 1;

    if (search_box("types", query_)) wanted_ = SearchQuery(query_);
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY;
    if (!ImGui::BeginTable("events", 5, flags)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Event", ImGuiTableColumnFlags_WidthStretch);
    for (const char* title : {"Listeners", "This frame", "Peak", "Total"}) {
        ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed);
    }
    ImGui::TableHeadersRow();

    std::size_t row = 0;
    bus.each_type([&](const EventStats& stats) {
        if (row == counts_.size()) counts_.emplace_back();
        Counts& counts = counts_[row++];
        const std::uint64_t before = std::exchange(counts.published, stats.published);
        const std::uint64_t this_frame = was_shown ? stats.published - before : 0;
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
