#include <sim_bridge/inspector/detail/panels.hpp>
#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <uikit/core/message.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>

namespace sim_bridge::detail {

namespace {

/// What `Comparison::message` tells, in lines that can be translated.
std::vector<Phrase> describe_comparison(const Comparison& found) {
    std::vector<Phrase> lines;
    const auto list = [&](Phrase heading, const std::vector<Difference>& causes) {
        if (causes.empty()) return;
        lines.push_back(std::move(heading));
        const std::size_t shown = std::min<std::size_t>(causes.size(), 2);
        for (const Difference& cause : std::span(causes).first(shown)) {
            lines.push_back(phrase("{0}: {1} vs {2}", cause.path, cause.left, cause.right));
        }
        if (shown < causes.size()) lines.push_back(phrase("and {0} more", causes.size() - shown));
    };
    list(phrase("the runs differ in"), found.setup);
    list(phrase("the commands first differ at tick {0}", found.commands_tick), found.commands);
    if (found.divergence) {
        for (const Phrase& line : describe_divergence(*found.divergence)) lines.push_back(line);
    } else if (found.shared_ticks == 0) {
        lines.push_back(phrase("the runs have no tick in common"));
    } else {
        lines.push_back(phrase("the states are equal at all {0} shared ticks", found.shared_ticks));
    }
    return lines;
}

}  // namespace

std::vector<Phrase> describe_divergence(const Divergence& divergence) {
    std::vector lines{phrase("the states first differ at tick {0}", divergence.tick)};
    if (!divergence.system.empty()) {
        lines.push_back(phrase("in the system {0}", uikit::detail::in_quotes(divergence.system)));
    }
    lines.push_back(phrase("hash {0} vs {1}", hash_text(divergence.left_hash),
                           hash_text(divergence.right_hash)));
    if (!divergence.fields.empty() && divergence.fields_tick != divergence.tick) {
        lines.push_back(
            phrase("the next tick whose states are both known is {0}", divergence.fields_tick));
    }
    return lines;
}

void DiffPanel::draw() {
    const Replay& replay = context_.timeline.replay();
    input_tick(tr_("Tick"), left_, replay.first_tick(), replay.last_tick(), false);
    if (next_button(tr_("Now"), "left")) left_ = context_.timeline.tick();
    input_tick(tr_("and"), right_, replay.first_tick(), replay.last_tick());
    if (next_button(tr_("Now"), "right")) right_ = context_.timeline.tick();
    if (next_button(tr_("Compare ticks"))) compare_ticks();

    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.45F);
    imgui::search_box("path", path_, tr_("Replay file"));
    ImGui::BeginDisabled(path_.empty());
    if (next_button(tr_("Compare runs"))) compare_file();
    if (next_button(tr_("Save run"))) save_file();
    ImGui::EndDisabled();

    if (failed_) return draw_problem(summary_.front().in(tr_));
    for (const Phrase& line : summary_) imgui::text_wrapped(line.in(tr_));
    draw_differences(context_, differences_, left_title_.in(tr_), right_title_.in(tr_));
}

void DiffPanel::report(const Phrase& summary, bool failed) {
    summary_.assign(1, summary);
    failed_ = failed;
    differences_.clear();
}

void DiffPanel::compare_ticks() {
    constexpr std::size_t most = 10'000;
    const auto first = context_.timeline.state_at(left_);
    if (!first) return report(first.error());
    const Snapshot left(context_.timeline.state().schema(), first->bytes());
    const auto right = context_.timeline.state_at(right_);
    if (!right) return report(right.error());

    auto found = diff(left.root(), *right, most);
    report(found.size() == most ? phrase("At least {0} fields differ", most)
           : found.size() == 1  ? phrase("1 field differs")
                                : phrase("{0} fields differ", found.size()));
    differences_ = std::move(found);
    left_title_ = phrase("Tick {0}", left_);
    right_title_ = phrase("Tick {0}", right_);
}

void DiffPanel::compare_file() {
    const auto replay = Replay::load(path_);
    if (!replay) return report(replay.error());
    const auto playable = context_.timeline.open_another(*replay);
    const Comparison found = compare(context_.timeline, playable ? Run(*playable) : Run(*replay));
    summary_ = describe_comparison(found);
    failed_ = false;
    differences_ = found.divergence ? found.divergence->fields : std::vector<Difference>();
    left_title_ = phrase("This run");
    right_title_ = phrase("The file");
}

void DiffPanel::save_file() {
    // The box also names files to compare with, so a slip must not replace one.
    std::error_code unknown;
    if (std::filesystem::exists(uikit::detail::to_path(path_), unknown)) {
        return report(
            phrase("{0} exists already: choose a new name", uikit::detail::printable(path_)), true);
    }
    auto recorder = Recorder::start(context_.timeline, path_);
    const uikit::Result<> saved = recorder ? recorder->finish() : recorder.error();
    if (!saved) return report(saved.error());
    report(phrase("Saved {0}", uikit::detail::printable(path_)));
}

}  // namespace sim_bridge::detail
