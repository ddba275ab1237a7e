#include <sim_bridge/inspector/detail/panels.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace sim_bridge::detail {
namespace {

ImVec4 kind_color(std::size_t kind) {
    // Steps of the golden ratio keep neighbouring hues far apart.
    return ImColor::HSV(std::fmod(0.02F + 0.618F * static_cast<float>(kind), 1.0F), 0.6F, 0.95F);
}

std::uint64_t kind_bit(std::size_t kind) {
    return std::uint64_t{1} << kind;
}

}  // namespace

void TimelinePanel::draw() {
    gather_marks();
    draw_transport();
    draw_mark_choice();
    draw_status();
    draw_scrubber();
    if (const auto& divergence = context_.timeline.divergence()) draw_divergence(*divergence);
}

void TimelinePanel::draw_divergence(const Divergence& divergence) const {
    draw_problem(tr_("Not deterministic:"));
    for (const Phrase& line : describe_divergence(divergence)) next_text(line.in(tr_), bad_color);
    for (const Difference& field :
         std::span(divergence.fields).first(std::min<std::size_t>(divergence.fields.size(), 3))) {
        draw_problem(tr_("{0}: {1} vs {2}", field.path, field.left, field.right));
    }
}

void TimelinePanel::draw_transport() {
    AnyTimeline& timeline = context_.timeline;
    if (ImGui::Button("|<")) context_.pause_at(timeline.replay().first_tick());
    imgui::tooltip(tr_("First tick"));
    if (next_button(tr_("Back"))) context_.pause_at(timeline.tick() - 1);
    const uikit::Translation play = tr_("Play");
    const uikit::Translation pause = tr_("Pause");
    const float width = std::max(button_width(play), button_width(pause));
    same_line_if_room(width);
    if (ImGui::Button(imgui::Label(timeline.paused() ? play : pause, "play").c_str(), {width, 0})) {
        timeline.paused() ? timeline.play() : timeline.pause();
    }
    if (next_button(tr_("Step"))) {
        timeline.pause();
        timeline.step();
    }
    same_line_if_room(button_width(">|"));
    if (ImGui::Button(">|")) timeline.seek(timeline.replay().last_tick());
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

void TimelinePanel::draw_mark_choice() {
    const auto kinds = context_.timeline.replay().event_kinds();
    if (kinds.empty()) return;
    if (next_button(tr_("Marks"))) ImGui::OpenPopup("marks");
    if (!ImGui::BeginPopup("marks")) return;
    if (imgui::button(tr_("Previous"))) go_to_mark(-1);
    ImGui::SameLine();
    if (imgui::button(tr_("Next"))) go_to_mark(1);
    ImGui::SameLine();
    if (imgui::button(hidden_kinds_ == 0 ? tr_("None") : tr_("All"))) {
        hidden_kinds_ = hidden_kinds_ == 0 ? ~std::uint64_t{0} : 0;
    }
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        bool shown = (hidden_kinds_ & kind_bit(kind)) == 0;
        ImGui::PushStyleColor(ImGuiCol_CheckMark, kind_color(kind));
        if (ImGui::Checkbox(imgui::Label(kinds[kind]).c_str(), &shown)) {
            hidden_kinds_ ^= kind_bit(kind);
        }
        ImGui::PopStyleColor();
    }
    ImGui::EndPopup();
}

void TimelinePanel::draw_status() const {
    const AnyTimeline& timeline = context_.timeline;
    const Tick last = timeline.replay().last_tick();
    same_line_if_room(ems(12));
    ImGui::AlignTextToFramePadding();
    imgui::text(tr_("Tick {0} / {1}", timeline.tick(), last));
    next_text(!timeline.is_live()      ? tr_("replay")
              : timeline.tick() < last ? tr_("rewound")
                                       : tr_("live"),
              quiet_color());
    if (context_.stop_tick == timeline.tick()) {
        // In the hash's place, since a line of its own would move every tab under the mouse.
        return next_text(context_.stop_reason.in(tr_), notice_color);
    }
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ems(11)) return ImGui::NewLine();
    // In halves, which are short enough to need no allocation.
    ImGui::TextDisabled("%s%s", uikit::detail::hex(timeline.hash() >> 32U, 8).c_str(),
                        uikit::detail::hex(timeline.hash() & UINT32_MAX, 8).c_str());
    imgui::tooltip(tr_("The hash of this tick's state"));
}

void TimelinePanel::draw_scrubber() {
    const Replay& replay = context_.timeline.replay();
    const TickAxis axis(context_, ems(2));
    const std::uint64_t shown = seen_kinds_ & ~hidden_kinds_;
    const float lane =
        (axis.max.y - axis.min.y - 4) / static_cast<float>(std::max(std::popcount(shown), 3));
    float top = axis.min.y + 2;
    for (std::size_t kind = 0; kind < replay.event_kinds().size(); ++kind) {
        if ((shown & kind_bit(kind)) == 0) continue;
        const ImU32 color = ImGui::GetColorU32(kind_color(kind));
        for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
            if ((buckets_[bucket] & kind_bit(kind)) == 0) continue;
            const float x =
                axis.x_of(replay.first_tick() + static_cast<Tick>(bucket) * bucket_ticks_);
            ImGui::GetWindowDrawList()->AddRectFilled({x - 1, top}, {x + 1, top + lane * 0.8F},
                                                      color);
        }
        top += lane;
    }
    axis.draw_playhead();

    if (!axis.hovered || !imgui::begin_tooltip()) return;
    const Tick tick = axis.tick_at_mouse();
    imgui::text(tr_("Tick {0}", tick));
    for (std::size_t kind = 0; kind < replay.event_kinds().size(); ++kind) {
        if ((replay.event_marks(tick) & kind_bit(kind)) != 0) {
            imgui::text(replay.event_kinds()[kind], kind_color(kind));
        }
    }
    ImGui::EndTooltip();
}

void TimelinePanel::gather_marks() {
    const Replay& replay = context_.timeline.replay();
    if (std::exchange(revision_, context_.timeline.revision()) != context_.timeline.revision()) {
        buckets_ = {};
        bucket_ticks_ = 1;
        gathered_ = 0;
    }
    for (; replay.first_tick() + gathered_ <= replay.last_tick(); ++gathered_) {
        if (gathered_ == bucket_ticks_ * std::ssize(buckets_)) {
            for (std::size_t i = 0; i < buckets_.size(); ++i) {
                buckets_[i] = 2 * i < buckets_.size() ? buckets_[2 * i] | buckets_[2 * i + 1] : 0;
            }
            bucket_ticks_ *= 2;
        }
        const std::uint64_t marks = replay.event_marks(replay.first_tick() + gathered_);
        buckets_[static_cast<std::size_t>(gathered_ / bucket_ticks_)] |= marks;
        seen_kinds_ |= marks;
    }
}

void TimelinePanel::go_to_mark(Tick direction) {
    const Replay& replay = context_.timeline.replay();
    for (Tick tick = context_.timeline.tick() + direction;
         tick >= replay.first_tick() && tick <= replay.last_tick(); tick += direction) {
        if ((replay.event_marks(tick) & ~hidden_kinds_) != 0) return context_.pause_at(tick);
    }
}

}  // namespace sim_bridge::detail
