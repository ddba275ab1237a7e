#include <sim_bridge/inspector/detail/diff_panel.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/detail/playhead.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <uikit/core/detail/file.hpp>
#include <uikit/core/detail/text.hpp>
#include <uikit/imgui/text.hpp>

namespace sim_bridge::detail {

using uikit::detail::concat;

void DiffPanel::draw() {
    const Replay& replay = desk_.timeline.replay();
    input_tick("Tick", left_, replay.first_tick(), replay.last_tick());
    if (next_button("Now##left")) left_ = desk_.timeline.tick();
    same_line_if_fits(ems(7));
    input_tick("and", right_, replay.first_tick(), replay.last_tick());
    if (next_button("Now##right")) right_ = desk_.timeline.tick();
    if (next_button("Compare ticks")) compare_ticks();

    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.45F);
    uikit::imgui::search_box("path", path_, "Replay file");
    ImGui::BeginDisabled(path_.empty());
    if (next_button("Compare runs")) compare_file();
    if (next_button("Save run")) save_file();
    ImGui::EndDisabled();

    if (failed_) return draw_problem(summary_);
    uikit::imgui::text_wrapped(summary_);
    draw_differences(desk_, differences_, left_title_.c_str(), right_title_.c_str());
}

void DiffPanel::report(std::string summary, bool failed) {
    summary_ = std::move(summary);
    failed_ = failed;
    differences_.clear();
}

void DiffPanel::compare_ticks() {
    constexpr std::size_t most = 10'000;
    const auto first = desk_.timeline.state_at(left_);
    if (!first) return report(first.error().message(), true);
    const Snapshot left =
        SnapshotAccess::make(SnapshotAccess::schema(desk_.timeline.state()), first->bytes());
    const auto right = desk_.timeline.state_at(right_);
    if (!right) return report(right.error().message(), true);

    auto found = diff(left.root(), *right, most);
    report(concat(found.size() == most ? "At least " : "", found.size(),
                  found.size() == 1 ? " field differs" : " fields differ"));
    differences_ = std::move(found);
    left_title_ = concat("Tick ", left_);
    right_title_ = concat("Tick ", right_);
}

void DiffPanel::compare_file() {
    const auto replay = Replay::load(path_);
    if (!replay) return report(replay.error().message(), true);
    const auto playable = TimelineAccess::open_like(desk_.timeline, *replay);
    Comparison found = compare(desk_.timeline, playable ? Run(*playable) : Run(*replay));
    auto fields = found.divergence ? found.divergence->fields : std::vector<Difference>();
    report(found.message(2));
    differences_ = std::move(fields);
    left_title_ = "This run";
    right_title_ = "The file";
}

void DiffPanel::save_file() {
    // The box also names files to compare with, so a slip must not replace one.
    std::error_code unknown;
    if (std::filesystem::exists(uikit::detail::to_path(path_), unknown)) {
        return report(uikit::detail::printable(path_) + " exists already: choose a new name", true);
    }
    auto recorder = Recorder::start(desk_.timeline, path_);
    const uikit::Result<> saved = recorder ? recorder->finish() : recorder.error();
    report(saved ? "Saved " + uikit::detail::printable(path_) : saved.error().message(), !saved);
}

}  // namespace sim_bridge::detail
