#include <sim_bridge/inspector/detail/breakpoint_panel.hpp>

#include <uikit/imgui/keys.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>

namespace sim_bridge::detail {

BreakpointPanel::BreakpointPanel(Desk& desk)
    : desk_(desk),
      steps_(desk.timeline.subscribe<Stepped>([this](const Stepped& step) { check(step); })) {}

uikit::Result<> BreakpointPanel::add(std::string_view text) {
    auto condition = Condition::parse(text);
    if (!condition) return condition.error();
    if (auto known = condition->check_path(desk_.timeline.state().root()); !known) return known;
    std::erase_if(breakpoints_, [&](const Breakpoint& other) { return other.text == text; });
    breakpoints_.push_back({std::string(text), *std::move(condition)});
    return {};
}

void BreakpointPanel::check(const Stepped& step) {
    if (step.seeking) return;
    const Value now = desk_.timeline.state().root();
    const Value before = desk_.timeline.previous_state().root();
    for (const Breakpoint& breakpoint : breakpoints_) {
        if (!breakpoint.enabled) continue;
        const auto path = breakpoint.condition.starts_to_hold(before, now);
        if (!path) continue;
        desk_.timeline.pause();
        desk_.show(*path);
        desk_.stop_tick = step.tick;
        desk_.stop_reason = {
            "Stopped: {0} went from {1} to {2}",
            {*path, before.find(*path).to_string(40), now.find(*path).to_string(40)}};
        return;
    }
}

void BreakpointPanel::draw() {
    leave_room_for(desk_.say.label("Add"));
    uikit::imgui::search_box("condition", typed_, desk_.say("Condition"));
    const bool entered =
        ImGui::IsItemDeactivated() && uikit::imgui::key_pressed(uikit::imgui::Key::enter);
    if (next_button(desk_.say.label("Add")) || entered) {
        const auto added = add(typed_);
        problem_ = added ? "" : added.error().message();
        if (added) typed_.clear();
    }
    draw_problem(problem_);
    draw_hint(
        desk_.say("Pauses when a condition starts to hold, such as units[*].health < 10, "
                  "phase == ended or score changes."));

    for (std::size_t i = 0; i < breakpoints_.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool removed = ImGui::Button(desk_.say.label("Remove").c_str());
        ImGui::SameLine();
        ImGui::Checkbox(uikit::imgui::Label(breakpoints_[i].text).c_str(),
                        &breakpoints_[i].enabled);
        ImGui::PopID();
        if (removed) breakpoints_.erase(breakpoints_.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

}  // namespace sim_bridge::detail
