#include <demo_app/screens/battle/replay_list.hpp>

#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>

#include <fmt/chrono.h>

#include <algorithm>

namespace demo {

void ReplayList::open(const Arena& arena) {
    files_ = arena.saved_replays();
    rows_ = uikit::VirtualList(
        {.count = std::ssize(files_), .selection = uikit::SelectionMode::single});
    ImGui::OpenPopup("replays");
}

std::optional<OpenReplay> ReplayList::draw() {
    if (!ImGui::BeginPopup("replays")) return std::nullopt;
    rows_.set_row_size(ImGui::GetFrameHeight());
    const auto draw_row = [&](uikit::Index row) {
        const ListedFile& file = files_[static_cast<std::size_t>(row)];
        const std::time_t written = std::chrono::system_clock::to_time_t(file.written);
        ImGui::AlignTextToFramePadding();
        uikit::imgui::text_disabled(fmt::format(" {:%Y-%m-%d %H:%M}", fmt::localtime(written)));
        ImGui::SameLine();
        uikit::imgui::text(file.name);
    };
    const auto shown = static_cast<float>(std::clamp<uikit::Index>(rows_.count(), 3, 10));
    const auto events =
        uikit::imgui::list("files", rows_, draw_row,
                           {.size = {ui::em(24), shown * ImGui::GetFrameHeight()},
                            .empty_text = tr("No replays yet. Press “Save replay” in a battle.")});
    std::optional<OpenReplay> chosen;
    if (const uikit::Index row = std::max(events.clicked, events.activated); row != uikit::no_row) {
        chosen = OpenReplay{files_[static_cast<std::size_t>(row)].path};
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return chosen;
}

}  // namespace demo
