#include <uikit/list/detail/row_motion.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace uikit::detail {
namespace {

constexpr float shortest_slide = 0.01F;  // pixels; less is rounding error

/// `share` of the way along, and a `step` more. Steps that add up to 1 end exactly there.
double stepped_share(double share, double step) {
    return share + step > 1 - 1e-6 ? 1 : share + step;
}

/// `rows`, with the rows that `change` adds among them or at their ends, and without those it
/// takes.
RowRange rows_after(RowRange rows, const RowChange& change) {
    using Kind = RowChange::Kind;
    if (change.kind == Kind::rearranged) return {0, change.count};
    if (change.kind != Kind::inserted) {
        rows.first -= std::clamp(rows.first - change.row, Index{0}, change.count);
        rows.end -= std::clamp(rows.end - change.row, Index{0}, change.count);
    }
    if (change.kind != Kind::removed) {
        const Index at = change.kind == Kind::moved ? change.to : change.row;
        if (at < rows.first) rows.first += change.count;
        if (at <= rows.end) rows.end += change.count;
    }
    return rows;
}

}  // namespace

Placement RowMotion::Track::drawn() const {
    Placement placed = rest;
    const auto left = static_cast<float>((1 - slide) * (1 - slide) * (1 - slide));
    placed.x += from_x * left;
    placed.y += from_y * left;
    if (leaving()) {
        placed.phase = RowPhase::leaving;
        placed.progress = static_cast<float>(1 - presence);
    } else if (running()) {
        placed.phase = presence < 1 ? RowPhase::arriving : RowPhase::moving;
        placed.progress = static_cast<float>(presence < 1 ? presence : slide);
    }
    return placed;
}

void RowMotion::Track::slide_from(const Placement& was) {
    from_x = was.x - rest.x;
    from_y = was.y - rest.y;
    slide = std::abs(from_x) + std::abs(from_y) < shortest_slide ? 1 : 0;
}

bool RowMotion::running() const noexcept {
    return std::ranges::any_of(tracks_, &Track::running);
}

bool RowMotion::animates(Index row) const noexcept {
    return std::ranges::any_of(
        tracks_, [row](const Track& track) { return track.rest.row == row && track.running(); });
}

void RowMotion::begin_edits(RowRange window) {
    if (!shown_) return;  // a list's first rows are simply there
    follow_scrolling();
    gather(window);
    editing_ = true;
    edited_ = window;
    top_ = bottom_ = 0;
    if (window.size() == 0) return;
    top_ = scroller_.y_of(window.first);
    bottom_ = scroller_.y_of_line(geometry_.line_of(window.end - 1) + 1);
}

void RowMotion::follow(const RowChange& change) {
    if (!editing_) {  // the change is not shown, as in an empty viewport, so no motion goes on
        tracks_.clear();
        mark_ = no_row;
        return;
    }
    for (Track& track : tracks_) track.rest.row = change.follow(track.rest.row);
    // With no key, the row was never drawn.
    std::erase_if(tracks_,
                  [](const Track& track) { return track.leaving() && track.rest.key == no_key; });
    edited_ = rows_after(edited_, change);
}

void RowMotion::end_edits(RowRange window) {
    if (!editing_) return;
    editing_ = false;
    const auto reach = static_cast<float>(std::max(bottom_ - top_, geometry_.length));
    for (Track& track : tracks_) {
        if (track.leaving()) continue;
        const Placement was = track.drawn();
        const Placement old = track.rest;
        track.rest = scroller_.place_of(old.row);
        track.rest.key = old.key;
        // A row that goes far away slides only until it is out of sight.
        if (!window.contains(old.row))
            track.rest.y = std::clamp(track.rest.y, std::min(old.y, was.y) - reach,
                                      std::max(old.y, was.y) + reach);
        if (std::abs(track.rest.x - old.x) + std::abs(track.rest.y - old.y) >= shortest_slide)
            track.slide_from(was);
    }
    gather(window);
    bring_in(window);
    mark_position(window);
}

void RowMotion::bring_in(RowRange window) {
    const double reach = std::max(bottom_ - top_, geometry_.length);
    const Track* previous = nullptr;
    for (Track& track : std::span(tracks_).first(static_cast<std::size_t>(window.size()))) {
        if (track.fresh) {
            // Rows that were out of sight slide in as a block, from the edge that they were beyond.
            double from = 0;
            if (track.rest.row >= edited_.end) {
                from = bottom_ - scroller_.y_of(edited_.end);
            } else if (track.rest.row < edited_.first) {
                from = top_ - scroller_.y_of_line(geometry_.line_of(edited_.first - 1) + 1);
            } else {
                track.presence = 0;
                // A chat's new message comes up behind the one before it.
                if (previous != nullptr && previous->slide == 0 && geometry_.columns == 1)
                    from = previous->from_y;
            }
            Placement was = track.rest;
            was.y += static_cast<float>(std::clamp(from, -reach, reach));
            track.slide_from(was);
        }
        previous = &track;
    }
}

