#include <sim_bridge/inspector/detail/panels.hpp>
#include <sim_bridge/state/schema.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace sim_bridge::detail {
namespace {

float lane_height() {
    return std::floor(ems(1.25F));
}

/// The narrowest that a mark is drawn. It keeps a lane to a few hundred shapes on any screen.
float mark_width(const TickAxis& axis) {
    return std::max(2.0F, (axis.right - axis.left) / 400);
}

const LaneBar* bar_within(const LaneTrack& track, Tick first, Tick last) {
    const auto bar = std::ranges::lower_bound(track.bars, first, {}, &LaneBar::last);
    return bar != track.bars.end() && bar->first <= last ? &*bar : nullptr;
}

std::string_view text_of(const LaneTrack& track, const LaneBar& bar, const uikit::Translator& tr) {
    return track.sort == LaneTrack::Sort::motion ? tr.translate(bar.text.c_str())
                                                 : bar.text.c_str();
}

ImVec4 color_of(const LaneTrack& track, const LaneBar& bar, const Replay& replay) {
    if (track.sort == LaneTrack::Sort::motion)
        return bar.text == "moving" ? good_color : quiet_color();
    if (track.sort == LaneTrack::Sort::declared) return nth_color(hash_bytes(bar.text) % 1000);
    const auto kinds = replay.event_kinds();
    const auto kind = std::ranges::find(kinds, bar.text);
    return kind == kinds.end() ? notice_color
                               : nth_color(static_cast<std::size_t>(kind - kinds.begin()));
}

}  // namespace

void LanesPanel::draw(bool fills_window) {
    gather_marks();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    TickAxis axis(context_, corner.x + std::min(ems(16), width / 3),
                  corner.x + width - ImGui::GetStyle().ScrollbarSize - 2);
    lanes_.read(context_, context_.selection.entity, axis.first());
    const std::size_t count =
        lanes_.tracks().size() +
        static_cast<std::size_t>(std::popcount(seen_kinds_ & ~context_.hidden_kinds));

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 2});
    draw_ruler(axis);
    ImGui::PopStyleVar();
    if (count == 0) return;
    constexpr std::size_t most_at_once = 12;
    const float height = lane_height() * static_cast<float>(std::min(count, most_at_once));
    if (ImGui::BeginChild("lanes", {0, fills_window ? 0 : height})) draw_lanes(axis, count);
    ImGui::EndChild();
}

void LanesPanel::draw_ruler(TickAxis& axis) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (context_.zoom) {
        if (ImGui::SmallButton(imgui::Label(tr_("Show all ticks")).c_str())) context_.zoom.reset();
        ImGui::SetCursorScreenPos(corner);
    }
    const float bottom = corner.y + ImGui::GetFrameHeight();
    const bool hovered = axis.add_strip(bottom - corner.y, true);
    ImGui::GetWindowDrawList()->AddRectFilled({axis.left, corner.y}, {axis.right, bottom},
                                              ImGui::GetColorU32(ImGuiCol_FrameBg));
    axis.draw_grid(corner.y, bottom);
    axis.draw_numbers(corner.y + ImGui::GetStyle().FramePadding.y);
    axis.draw_playhead(corner.y, bottom);
    if (!hovered || !imgui::begin_tooltip()) return;
    imgui::text(tr_("Tick {0}", axis.tick_at_mouse()));
    imgui::text_disabled(tr_("The wheel zooms, and the right button pans."));
    ImGui::EndTooltip();
}

