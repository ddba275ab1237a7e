#include <sim_bridge/inspector/detail/panels.hpp>
#include <sim_bridge/timeline/compare.hpp>

#include <algorithm>

namespace sim_bridge::detail {

void FieldsPanel::draw() {
    const AnyTimeline& timeline = context_.timeline;
    ImGui::AlignTextToFramePadding();
    imgui::text(context_.selection.empty() ? tr_("Whole state").view()
                                           : std::string_view(context_.selection));
    if (!context_.selection.empty() && next_button(tr_("All"))) context_.selection.clear();
    const Value value = timeline.state().find(context_.selection);
    if (!value) return draw_hint(tr_("It does not exist at this tick."));
    if (next_button(tr_("Copy JSON"))) ImGui::SetClipboardText(value.to_json().c_str());

    tree_.draw(value, timeline.previous_state().find(context_.selection), context_.selection,
               context_.field, ImGui::GetContentRegionAvail().y - footer_height_);
    const float top = ImGui::GetCursorPosY();
    if (!context_.field.empty()) draw_chosen_field();
    footer_height_ = ImGui::GetCursorPosY() - top;
}

void FieldsPanel::draw_chosen_field() {
    imgui::text_wrapped(context_.field);
    if (imgui::button(tr_("Last change"))) {
        search_ = {context_.field, context_.timeline.revision(), context_.timeline.tick()};
    }
    if (next_button(tr_("Break")) && breakpoints_.add(context_.field + " changes")) {
        context_.tab_to_open = Tab::breakpoints;
    }
    imgui::tooltip(tr_("Pause when it changes"));
    if (context_.timeline.state().find(context_.field).number() && next_button(tr_("Plot"))) {
        plots_.add(context_.field);
    }
    if (search_ &&
        (search_->path != context_.field || search_->revision != context_.timeline.revision())) {
        search_.reset();
    }
    if (search_) draw_search();
}

void FieldsPanel::draw_search() {
    if (!search_->answer) continue_search();
    if (!search_->answer) {
        return draw_hint(tr_("Looking before tick {0}", search_->before));
    }
    if (search_->found) {
        if (ImGui::SmallButton(imgui::Label(tr_("Go")).c_str())) context_.pause_at(*search_->found);
        ImGui::SameLine();
    }
    imgui::text_wrapped(search_->answer->in(tr_));
}

void FieldsPanel::continue_search() {
    const AnyTimeline& timeline = context_.timeline;
    // Going back to a keyframe wastes no steps.
    const Tick wanted =
        std::max(search_->before - context_.take_tick_budget(), timeline.replay().first_tick());
    const Tick from = timeline.replay().keyframe_tick_before(wanted);
    const auto change =
        last_change(timeline, search_->path, from, std::exchange(search_->before, from));
    if (!change) {
        search_->answer = phrase("{0}", change.error().message());
    } else if (*change) {
        const auto text_at = [&](Tick tick) {
            const auto state = timeline.state_at(tick);
            return state ? state->find(search_->path).to_string(40) : state.error().message();
        };
        const Tick tick = **change;
        search_->found = tick;
        search_->answer =
            phrase("Tick {0}: from {1} to {2}", tick, text_at(tick - 1), text_at(tick));
    } else if (from == timeline.replay().first_tick()) {
        search_->answer = phrase("Unchanged since tick {0}", from);
    }
}

}  // namespace sim_bridge::detail