void RowMotion::put_down(const Placement& held, RowRange window) {
    if (!shown_ || !window.contains(held.row)) return;
    follow_scrolling();
    gather(window);
    mark_position(window);
    Track& track = tracks_[static_cast<std::size_t>(held.row - window.first)];
    track.slide_from(held);
    track.lifted = track.slide < 1;
}

void RowMotion::clear() noexcept {
    tracks_.clear();
    shown_ = editing_ = false;
    mark_ = no_row;
}

void RowMotion::advance(double seconds, CallbackRef<RowKey(Index)> key_of) {
    if (!running()) return;
    match_keys(key_of);
    const double step = std::max(seconds, 0.0) / geometry_.options.motion_seconds;
    for (Track& track : tracks_) {
        track.slide = stepped_share(track.slide, step);
        track.presence = track.leaving() ? 1 - stepped_share(1 - track.presence, step)
                                         : stepped_share(track.presence, step);
        track.lifted = track.lifted && track.slide < 1;
    }
    std::erase_if(tracks_,
                  [](const Track& track) { return track.leaving() && track.presence == 0; });
}

void RowMotion::lay_out(RowRange window, CallbackRef<RowKey(Index)> key_of,
                        std::pmr::vector<Placement>& placements) {
    shown_ = geometry_.length > 0;
    follow_scrolling();
    gather(window);
    mark_position(window);
    match_keys(key_of);
    std::erase_if(tracks_, [&](const Track& track) {
        if (window.contains(track.rest.row)) return false;
        const double y = track.drawn().y + scroller_.overscroll();
        return y >= geometry_.length || y + track.rest.height <= 0;
    });

    placements.clear();
    placements.reserve(tracks_.capacity() + 2);  // a held row and a sticky header may follow
    const auto layer_of = [](const Track& track) { return track.leaving() ? 0 : 1 + track.lifted; };
    for (const int layer : {0, 1, 2}) {
        for (const Track& track : tracks_) {
            if (layer_of(track) == layer) placements.push_back(track.drawn());
        }
    }
}

void RowMotion::gather(RowRange window) {
    // Room for a whole window to leave as another arrives, so that no edit has to allocate.
    const auto rows = static_cast<std::size_t>(window.size());
    if (gathered_.capacity() < 2 * rows) {
        gathered_.reserve(3 * rows);
        tracks_.reserve(3 * rows);
    }
    gathered_.clear();
    for (Index row = window.first; row < window.end; ++row) {
        gathered_.push_back({.rest = scroller_.place_of(row), .fresh = true});
    }
    for (Track track : tracks_) {
        track.fresh = false;
        if (window.contains(track.rest.row)) {
            Track& own = gathered_[static_cast<std::size_t>(track.rest.row - window.first)];
            own.rest.key = track.rest.key;
            track.rest = own.rest;
            own = track;
        } else if (track.running()) {
            gathered_.push_back(track);
        }
    }
    tracks_.swap(gathered_);
}

void RowMotion::follow_scrolling() {
    if (mark_ == no_row) return;
    const auto scrolled = static_cast<float>(scroller_.y_of(mark_) - mark_y_);
    for (Track& track : tracks_) track.rest.y += scrolled;
}

void RowMotion::mark_position(RowRange window) {
    mark_ = window.size() > 0 ? window.first : no_row;
    if (mark_ != no_row) mark_y_ = scroller_.y_of(mark_);
}

void RowMotion::match_keys(CallbackRef<RowKey(Index)> key_of) {
    std::pmr::vector<Track>& leaving = gathered_;
    leaving.clear();
    for (const Track& track : tracks_) {
        if (track.leaving()) leaving.push_back(track);
    }
    const auto key_in = [](const Track& track) { return track.rest.key; };
    std::ranges::sort(leaving, {}, key_in);

    for (Track& track : tracks_) {
        if (track.leaving()) continue;
        const bool known = track.rest.key != no_key;
        track.rest.key = key_of(track.rest.row);
        const auto same = std::ranges::lower_bound(leaving, track.rest.key, {}, key_in);
        if (same == leaving.end() || same->rest.key != track.rest.key) continue;
        if (!known) {
            track.presence = same->presence;
            track.slide_from(same->drawn());
        }
        same->presence = 0;
    }
    std::erase_if(tracks_, [](const Track& track) { return track.leaving(); });
    for (const Track& track : leaving) {
        if (track.presence > 0) tracks_.push_back(track);
    }
}

}  // namespace uikit::detail
