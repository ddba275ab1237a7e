#include <sim_bridge/inspector/detail/what_if_panel.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <uikit/core/message.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

/// A string is not cut short, or setting it would store the cut.
std::string editable_text(const Value& value) {
    return value && value.kind() == Kind::text ? value.to_string(std::string::npos)
                                               : value.to_string();
}

Phrase describe_outcome(const char* going, const char* finished, const AnyTimeline& fork) {
    std::string tick = uikit::detail::concat(fork.tick());
    if (!fork.at_end()) return {going, {std::move(tick)}};
    std::string last_event;
    const Snapshot events = fork.events();
    events.root().each([&](const Part& event) {
        if (event.index + 1 == events.root().size()) last_event = ", " + event.value.to_string(60);
    });
    return {finished, {std::move(tick), std::move(last_event)}};
}

}  // namespace

void WhatIfPanel::draw() {
    if (ImGui::Button(desk_.say.label("Fork here").c_str())) fork();
    if (!origin_) {
        draw_problem(problem_);
        return draw_hint(
            desk_.say("Fork at this tick, change fields or commands, and run both futures. "
                      "The timeline itself does not change."));
    }
    next_text(desk_.say("from tick {0}", {Digits(origin_->tick())}));
    input_tick(desk_, "to", until_, origin_->tick() + 1, max_tick);
    if (changed_) {
        if (next_button(desk_.say.label("Edit"))) changed_.reset();
    } else if (next_button(desk_.say.label("Run"))) {
        run();
    }
    draw_problem(problem_);
    changed_ ? draw_outcome() : draw_editors();
}

void WhatIfPanel::fork() {
    AnyTimeline& timeline = desk_.timeline;
    timeline.pause();
    auto forked = timeline.fork(timeline.state());
    problem_ = forked ? "" : forked.error().message();
    if (!forked) return;
    origin_ = std::move(*forked);
    changed_.reset();
    state_ = timeline.state();
    commands_.clear();
    state_editor_.path = desk_.field;
    state_editor_.text = editable_text(state_.find(desk_.field));

    const Replay& replay = timeline.replay();
    until_ = std::max(replay.last_tick(), timeline.tick() + Tick{10} * replay.ticks_per_second());
    commands_tick_ = timeline.tick() + 1;
    for (Tick tick = replay.last_tick(); tick > timeline.tick(); --tick) {
        if (replay.commands(tick).size() > 0) commands_tick_ = tick;
    }
}

void WhatIfPanel::draw_editors() {
    if (ImGui::RadioButton(desk_.say.label("Fields").c_str(), !editing_commands_))
        editing_commands_ = false;
    ImGui::SameLine();
    if (ImGui::RadioButton(desk_.say.label("Commands").c_str(), editing_commands_))
        editing_commands_ = true;
    ImGui::PushID(editing_commands_ ? "commands" : "fields");
    if (editing_commands_) {
        draw_commands();
    } else {
        const bool exists = static_cast<bool>(state_.find(desk_.selection));
        edit(state_editor_, state_, origin_->state(),
             exists ? std::string_view(desk_.selection) : "");
    }
    ImGui::PopID();
}

void WhatIfPanel::draw_commands() {
    input_tick(desk_, "of tick", commands_tick_, origin_->tick() + 1, max_tick);
    const Snapshot original = origin_->commands(commands_tick_);
    const auto earlier = commands_.find(commands_tick_);
    Snapshot edited = earlier != commands_.end() ? earlier->second : original;
    const std::size_t count = edited.root().size();
    bool changed =
        next_button(desk_.say.label("Add")) && apply(edited, "", std::to_string(count + 1));
    if (count > 0 && next_button(desk_.say.label("Drop last")))
        changed = apply(edited, "", std::to_string(count - 1));
    if (edit(commands_editor_, edited, original, "") || changed) commands_[commands_tick_] = edited;
}

bool WhatIfPanel::edit(Editor& editor, Snapshot& edited, const Snapshot& original,
                       std::string_view under) {
    if (editor.tree.draw(edited.find(under), original.find(under), under, editor.path,
                         ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing())) {
        editor.text = editable_text(edited.find(editor.path));
    }
    const Value chosen = edited.find(editor.path);
    ImGui::AlignTextToFramePadding();
    if (!chosen || (editor.path.empty() && chosen.kind() >= Kind::list)) {
        draw_hint(desk_.say("Click a field to change it."));
        return false;
    }
    uikit::imgui::text(editor.path);
    ImGui::SameLine();
    leave_room_for(desk_.say.label("Set"));
    uikit::imgui::search_box("value", editor.text, desk_.say("New value"));
    return next_button(desk_.say.label("Set")) && apply(edited, editor.path, editor.text);
}

bool WhatIfPanel::apply(Snapshot& edited, std::string_view path, std::string_view text) {
    auto result = edited.with(path, text);
    problem_ = result ? "" : result.error().message();
    if (result) edited = *std::move(result);
    return problem_.empty();
}

void WhatIfPanel::run() {
    auto unchanged = origin_->fork(origin_->state());
    auto changed = origin_->fork(state_);
    problem_ = !changed ? changed.error().message() : !unchanged ? unchanged.error().message() : "";
    if (!problem_.empty()) return;
    for (const auto& [tick, list] : commands_) {
        if (const auto set = changed->set_commands(tick, list); !set)
            problem_ = set.error().message();
    }
    unchanged_ = std::move(*unchanged);
    changed_ = std::move(*changed);
    summary_.clear();
}

void WhatIfPanel::continue_run() {
    const auto is_done = [&](const AnyTimeline& fork) {
        return fork.tick() == until_ || (fork.tick() < until_ && fork.at_end());
    };
    if (!is_done(*unchanged_) || !is_done(*changed_)) {
        summary_.clear();
        const Tick work = desk_.take_work();
        for (AnyTimeline* fork : {&*unchanged_, &*changed_}) {
            fork->seek(std::min(fork->tick() + work, until_));
        }
    } else if (summary_.empty()) {
        const auto divergence = compare(unchanged_->replay(), changed_->replay()).divergence;
        summary_ = {describe_outcome("As it was: still going at tick {0}",
                                     "As it was: finished at tick {0}{1}", *unchanged_),
                    describe_outcome("What if: still going at tick {0}",
                                     "What if: finished at tick {0}{1}", *changed_),
                    divergence
                        ? Phrase{"They part at tick {0}", {uikit::detail::concat(divergence->tick)}}
                        : Phrase{"The two are the same at every tick"}};
        differences_ = diff(unchanged_->state().root(), changed_->state().root(), 10'000);
    }
}

void WhatIfPanel::draw_outcome() {
    continue_run();
    if (summary_.empty()) {
        const Tick tick = std::max(unchanged_->tick(), changed_->tick());
        return draw_hint(desk_.say("Running: tick {0}", {Digits(tick)}));
    }
    for (const Phrase& line : summary_) uikit::imgui::text_wrapped(desk_.say(line));
    draw_differences(desk_, differences_, {"As it was"}, {"What if"});
}

}  // namespace sim_bridge::detail
