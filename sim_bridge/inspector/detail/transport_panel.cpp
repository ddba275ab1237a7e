#include <sim_bridge/inspector/detail/panels.hpp>

#include <algorithm>

namespace sim_bridge::detail {

void TransportPanel::draw() {
    lanes_.gather_marks();  // first of all, since it takes the least of a frame's budget
    draw_buttons();
    context_.sync();
    if (context_.timeline.scrubbing()) context_.busy_frame = ImGui::GetFrameCount();
    draw_mark_choice();
    draw_status();
    draw_problem(context_.history_problem);
    if (context_.other) draw_first_difference();
    if (const auto& divergence = context_.timeline.divergence()) draw_divergence(*divergence);
}

void TransportPanel::draw_buttons() {
    AnyTimeline& timeline = context_.timeline;
    if (ImGui::Button("|<")) context_.pause_at(timeline.replay().first_tick());
    imgui::tooltip(tr_("First tick"));
    if (next_button(tr_("Back"))) {
        context_.pause_at(context_.known_tick(timeline.destination() - 1));
    }
    const uikit::Translation play = tr_("Play");
    const uikit::Translation pause = tr_("Pause");
    const float width = std::max(button_width(play), button_width(pause));
    same_line_if_room(width);
    if (ImGui::Button(imgui::Label(timeline.paused() ? play : pause, "play").c_str(), {width, 0})) {
        timeline.paused() ? timeline.play() : timeline.pause();
    }
    if (next_button(tr_("Step"))) {
        timeline.pause();
        timeline.scrubbing() ? context_.pause_at(timeline.destination() + 1) : timeline.step();
    }
    same_line_if_room(button_width(">|"));
    if (ImGui::Button(">|")) timeline.scrub_to(timeline.replay().last_tick());
    imgui::tooltip(tr_("Latest tick"));

    const auto speed_text = [&](double speed) { return tr_("{0}x", with_digits(speed, 6)); };
    same_line_if_room(ems(5));
    ImGui::SetNextItemWidth(ems(5));
    if (ImGui::BeginCombo("##speed", imgui::Label(speed_text(timeline.speed()).view()).c_str())) {
        for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
            if (ImGui::Selectable(imgui::Label(speed_text(speed), with_digits(speed, 6)).c_str(),
                                  speed == timeline.speed())) {
                timeline.set_speed(speed);
            }
        }
        ImGui::EndCombo();
    }
}

void TransportPanel::draw_mark_choice() {
    const auto kinds = context_.timeline.replay().event_kinds();
    if (kinds.empty()) return;
    if (next_button(tr_("Marks"))) ImGui::OpenPopup("marks");
    if (!ImGui::BeginPopup("marks")) return;
    if (imgui::button(tr_("Previous"))) lanes_.go_to_mark(false);
    ImGui::SameLine();
    if (imgui::button(tr_("Next"))) lanes_.go_to_mark(true);
    ImGui::SameLine();
    std::uint64_t& hidden = context_.hidden_kinds;
    if (imgui::button(hidden == 0 ? tr_("None") : tr_("All"))) {
        hidden = hidden == 0 ? ~std::uint64_t{0} : 0;
    }
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        bool shown = (hidden >> kind & 1U) == 0;
        ImGui::PushStyleColor(ImGuiCol_CheckMark, nth_color(kind));
        if (ImGui::Checkbox(imgui::Label(kinds[kind]).c_str(), &shown)) {
            hidden ^= std::uint64_t{1} << kind;
        }
        ImGui::PopStyleColor();
    }
    ImGui::EndPopup();
}

void TransportPanel::draw_status() const {
    const AnyTimeline& timeline = context_.timeline;
    const Replay& replay = timeline.replay();
    same_line_if_room(ems(12));
    ImGui::AlignTextToFramePadding();
    imgui::text(tr_("Tick {0} / {1}", timeline.tick(), replay.last_tick()));
    next_text(tr_("{0} s", seconds_text(replay, timeline.tick())), quiet_color());
    next_text(replay.cut_short()                     ? tr_("unfinished")
              : !timeline.is_live()                  ? tr_("replay")
              : timeline.tick() < replay.last_tick() ? tr_("rewound")
                                                     : tr_("live"),
              quiet_color());
    // These take the hash's place, since a line of their own would move every tab under the mouse.
    if (context_.stop_tick == timeline.tick()) {
        return next_text(context_.stop_reason.in(tr_), notice_color);
    }
    if (context_.shown_tick() != timeline.tick()) {
        return next_text(
            tr_("The file lacks this state, so that of tick {0} is shown.", context_.shown_tick()),
            notice_color);
    }
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ems(11)) return ImGui::NewLine();
    // In halves, which are short enough to need no allocation.
    ImGui::TextDisabled("%s%s", uikit::detail::hex(timeline.hash() >> 32U, 8).c_str(),
                        uikit::detail::hex(timeline.hash() & UINT32_MAX, 8).c_str());
    imgui::tooltip(tr_("The hash of this tick's state"));
}

void TransportPanel::draw_first_difference() {
    const Comparison& comparison = context_.other->comparison;
    if (!comparison.divergence) {
        return imgui::text(describe_likeness(comparison).in(tr_), good_color);
    }
    const Divergence& divergence = *comparison.divergence;
    if (ImGui::SmallButton(imgui::Label(tr_("First difference")).c_str())) {
        context_.go_to_first_difference();
    }
    next_text(tr_("Tick {0}", divergence.tick), bad_color);
    if (!divergence.system.empty()) {
        next_text(tr_("in the system {0}", uikit::detail::in_quotes(divergence.system)), bad_color);
    }
    if (const Difference* field = leading_field(divergence)) {
        next_text(tr_("{0}: {1} vs {2}", place_of(*field), field->left, field->right));
    }
}

void TransportPanel::draw_divergence(const Divergence& divergence) const {
    draw_problem(tr_("Not deterministic:"));
    for (const Phrase& line : describe_divergence(divergence)) next_text(line.in(tr_), bad_color);
    for (const Difference& field :
         std::span(divergence.fields).first(std::min<std::size_t>(divergence.fields.size(), 3))) {
        draw_problem(tr_("{0}: {1} vs {2}", place_of(field), field.left, field.right));
    }
}

}  // namespace sim_bridge::detail
