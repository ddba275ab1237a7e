#include <sim_bridge/inspector/detail/panels.hpp>
#include <uikit/imgui/keys.hpp>

namespace sim_bridge::detail {

BreakpointPanel::BreakpointPanel(PanelContext& context)
    : Panel(context),
      steps_(context.timeline.subscribe<Stepped>([this](const Stepped& step) { check(step); })) {}

uikit::Result<> BreakpointPanel::add(std::string_view text) {
    auto condition = Condition::parse(text);
    if (!condition) return condition.error();
    if (auto known = condition->check_path(context_.timeline.state().root()); !known) return known;
    std::erase_if(breakpoints_, [&](const Breakpoint& other) { return other.text == text; });
    breakpoints_.push_back({std::string(text), *std::move(condition)});
    return {};
}

void BreakpointPanel::check(const Stepped& step) {
    if (step.seeking) return;
    const Value now = context_.timeline.state().root();
    const Value before = context_.timeline.previous_state().root();
    for (const Breakpoint& breakpoint : breakpoints_) {
        if (!breakpoint.enabled) continue;
        const auto path = breakpoint.condition.starts_to_hold(before, now);
        if (!path) continue;
        context_.timeline.pause();
        context_.choose_field(*path);
        context_.stop_tick = step.tick;
        context_.stop_reason =
            phrase("Stopped: {0} went from {1} to {2}", *path, before.find(*path).to_string(40),
                   now.find(*path).to_string(40));
        return;
    }
}

void BreakpointPanel::draw() {
    leave_room_for(tr_("Add"));
    imgui::search_box("condition", typed_, tr_("Condition"));
    const bool entered = ImGui::IsItemDeactivated() && imgui::key_pressed(imgui::Key::enter);
    if (next_button(tr_("Add")) || entered) {
        const auto added = add(typed_);
        problem_ = added ? "" : added.error().message();
        if (added) typed_.clear();
    }
    draw_problem(problem_);
    draw_hint(
        tr_("Pauses when a condition starts to hold, such as units[*].health < 10, "
            "phase == ended or score changes."));

    for (std::size_t i = 0; i < breakpoints_.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool removed = imgui::button(tr_("Remove"));
        ImGui::SameLine();
        ImGui::Checkbox(imgui::Label(breakpoints_[i].text).c_str(), &breakpoints_[i].enabled);
        ImGui::PopID();
        if (removed) breakpoints_.erase(breakpoints_.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

}  // namespace sim_bridge::detail
