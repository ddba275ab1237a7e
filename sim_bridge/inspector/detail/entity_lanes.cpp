#include <sim_bridge/inspector/detail/entity_lanes.hpp>

#include <sim_bridge/inspector/detail/event_text.hpp>

#include <algorithm>
#include <map>

namespace sim_bridge::detail {
namespace {

constexpr std::size_t max_lane_bars = 100'000;
constexpr std::size_t max_lane_tracks = 64;

}  // namespace

void EntityLanes::read(PanelContext& context, EntityRef entity, Tick first) {
    // Ticks that have left the view are not worth waiting for.
    const bool is_elsewhere = first < first_ || first > next_;
    if (entity != entity_ || revision_ != context.own_revision() || (entity && is_elsewhere)) {
        *this = {};
        entity_ = entity;
        revision_ = context.own_revision();
        first_ = next_ = first;
        namer_ = Namer(context.timeline.replay().names());
    }
    if (!entity) return;
    context.sweep(next_, [&](Tick tick) {
        if (bar_count_ >= max_lane_bars || !context.prepare(tick)) return false;
        read_tick(context, tick);
        return true;
    });
}

void EntityLanes::read_tick(PanelContext& context, Tick tick) {
    read_events(context, look_at_events(context, namer_, tick), tick);
    if (!namer_.state()) return;
    const EntityRow* row = namer_.find(entity_);
    if (row != nullptr) read_motion(*row, tick);
    position_ = row != nullptr ? row->position() : std::nullopt;
    if (row != nullptr) read_declared(context, tick);
    last_read_ = tick;
}

void EntityLanes::read_motion(const EntityRow& row, Tick tick) {
    const auto position = row.position();
    const bool moved =
        position && position_ && (position->x != position_->x || position->y != position_->y);
    const LaneEntry entry{.lane = "",
                          .text = !position ? uikit::translatable("present")
                                  : moved   ? uikit::translatable("moving")
                                            : uikit::translatable("still"),
                          .cause = {}};
    const bool has_track = !tracks_.empty() && tracks_.front().sort == LaneTrack::Sort::motion;
    if (has_track && lengthen(tracks_.front(), entry, tick)) return;
    begin_bar(LaneTrack::Sort::motion, "", {tick, tick, entry.text});
}

std::vector<LaneEntry> EntityLanes::lengthen_declared(Tick tick) {
    std::vector<LaneEntry> entries = namer_.lanes(entity_);
    std::erase_if(entries, [&](const LaneEntry& entry) {
        return std::ranges::any_of(tracks_, [&](LaneTrack& track) {
            return track.sort == LaneTrack::Sort::declared && lengthen(track, entry, tick);
        });
    });
    return entries;
}

void EntityLanes::read_declared(PanelContext& context, Tick tick) {
    // All that goes on is lengthened first, so that nothing new takes its track.
    std::vector<LaneEntry> entries = lengthen_declared(tick);
    std::vector<EntityRef> mentioned;
    for (const LaneEntry& entry : entries) {
        const EntityRow* row = namer_.find(entry.cause ? entry.cause : entity_);
        if (row != nullptr) namer_.add_references(mentioned, row->part.value);
    }
    if (context.recall(context.timeline, namer_, mentioned, tick))
        entries = lengthen_declared(tick);
    for (const LaneEntry& entry : entries) {
        const EntityRow* cause = namer_.find(entry.cause);
        begin_bar(
            LaneTrack::Sort::declared, entry.lane,
            {tick, tick, entry.text,
             cause != nullptr ? EventText::of(namer_, cause->part.value).text : "", entry.cause});
    }
}

void EntityLanes::read_events(PanelContext& context, const Value& events, Tick tick) {
    const Replay& replay = context.timeline.replay();
    constexpr std::size_t longest_detail = 1000;
    LaneBar bar{tick, tick};
    const auto add = [&](std::string_view title, std::string_view text) {
        if (bar.text.empty()) bar.text = title;
        if (bar.detail.size() > longest_detail) return;
        bar.detail += uikit::detail::concat(bar.detail.empty() ? "" : "\n", text);
    };
    for (const Note& note : replay.notes(tick)) {
        if (subject_of(namer_, note) != entity_) continue;
        const std::string text = uikit::detail::printable(note.text);
        add(text, text);
    }
    std::vector<EntityRef> mentioned;
    for (const Value& list : {replay.commands(tick), events}) {
        list.each([&](const Part& event) {
            constexpr std::size_t cost_of_an_event = 512;
            context.spend(cost_of_an_event);
            mentioned.clear();
            namer_.add_references(mentioned, event.value);
            if (std::ranges::find(mentioned, entity_) == mentioned.end()) return;
            context.recall(context.timeline, namer_, mentioned, tick);
            const EventText words = EventText::of(namer_, event.value);
            add(words.kind, words.kind + ' ' + words.text);
        });
    }
    if (!bar.detail.empty()) begin_bar(LaneTrack::Sort::events, "", std::move(bar));
}

bool EntityLanes::lengthen(LaneTrack& track, const LaneEntry& entry, Tick tick) const {
    LaneBar& bar = track.bars.back();
    const bool goes_on = bar.last >= last_read_ && bar.cause == entry.cause &&
                         bar.text == entry.text && track.lane == entry.lane;
    if (goes_on) bar.last = tick;
    return goes_on;
}

void EntityLanes::begin_bar(LaneTrack::Sort sort, const std::string& lane, LaneBar bar) {
    // A free track of the lane will do, and one that last showed the same is best.
    LaneTrack* chosen = nullptr;
    auto place = std::ranges::upper_bound(tracks_, sort, {}, &LaneTrack::sort);
    for (auto track = tracks_.begin(); track != tracks_.end(); ++track) {
        if (track->sort != sort || track->lane != lane) continue;
        place = track + 1;
        if (track->bars.back().last >= bar.first) continue;
        if (chosen == nullptr || track->bars.back().text == bar.text) chosen = &*track;
    }
    if (chosen != nullptr) {
        chosen->bars.push_back(std::move(bar));
    } else if (tracks_.size() < max_lane_tracks || sort != LaneTrack::Sort::declared) {
        tracks_.insert(place, {sort, lane, {std::move(bar)}});
        order_lanes();
    }
    ++bar_count_;
}

// The lanes with the fewest tracks go first, so that the most are in view.
void EntityLanes::order_lanes() {
    std::map<std::string, std::size_t> sizes;
    for (const LaneTrack& track : tracks_) ++sizes[track.lane];
    std::ranges::stable_sort(tracks_, {}, [&](const LaneTrack& track) {
        return std::pair(track.sort, sizes[track.lane]);
    });
}

}  // namespace sim_bridge::detail
