#include <sim_bridge/inspector/detail/panels.hpp>
#include <sim_bridge/timeline/compare.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

/// A string is not cut short, or setting it would store the cut.
std::string editable_text(const Value& value) {
    return value && value.kind() == Kind::text ? value.to_string(std::string::npos)
                                               : value.to_string();
}

Phrase describe_outcome(const AnyTimeline& fork) {
    if (!fork.at_end()) return phrase("still going at tick {0}", fork.tick());
    Phrase outcome = phrase("finished at tick {0}", fork.tick());
    const Snapshot events = fork.events();
    events.root().each([&](const Part& event) {
        if (event.index + 1 < events.root().size()) return;
        outcome = phrase("finished at tick {0}, {1}", fork.tick(), event.value.to_string(60));
    });
    return outcome;
}

}  // namespace

void WhatIfPanel::draw() {
    if (imgui::button(tr_("Fork here"))) fork();
    if (!origin_) {
        draw_problem(problem_);
        return draw_hint(
            tr_("Fork at this tick, change fields or commands, and run both futures. "
                "The timeline itself does not change."));
    }
    next_text(tr_("from tick {0}", origin_->tick()));
    input_tick(tr_("to"), until_, origin_->tick() + 1, max_tick);
    if (changed_) {
        if (next_button(tr_("Edit"))) changed_.reset();
    } else if (next_button(tr_("Run"))) {
        run();
    }
    draw_problem(problem_);
    changed_ ? draw_outcome() : draw_editors();
}

void WhatIfPanel::fork() {
    AnyTimeline& timeline = context_.timeline;
    timeline.pause();
    auto forked = timeline.fork(timeline.state());
    problem_ = forked ? "" : forked.error().message();
    if (!forked) return;
    origin_.emplace(std::move(*forked));
    changed_.reset();
    state_ = timeline.state();
    commands_.clear();
    state_editor_.path = context_.field;
    state_editor_.text = editable_text(state_.find(context_.field));

    const Replay& replay = timeline.replay();
    until_ = std::max(replay.last_tick(), timeline.tick() + Tick{10} * replay.ticks_per_second());
    commands_tick_ = timeline.tick() + 1;
    for (Tick tick = replay.last_tick(); tick > timeline.tick(); --tick) {
        if (replay.commands(tick).size() > 0) commands_tick_ = tick;
    }
}

void WhatIfPanel::draw_editors() {
    if (ImGui::RadioButton(imgui::Label(tr_("Fields")).c_str(), !editing_commands_))
        editing_commands_ = false;
    ImGui::SameLine();
    if (ImGui::RadioButton(imgui::Label(tr_("Commands")).c_str(), editing_commands_))
        editing_commands_ = true;
    ImGui::PushID(editing_commands_ ? "commands" : "fields");
    if (editing_commands_) {
        draw_commands();
    } else {
        const bool exists = static_cast<bool>(state_.find(context_.selection));
        edit(state_editor_, state_, origin_->state(),
             exists ? std::string_view(context_.selection) : "");
    }
    ImGui::PopID();
}

void WhatIfPanel::draw_commands() {
    input_tick(tr_("of tick"), commands_tick_, origin_->tick() + 1, max_tick);
    const Snapshot original = origin_->commands(commands_tick_);
    const auto earlier = commands_.find(commands_tick_);
    Snapshot edited = earlier != commands_.end() ? earlier->second : original;
    const std::size_t count = edited.root().size();
    bool changed = next_button(tr_("Add")) && apply(edited, "", std::to_string(count + 1));
    if (count > 0 && next_button(tr_("Drop last")))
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
        draw_hint(tr_("Click a field to change it."));
        return false;
    }
    imgui::text(editor.path);
    ImGui::SameLine();
    leave_room_for(tr_("Set"));
    imgui::search_box("value", editor.text, tr_("New value"));
    return next_button(tr_("Set")) && apply(edited, editor.path, editor.text);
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
    unchanged_.emplace(std::move(*unchanged));
    changed_.emplace(std::move(*changed));
    outcome_.reset();
}

void WhatIfPanel::continue_run() {
    const auto is_done = [&](const AnyTimeline& fork) {
        return fork.tick() == until_ || (fork.tick() < until_ && fork.at_end());
    };
    if (!is_done(*unchanged_) || !is_done(*changed_)) {
        outcome_.reset();
        const Tick work = context_.take_tick_budget();
        for (AnyTimeline* fork : {&*unchanged_, &*changed_}) {
            fork->seek(std::min(fork->tick() + work, until_));
        }
    } else if (!outcome_) {
        const auto divergence = compare(unchanged_->replay(), changed_->replay()).divergence;
        outcome_ = {describe_outcome(*unchanged_), describe_outcome(*changed_),
                    divergence ? phrase("They part at tick {0}", divergence->tick)
                               : phrase("The two are the same at every tick")};
        differences_ = diff(unchanged_->state().root(), changed_->state().root(), 10'000);
    }
}

void WhatIfPanel::draw_outcome() {
    continue_run();
    if (!outcome_) {
        const Tick tick = std::max(unchanged_->tick(), changed_->tick());
        return draw_hint(tr_("Running: tick {0}", tick));
    }
    imgui::text_wrapped(tr_("As it was: {0}", outcome_->unchanged.in(tr_)));
    imgui::text_wrapped(tr_("What if: {0}", outcome_->changed.in(tr_)));
    imgui::text_wrapped(outcome_->parting.in(tr_));
    draw_differences(context_, differences_, tr_("As it was"), tr_("What if"));
}

}  // namespace sim_bridge::detail
