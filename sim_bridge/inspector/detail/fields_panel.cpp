#include <sim_bridge/inspector/detail/fields_panel.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <uikit/core/message.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>

namespace sim_bridge::detail {

void FieldsPanel::draw() {
    const AnyTimeline& timeline = desk_.timeline;
    ImGui::AlignTextToFramePadding();
    uikit::imgui::text(desk_.selection.empty() ? desk_.say("Whole state")
                                               : std::string_view(desk_.selection));
    if (!desk_.selection.empty() && next_button(desk_.say.label("All"))) desk_.selection.clear();
    const Value value = timeline.state().find(desk_.selection);
    if (!value) return draw_hint(desk_.say("It does not exist at this tick."));
    if (next_button(desk_.say.label("Copy JSON"))) ImGui::SetClipboardText(value.to_json().c_str());

    tree_.draw(value, timeline.previous_state().find(desk_.selection), desk_.selection, desk_.field,
               ImGui::GetContentRegionAvail().y - footer_height_);
    const float top = ImGui::GetCursorPosY();
    if (!desk_.field.empty()) draw_chosen_field();
    footer_height_ = ImGui::GetCursorPosY() - top;
}

void FieldsPanel::draw_chosen_field() {
    uikit::imgui::text_wrapped(desk_.field);
    if (ImGui::Button(desk_.say.label("Last change").c_str())) {
        search_ = {desk_.field, desk_.timeline.revision(), desk_.timeline.tick()};
    }
    if (next_button(desk_.say.label("Break")) && breakpoints_.add(desk_.field + " changes")) {
        desk_.wanted = Tool::breakpoints;
    }
    uikit::imgui::tooltip(desk_.say("Pause when it changes"));
    if (desk_.timeline.state().find(desk_.field).number() && next_button(desk_.say.label("Plot"))) {
        plots_.add(desk_.field);
    }
    if (search_ &&
        (search_->path != desk_.field || search_->revision != desk_.timeline.revision())) {
        search_.reset();
    }
    if (search_) draw_search();
}

void FieldsPanel::draw_search() {
    if (search_->answer.empty()) continue_search();
    if (search_->answer.empty()) {
        return draw_hint(desk_.say("Looking before tick {0}", {Digits(search_->before)}));
    }
    if (search_->found) {
        if (ImGui::SmallButton(desk_.say.label("Go").c_str())) desk_.pause_at(*search_->found);
        ImGui::SameLine();
    }
    uikit::imgui::text_wrapped(desk_.say(search_->answer));
}

void FieldsPanel::continue_search() {
    using uikit::detail::concat;
    const AnyTimeline& timeline = desk_.timeline;
    // Going back to a keyframe wastes no steps.
    const Tick wanted =
        std::max(search_->before - desk_.take_work(), timeline.replay().first_tick());
    const Tick from = timeline.replay().keyframe_tick_before(wanted);
    const auto change =
        last_change(timeline, search_->path, from, std::exchange(search_->before, from));
    if (!change) {
        search_->answer = Phrase::verbatim(change.error().message());
    } else if (*change) {
        const auto text_at = [&](Tick tick) {
            const auto state = timeline.state_at(tick);
            return state ? state->find(search_->path).to_string(40) : state.error().message();
        };
        const Tick tick = **change;
        const std::string before = text_at(tick - 1);
        search_->found = tick;
        search_->answer = {"Tick {0}: from {1} to {2}", {concat(tick), before, text_at(tick)}};
    } else if (from == timeline.replay().first_tick()) {
        search_->answer = {"Unchanged since tick {0}", {concat(from)}};
    }
}

}  // namespace sim_bridge::detail