void LanesPanel::draw_lanes(TickAxis& axis, std::size_t count) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float bottom = corner.y + lane_height() * static_cast<float>(count);
    const bool hovered = axis.add_strip(bottom - corner.y);
    axis.draw_grid(corner.y, bottom);

    Line line{axis, corner};
    const auto draw_next = [&](const auto& draw_lane) {
        const ImVec2 end{axis.right, line.corner.y + lane_height()};
        line.hovered = hovered && ImGui::IsMouseHoveringRect(line.corner, end);
        constexpr int most_vertices = 58'000;  // a lane's worth below the reach of 16-bit indices
        if (ImGui::IsRectVisible(line.corner, end) &&
            ImGui::GetWindowDrawList()->VtxBuffer.Size < most_vertices) {
            draw_lane();
        }
        line.corner.y = end.y;
    };
    const LaneTrack* above = nullptr;
    for (const LaneTrack& track : lanes_.tracks()) {
        const bool goes_on = above != nullptr && !track.lane.empty() && above->lane == track.lane;
        draw_next([&] {
            label_track(line, track, goes_on);
            draw_bars(line, track);
        });
        above = &track;
    }
    if (!lanes_.tracks().empty()) {
        const float unread = std::max(axis.start_of(lanes_.next()), axis.left);
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        if (lanes_.next() <= axis.last()) {
            canvas.AddRectFilled({unread, corner.y}, {axis.right, line.corner.y},
                                 faded(quiet_color(), 0.1F));
        }
        canvas.AddLine({corner.x, line.corner.y - 1}, {axis.right, line.corner.y - 1},
                       ImGui::GetColorU32(ImGuiCol_Separator));
    }
    const std::size_t kinds = context_.timeline.replay().event_kinds().size();
    for (std::size_t kind = 0; kind < kinds; ++kind) {
        if (((seen_kinds_ & ~context_.hidden_kinds) >> kind & 1U) == 0) continue;
        draw_next([&] { draw_marks(line, kind); });
    }
    axis.draw_playhead(corner.y, bottom);
}

void LanesPanel::draw_label(const Line& line, std::string_view label, ImVec4 color,
                            std::string_view now) {
    const float end = line.axis.left - ems(0.3F);
    const float top = line.corner.y + (lane_height() - ems(1)) / 2;
    const float bottom = line.corner.y + lane_height();
    const float split = std::max(end - text_width(now),
                                 line.corner.x + std::min(text_width(label), ems(6)) + ems(0.5F));
    ImGui::PushClipRect(line.corner, {now.empty() ? end : split - ems(0.4F), bottom}, true);
    paint_text({line.corner.x, top}, color, label);
    ImGui::PopClipRect();
    ImGui::PushClipRect(line.corner, {end, bottom}, true);
    paint_text({split, top}, plain_color(), now);
    ImGui::PopClipRect();
}

void LanesPanel::label_track(const Line& line, const LaneTrack& track, bool continues_lane) {
    const Tick playhead = context_.shown_tick();
    const LaneBar* current = bar_within(track, playhead, playhead);
    const std::string_view now = current != nullptr ? text_of(track, *current, tr_) : "";
    if (track.sort == LaneTrack::Sort::motion) {
        draw_label(line, context_.name_of(context_.selection.entity), notice_color, now);
    } else if (track.sort == LaneTrack::Sort::events) {
        draw_label(line, tr_("events"), quiet_color(), now);
    } else {
        draw_label(line, continues_lane ? "" : std::string_view(track.lane), quiet_color(), now);
    }
}

void LanesPanel::draw_bars(const Line& line, const LaneTrack& track) {
    const TickAxis& axis = line.axis;
    const float top = line.corner.y + 1;
    const float bottom = line.corner.y + lane_height() - 2;
    for (Tick from = axis.first(); const LaneBar* bar = bar_within(track, from, axis.last());) {
        const float start = std::max(axis.start_of(bar->first), axis.left);
        const float end = std::max(std::min(axis.start_of(bar->last + 1), axis.right) - 1,
                                   start + mark_width(axis));
        const std::string_view text = text_of(track, *bar, tr_);
        const LaneBar* next = bar_within(track, bar->last + 1, axis.last());
        const float room_after = (next != nullptr ? axis.start_of(next->first) : axis.right) - end;
        const float needed = text_width(text) + ems(0.5F);
        const bool text_follows = end - start < needed && room_after > needed;
        const bool has_text = !text_follows && end - start > ems(2);
        const float text_top = (top + bottom - ems(1)) / 2;
        if (text_follows) paint_text({end + ems(0.25F), text_top}, quiet_color(), text);
        ImGui::GetWindowDrawList()->AddRectFilled(
            {start, top}, {end, bottom},
            faded(color_of(track, *bar, context_.timeline.replay()), has_text ? 0.45F : 0.7F));
        if (has_text) {
            ImGui::PushClipRect({start, top}, {end - 1, bottom + 1}, true);
            paint_text({start + ems(0.25F), text_top}, plain_color(), text);
            ImGui::PopClipRect();
        }
        from = std::max(bar->last + 1, axis.tick_at(end));
    }
    if (line.hovered) explain_bar(axis, track);
}

