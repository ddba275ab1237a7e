#include <sim_bridge/inspector/detail/timeline_panel.hpp>

#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>

namespace sim_bridge::detail {
namespace {

ImVec4 kind_color(std::size_t kind) {
    // Steps of the golden ratio keep neighbouring hues far apart.
    return ImColor::HSV(std::fmod(0.02F + 0.618F * static_cast<float>(kind), 1.0F), 0.6F, 0.95F);
}

std::uint64_t kind_bit(std::size_t kind) {
    return std::uint64_t{1} << kind;
}

std::array<char, 16> speed_text(double speed) {
    std::array<char, 16> text{};
    std::snprintf(text.data(), text.size(), "%gx", speed);
    return text;
}

}  // namespace

void TimelinePanel::draw() {
    gather_marks();
    draw_transport();
    draw_mark_choice();
    draw_status();
    draw_scrubber();
    if (const auto& divergence = desk_.timeline.divergence()) {
        draw_problem(desk_.say("Not deterministic: {0}", {divergence->message(3)}));
    }
}

void TimelinePanel::draw_transport() {
    AnyTimeline& timeline = desk_.timeline;
    if (ImGui::Button("|<")) desk_.pause_at(timeline.replay().first_tick());
    uikit::imgui::tooltip(desk_.say("First tick"));
    if (next_button(desk_.say.label("Back"))) desk_.pause_at(timeline.tick() - 1);
    const uikit::imgui::Label play(desk_.say("Play"), "play");
    const uikit::imgui::Label pause(desk_.say("Pause"), "play");
    const float width = std::max(button_width(play), button_width(pause));
    same_line_if_fits(width);
    if (ImGui::Button((timeline.paused() ? play : pause).c_str(), {width, 0})) {
        timeline.paused() ? timeline.play() : timeline.pause();
    }
    if (next_button(desk_.say.label("Step"))) {
        timeline.pause();
        timeline.step();
    }
    if (next_button(uikit::imgui::Label(">|"))) timeline.seek(timeline.replay().last_tick());
    uikit::imgui::tooltip(desk_.say("Latest tick"));

    same_line_if_fits(ems(5));
    ImGui::SetNextItemWidth(ems(5));
    if (ImGui::BeginCombo("##speed", speed_text(timeline.speed()).data())) {
        for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
            if (ImGui::Selectable(speed_text(speed).data(), speed == timeline.speed())) {
                timeline.set_speed(speed);
            }
        }
        ImGui::EndCombo();
    }
}

void TimelinePanel::draw_mark_choice() {
    const auto kinds = desk_.timeline.replay().event_kinds();
    if (kinds.empty()) return;
    if (next_button(desk_.say.label("Marks"))) ImGui::OpenPopup("marks");
    if (!ImGui::BeginPopup("marks")) return;
    if (ImGui::Button(desk_.say.label("Previous").c_str())) go_to_mark(-1);
    ImGui::SameLine();
    if (ImGui::Button(desk_.say.label("Next").c_str())) go_to_mark(1);
    ImGui::SameLine();
    if (ImGui::Button(desk_.say.label(hidden_kinds_ == 0 ? "None" : "All").c_str())) {
        hidden_kinds_ = hidden_kinds_ == 0 ? ~std::uint64_t{0} : 0;
    }
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        bool shown = (hidden_kinds_ & kind_bit(kind)) == 0;
        ImGui::PushStyleColor(ImGuiCol_CheckMark, kind_color(kind));
        if (ImGui::Checkbox(uikit::imgui::Label(kinds[kind]).c_str(), &shown)) {
            hidden_kinds_ ^= kind_bit(kind);
        }
        ImGui::PopStyleColor();
    }
    ImGui::EndPopup();
}

void TimelinePanel::draw_status() const {
    const AnyTimeline& timeline = desk_.timeline;
    const Tick last = timeline.replay().last_tick();
    same_line_if_fits(ems(12));
    ImGui::AlignTextToFramePadding();
    uikit::imgui::text(desk_.say("Tick {0} / {1}", {Digits(timeline.tick()), Digits(last)}));
    const char* mode = timeline.tick() < last ? "rewound" : "live";
    next_text(desk_.say(timeline.is_live() ? mode : "replay"), ImGuiCol_TextDisabled);
    if (desk_.stop_tick == timeline.tick()) {
        // In the hash's place, since a line of its own would move every tab under the mouse.
        const auto reason = desk_.say(desk_.stop_reason);
        const std::string_view text = reason;
        same_line_if_fits(ImGui::CalcTextSize(text.data(), text.data() + text.size()).x);
        return uikit::imgui::text(text, changed_color);
    }
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ems(11)) return ImGui::NewLine();
    ImGui::TextDisabled("%016llx", static_cast<unsigned long long>(timeline.hash()));
    uikit::imgui::tooltip(desk_.say("The hash of this tick's state"));
}

void TimelinePanel::draw_scrubber() {
    const Replay& replay = desk_.timeline.replay();
    const TickAxis axis(desk_, ems(2));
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

    if (!axis.hovered || !uikit::imgui::begin_tooltip()) return;
    const Tick tick = axis.tick_at_mouse();
    uikit::imgui::text(desk_.say("Tick {0}", {Digits(tick)}));
    for (std::size_t kind = 0; kind < replay.event_kinds().size(); ++kind) {
        if ((replay.event_marks(tick) & kind_bit(kind)) != 0) {
            uikit::imgui::text(replay.event_kinds()[kind], kind_color(kind));
        }
    }
    ImGui::EndTooltip();
}

void TimelinePanel::gather_marks() {
    const Replay& replay = desk_.timeline.replay();
    if (std::exchange(revision_, desk_.timeline.revision()) != desk_.timeline.revision()) {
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
    const Replay& replay = desk_.timeline.replay();
    for (Tick tick = desk_.timeline.tick() + direction;
         tick >= replay.first_tick() && tick <= replay.last_tick(); tick += direction) {
        if ((replay.event_marks(tick) & ~hidden_kinds_) != 0) return desk_.pause_at(tick);
    }
}

}  // namespace sim_bridge::detail
