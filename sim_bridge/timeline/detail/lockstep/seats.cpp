#include <sim_bridge/timeline/detail/lockstep/seats.hpp>

#include <algorithm>

namespace sim_bridge::detail {

Seats::Seats(int me, const std::vector<Seat>& seats, Tick released)
    : me_(me), released_(released), holders_(seats.size()) {
    for (int seat = 0; seat < count(); ++seat) reset(seat, seats[static_cast<std::size_t>(seat)]);
}

void Seats::reset(int number, const Seat& seat) {
    holder(number) = {
        .seat = seat, .frames = {released_ + 1}, .released = released_, .has_mine = released_};
}

bool Seats::is_playing(int seat) const {
    const auto dropped = dropped_.find(seat);
    return (*this)[seat].taken &&
           (dropped == dropped_.end() || dropped->second.since != (*this)[seat].since);
}

void Seats::add_free_ticks(int count) {
    for (Holder& each : holders_) each.frames.list.resize(static_cast<std::size_t>(count));
}

void Seats::drop(int seat) {
    if (is_playing(seat)) dropped_[seat] = {(*this)[seat].since};
}

Seats::Report Seats::report(int by, int about) const {
    const auto found = holder(by).reports.find(about);
    return found != holder(by).reports.end() ? found->second : Report{};
}

Play Seats::play_for(int seat) const {
    const Holder& peer = holder(seat);
    Play play{.greeting = peer.seat.peer == 0,
              .since = (*this)[me_].since,
              .have_yours = peer.frames.last()};
    if (is_playing(seat)) play.frames = holder(me_).frames.after(peer.has_mine);

    for (const auto& [gone, dropped] : dropped_) {
        // Someone who is out of the match has no say in who else is.
        if (!is_playing(me_) && gone != me_) continue;
        const bool knows = dropped.last_tick && peer.released > *dropped.last_tick;
        if (gone != seat && (knows || !is_playing(seat))) continue;

        Departure departure{gone, dropped.since, dropped.last_tick.value_or(last_frame(gone))};
        const Report theirs = report(seat, gone);
        if (!dropped.last_tick && theirs.since == dropped.since) {
            departure.frames = holder(gone).frames.after(theirs.have);
        }
        play.departures.push_back(std::move(departure));
    }
    return play;
}

void Seats::take(int seat, const Play& play, Tick released) {
    if (!is_playing(me_)) return;
    // An honest player is never this far ahead.
    const Tick limit = released_ + Tick{4} * most_free_ticks;
    Holder& peer = holder(seat);
    peer.welcome.reset();
    peer.frames.extend(play.frames, limit);
    peer.has_mine = std::max(peer.has_mine, play.have_yours);
    peer.released = std::max(peer.released, released);

    for (const Departure& departure : play.departures) {
        Report& said = peer.reports[departure.seat];
        said = std::max(said, {departure.since, departure.have});
        Holder& gone = holder(departure.seat);
        if (departure.seat == me_) {
            if (departure.since >= gone.seat.since) drop(me_);
        } else if (gone.seat.taken && departure.since == gone.seat.since) {
            drop(departure.seat);
            gone.frames.extend(departure.frames, limit);
        }
    }
}

bool Seats::all_agree_on_end_of(int seat) const {
    const Tick since = (*this)[seat].since;
    for (int peer = 0; peer < count(); ++peer) {
        if (peer == me_ || !is_playing(peer)) continue;
        // A peer who speaks of the seat's next holder has agreed on this one's end.
        const Report said = report(peer, seat);
        if (said.since <= since && said != Report{since, last_frame(seat)}) return false;
        for (int other = 0; other < count(); ++other) {
            if (is_leaving(other) && report(peer, other).since < (*this)[other].since) return false;
        }
    }
    return true;
}

std::optional<TickInput> Seats::release_next() {
    if (!is_playing(me_)) return std::nullopt;
    for (int seat = 0; seat < count(); ++seat) {
        if (!(*this)[seat].taken || last_frame(seat) > released_) continue;
        if (is_playing(seat) || !all_agree_on_end_of(seat)) return std::nullopt;
    }

    ++released_;
    TickInput input;
    std::vector<Admission> admissions;
    for (int seat = 0; seat < count(); ++seat) {
        if (!(*this)[seat].taken) continue;
        if (last_frame(seat) < released_) {
            input.left |= std::uint64_t{1} << seat;
            dropped_[seat].last_tick = last_frame(seat);
            reset(seat, {(*this)[seat].peer, released_, false});
            continue;
        }
        const InputFrame& frame = holder(seat).frames.at(released_);
        input.add(frame.commands, seat);
        admissions.insert(admissions.end(), frame.admissions.begin(), frame.admissions.end());
    }
    admit(admissions, input);
    forget_old_frames();
    return input;
}

void Seats::admit(const std::vector<Admission>& admissions, TickInput& input) {
    for (const Admission& admission : admissions) {
        const Seat& seat = (*this)[admission.seat];
        if (seat.taken || seat.since != admission.empty_since) continue;
        reset(admission.seat, {admission.peer, released_, true});
        holder(admission.seat).frames.list.resize(static_cast<std::size_t>(admission.free_ticks));
        holder(admission.seat).welcome = Welcome{.free_ticks = admission.free_ticks};
        input.joined |= std::uint64_t{1} << admission.seat;
    }
    for (int seat = 0; seat < count(); ++seat) {
        std::optional<Welcome>& welcome = holder(seat).welcome;
        if (!welcome || !input.players().has_joined(seat)) continue;
        for (const Holder& each : holders_) welcome->seats.push_back(each.seat);
    }
}

void Seats::forget_old_frames() {
    Tick everyone_has = released_;
    for (int seat = 0; seat < count(); ++seat) {
        if (seat != me_ && is_playing(seat)) {
            everyone_has = std::min(everyone_has, holder(seat).released);
        }
    }
    for (Holder& each : holders_) each.frames.forget_through(everyone_has);
}

}  // namespace sim_bridge::detail
