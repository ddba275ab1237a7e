#include <sim_bridge/inspector/detail/diff_panel.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <uikit/core/message.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>

namespace sim_bridge::detail {

using uikit::detail::concat;

namespace {

/// What `Comparison::message` tells, in lines that can be translated.
std::vector<Phrase> describe_comparison(const Comparison& found) {
    std::vector<Phrase> lines;
    const auto list = [&](Phrase heading, const std::vector<Difference>& causes) {
        if (causes.empty()) return;
        lines.push_back(std::move(heading));
        const std::size_t shown = std::min<std::size_t>(causes.size(), 2);
        for (const Difference& cause : std::span(causes).first(shown)) {
            lines.push_back({"{0}: {1} vs {2}", {cause.path, cause.left, cause.right}});
        }
        if (shown < causes.size())
            lines.push_back({"and {0} more", {concat(causes.size() - shown)}});
    };
    list({"the runs differ in"}, found.setup);
    list({"the commands first differ at tick {0}", {concat(found.commands_tick)}}, found.commands);
    if (const auto& split = found.divergence) {
        lines.push_back({"the states first differ at tick {0}", {concat(split->tick)}});
        if (!split->system.empty()) {
            lines.push_back({"in the system {0}", {uikit::detail::in_quotes(split->system)}});
        }
        lines.push_back(
            {"hash {0} vs {1}", {hash_text(split->left_hash), hash_text(split->right_hash)}});
        if (!split->fields.empty() && split->fields_tick != split->tick) {
            lines.push_back(
                {"the next tick whose states are both known is {0}", {concat(split->fields_tick)}});
        }
    } else if (found.shared_ticks == 0) {
        lines.push_back({"the runs have no tick in common"});
    } else {
        lines.push_back(
            {"the states are equal at all {0} shared ticks", {concat(found.shared_ticks)}});
    }
    return lines;
}

}  // namespace

void DiffPanel::draw() {
    const Replay& replay = desk_.timeline.replay();
    input_tick(desk_, "Tick", left_, replay.first_tick(), replay.last_tick(), false);
    if (next_button(uikit::imgui::Label(desk_.say("Now"), "left"))) left_ = desk_.timeline.tick();
    input_tick(desk_, "and", right_, replay.first_tick(), replay.last_tick());
    if (next_button(uikit::imgui::Label(desk_.say("Now"), "right"))) right_ = desk_.timeline.tick();
    if (next_button(desk_.say.label("Compare ticks"))) compare_ticks();

    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.45F);
    uikit::imgui::search_box("path", path_, desk_.say("Replay file"));
    ImGui::BeginDisabled(path_.empty());
    if (next_button(desk_.say.label("Compare runs"))) compare_file();
    if (next_button(desk_.say.label("Save run"))) save_file();
    ImGui::EndDisabled();

    if (failed_) return draw_problem(desk_.say(summary_.front()));
    for (const Phrase& line : summary_) uikit::imgui::text_wrapped(desk_.say(line));
    draw_differences(desk_, differences_, left_title_, right_title_);
}

void DiffPanel::report(const uikit::Error& error) {
    report(Phrase::verbatim(error.message()), true);
}

void DiffPanel::report(const Phrase& summary, bool failed) {
    summary_.assign(1, summary);
    failed_ = failed;
    differences_.clear();
}

void DiffPanel::compare_ticks() {
    constexpr std::size_t most = 10'000;
    const auto first = desk_.timeline.state_at(left_);
    if (!first) return report(first.error());
    const Snapshot left(desk_.timeline.state().schema(), first->bytes());
    const auto right = desk_.timeline.state_at(right_);
    if (!right) return report(right.error());

    auto found = diff(left.root(), *right, most);
    const char* count = found.size() == 1 ? "{0} field differs" : "{0} fields differ";
    report(Phrase{found.size() == most ? "At least {0} fields differ" : count,
                  {concat(found.size())}});
    differences_ = std::move(found);
    left_title_ = {"Tick {0}", {concat(left_)}};
    right_title_ = {"Tick {0}", {concat(right_)}};
}

void DiffPanel::compare_file() {
    const auto replay = Replay::load(path_);
    if (!replay) return report(replay.error());
    const auto playable = desk_.timeline.open_another(*replay);
    Comparison found = compare(desk_.timeline, playable ? Run(*playable) : Run(*replay));
    auto fields = found.divergence ? found.divergence->fields : std::vector<Difference>();
    summary_ = describe_comparison(found);
    failed_ = false;
    differences_ = std::move(fields);
    left_title_ = {"This run"};
    right_title_ = {"The file"};
}

void DiffPanel::save_file() {
    // The box also names files to compare with, so a slip must not replace one.
    std::error_code unknown;
    if (std::filesystem::exists(uikit::detail::to_path(path_), unknown)) {
        return report(
            Phrase{"{0} exists already: choose a new name", {uikit::detail::printable(path_)}},
            true);
    }
    auto recorder = Recorder::start(desk_.timeline, path_);
    const uikit::Result<> saved = recorder ? recorder->finish() : recorder.error();
    if (!saved) return report(saved.error());
    report(Phrase{"Saved {0}", {uikit::detail::printable(path_)}});
}

}  // namespace sim_bridge::detail