void LanesPanel::explain_bar(const TickAxis& axis, const LaneTrack& track) {
    const float x = ImGui::GetIO().MousePos.x;
    const LaneBar* bar = bar_within(track, axis.tick_at(x), axis.tick_at(x));
    if (bar == nullptr) bar = bar_within(track, axis.tick_at(x - 3), axis.tick_at(x + 3));
    if (bar == nullptr) return;
    if (bar->cause && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        context_.select(bar->cause);
    if (!imgui::begin_tooltip()) return;
    ImGui::PushTextWrapPos(ems(32));
    if (track.sort == LaneTrack::Sort::events) {
        imgui::text(tr_("Tick {0}", bar->first));
    } else {
        imgui::text(text_of(track, *bar, tr_));
        imgui::text(tr_("Ticks {0} to {1}: {2} s", bar->first, bar->last,
                        seconds_text(context_.timeline.replay(), bar->last - bar->first + 1)));
    }
    if (!bar->detail.empty()) imgui::text_disabled(bar->detail);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void LanesPanel::draw_marks(const Line& line, std::size_t kind) {
    const TickAxis& axis = line.axis;
    draw_label(line, context_.timeline.replay().event_kinds()[kind], nth_color(kind), "");
    const std::vector<Tick>& ticks = marked_ticks_[kind];
    const ImU32 color = faded(nth_color(kind), 0.8F);
    auto mark = std::ranges::lower_bound(ticks, axis.first());
    while (mark != ticks.end() && *mark <= axis.last()) {
        const float start = std::max(axis.x_of(*mark) - mark_width(axis) / 2, axis.left);
        const float end = start + mark_width(axis);
        ImGui::GetWindowDrawList()->AddRectFilled({start, line.corner.y + 3},
                                                  {end, line.corner.y + lane_height() - 3}, color);
        mark = std::lower_bound(mark + 1, ticks.end(), axis.tick_at(end + mark_width(axis) / 2));
    }
    if (line.hovered) show_tooltip(tr_("Tick {0}", axis.tick_at_mouse()));
}

void LanesPanel::gather_marks() {
    const Replay& replay = context_.timeline.replay();
    if (keep_if_new(revision_, context_.revision())) {
        marked_ticks_ = {};
        seen_kinds_ = 0;
        ungathered_ = 0;
    }
    context_.sweep(ungathered_, [&](Tick tick) {
        const std::size_t kinds = replay.event_kinds().size();
        for (std::uint64_t marks = replay.event_marks(tick); marks != 0; marks &= marks - 1) {
            const auto kind = static_cast<std::size_t>(std::countr_zero(marks));
            if (kind >= kinds) break;
            marked_ticks_[kind].push_back(tick);
            seen_kinds_ |= std::uint64_t{1} << kind;
        }
        return true;
    });
}

void LanesPanel::go_to_mark(bool forwards) {
    const Tick playhead = context_.timeline.destination();
    std::optional<Tick> nearest;
    for (std::size_t kind = 0; kind < marked_ticks_.size(); ++kind) {
        if ((context_.hidden_kinds >> kind & 1U) != 0) continue;
        const std::vector<Tick>& ticks = marked_ticks_[kind];
        const auto later = std::ranges::lower_bound(ticks, forwards ? playhead + 1 : playhead);
        if (later == (forwards ? ticks.end() : ticks.begin())) continue;
        const Tick tick = forwards ? *later : *(later - 1);
        if (!nearest || std::abs(tick - playhead) < std::abs(*nearest - playhead)) nearest = tick;
    }
    if (nearest) context_.pause_at(*nearest);
}

}  // namespace sim_bridge::detail
