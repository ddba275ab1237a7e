#include <sim_bridge/inspector/detail/panels.hpp>
#include <sim_bridge/timeline/compare.hpp>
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
            lines.push_back(phrase("{0}: {1} vs {2}",
                                   uikit::detail::concat("    ", place_of(cause)), cause.left,
                                   cause.right));
        }
        if (shown < causes.size()) lines.push_back(phrase("and {0} more", causes.size() - shown));
    };
    list(phrase("the runs differ in"), found.setup);
    list(phrase("the commands first differ at tick {0}", found.commands_tick), found.commands);
    if (found.divergence) {
        if (!found.last_equal_tick && found.divergence->tick > 0) {
            lines.push_back(phrase(
                "the runs differ from their first shared tick, so the cause may be earlier"));
        }
        for (const Phrase& line : describe_divergence(*found.divergence)) lines.push_back(line);
    } else {
        lines.push_back(describe_likeness(found));
    }
    return lines;
}

Phrase count_of(std::span<const Difference> differences) {
    if (differences.size() == 1) return phrase("1 field differs");
    return differences.size() == max_differences
               ? phrase("At least {0} fields differ", max_differences)
               : phrase("{0} fields differ", differences.size());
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
    for (const std::string& path : divergence.unordered) {
        lines.push_back(
            phrase("a restore reorders {0}: if the step iterates over it, make it ordered", path));
    }
    return lines;
}

Phrase describe_likeness(const Comparison& comparison) {
    return comparison.shared_ticks == 0
               ? phrase("the runs have no tick in common")
               : phrase("the states are equal at all {0} shared ticks", comparison.shared_ticks);
}

void DiffPanel::draw() {
    if (ImGui::RadioButton(imgui::Label(tr_("Two runs")).c_str(), shows_runs_)) shows_runs_ = true;
    ImGui::SameLine();
    if (ImGui::RadioButton(imgui::Label(tr_("Two ticks")).c_str(), !shows_runs_))
        shows_runs_ = false;
    if (!shows_runs_) return draw_ticks();
    context_.other ? draw_runs() : draw_file_choice();
}

void DiffPanel::draw_ticks() {
    const Replay& replay = context_.timeline.replay();
    input_tick(tr_("Tick"), left_, replay.first_tick(), replay.last_tick(), false);
    if (next_button(tr_("Now"), "left")) left_ = context_.shown_tick();
    input_tick(tr_("and"), right_, replay.first_tick(), replay.last_tick());
    if (next_button(tr_("Now"), "right")) right_ = context_.shown_tick();
    if (next_button(tr_("Compare ticks"))) {
        compared_ = {left_, right_};
        states_.clear();
        is_listed_ = false;
    }
    if (compared_ && !is_listed_) continue_comparing();
    draw_problem(ticks_problem_);
    if (!compared_) return;
    if (!is_listed_)
        return draw_hint(tr_("Running: tick {0}", (*compared_)[states_.empty() ? 0 : 1]));
    imgui::text(count_of(differences_).in(tr_));
    draw_differences(context_, differences_, tr_("Tick {0}", compared_->front()),
                     tr_("Tick {0}", compared_->back()));
}

void DiffPanel::continue_comparing() {
    const AnyTimeline& timeline = context_.timeline;
    const std::array<Tick, 2> ticks = *compared_;
    while (states_.size() < ticks.size()) {
        if (!context_.prepare(ticks[states_.size()])) return;
        const auto state = timeline.state_at(ticks[states_.size()]);
        ticks_problem_ = state ? "" : state.error().message();
        if (!state) return compared_.reset();
        states_.emplace_back(timeline.state().schema(), state->bytes());
    }
    if (!context_.afford(2 * context_.cost_of_tick())) return;
    Namer left(context_.namer.names(), states_[0].root());
    Namer right(context_.namer.names(), states_[1].root());
    differences_ =
        context_.named_differences({timeline, left, ticks[0]}, {timeline, right, ticks[1]});
    is_listed_ = true;
    states_.clear();
}

void DiffPanel::draw_runs() {
    const OtherRun& other = *context_.other;
    if (next_button(tr_("Stop comparing"))) return context_.stop_comparing();
    for (const Phrase& line : describe_comparison(other.comparison)) {
        imgui::text_wrapped(line.in(tr_));
    }
    ImGui::Separator();
    const Tick tick = context_.shown_tick();
    if (other.is_awaited) return draw_hint(tr_("Running: tick {0}", tick));
    if (!other.state) return draw_hint(tr_("The other run has no state at tick {0}.", tick));
    draw_systems(tick);
    const auto differences = context_.differences();
    imgui::text(tr_("Tick {0}: {1}", tick, count_of(differences).in(tr_)));
    draw_differences(context_, differences, other.titles[0].in(tr_), other.titles[1].in(tr_));
}

void DiffPanel::draw_systems(Tick tick) const {
    const auto ours = context_.timeline.replay().checkpoints(tick);
    const auto theirs = context_.other->timeline.replay().checkpoints(tick);
    constexpr std::size_t most_shown = 64;
    const std::size_t count = std::min({ours.size(), theirs.size(), most_shown});
    if (count == 0) return;
    imgui::text(tr_("After each system:"));
    for (std::size_t i = 0; i < count; ++i) {
        const bool same = ours[i].hash == theirs[i].hash;
        next_text(same ? tr_("{0} same", ours[i].system) : tr_("{0} differs", ours[i].system),
                  same ? good_color : bad_color);
    }
}

void DiffPanel::draw_file_choice() {
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.45F);
    imgui::search_box("path", path_, tr_("Replay file"));
    const bool entered = was_entered();
    ImGui::BeginDisabled(path_.empty());
    if (next_button(tr_("Compare runs")) || (entered && !path_.empty())) compare_file();
    if (next_button(tr_("Save run"))) save_file();
    ImGui::EndDisabled();
    imgui::text_wrapped(report_.in(tr_), failed_ ? bad_color : plain_color());
}

void DiffPanel::report(const Phrase& outcome, bool failed) {
    report_ = outcome;
    failed_ = failed;
}

void DiffPanel::compare_file() {
    auto replay = Replay::load(path_);
    if (!replay) return report(replay.error());
    report({});
    // A sim can work out the states that the file lacks.
    const auto playable = context_.timeline.open_another(*replay);
    const std::array titles{phrase("This run"), phrase("The file")};
    if (playable) return context_.compare_with(*playable, titles);
    context_.compare_with(AnyTimeline::without_sim(*std::move(replay)), titles);
}

void DiffPanel::save_file() {
    // The box also names files to compare with, so a slip must not replace one.
    std::error_code unknown;
    if (std::filesystem::exists(uikit::detail::to_path(path_), unknown)) {
        return report(
            phrase("{0} exists already: choose a new name", uikit::detail::printable(path_)), true);
    }
    const uikit::Result<> saved = context_.timeline.replay().write(path_);
    if (!saved) return report(saved.error());
    report(phrase("Saved {0}", uikit::detail::printable(path_)));
}

}  // namespace sim_bridge::detail
