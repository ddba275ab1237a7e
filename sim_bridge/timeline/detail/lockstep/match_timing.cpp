#include <sim_bridge/timeline/detail/lockstep/match.hpp>

#include <algorithm>

namespace sim_bridge::detail {

double Match::ticks_per_second() const {
    return playback_.history().type.ticks_per_second * playback_.speed;
}

int Match::input_delay() const {
    int delay = pace_.wanted_delay();
    for (const auto& [seat, link] : links_) {
        if (is_playing(seat)) delay = std::max(delay, link.wanted_delay);
    }
    return delay;
}

double Match::estimated_tick(const Link& link) const {
    return static_cast<double>(link.tick) + link.round_trip() / 2 * ticks_per_second();
}

double Match::leading_tick() const {
    auto leading = static_cast<double>(now());
    for (const auto& [seat, link] : links_) leading = std::max(leading, estimated_tick(link));
    return leading;
}

PeerStatus Match::status(int number) const {
    PeerStatus status{is_playing(number) ? Presence::playing : Presence::absent};
    if (number == options_.me) {
        if (following_ && !following_->gone) status.presence = Presence::watching;
        status.lag = leading_tick() - static_cast<double>(now());
        return status;
    }
    const Link* link = links_.contains(number) ? &links_.at(number) : nullptr;
    if (!is_playing(number) && followers_.contains(number)) {
        status.presence = Presence::watching;
        link = &followers_.at(number).link;
    }
    if (link == nullptr) return status;
    status.round_trip = link->round_trip();
    status.silence = link->silence(clock_);
    status.lag = std::max(leading_tick() - estimated_tick(*link), 0.0);
    return status;
}

void Match::pass_time(double seconds) {
    const auto here = static_cast<double>(now());
    const double rate = ticks_per_second();
    Pace::InputFrame frame{.seconds = std::min(seconds, 1.0),
                           .ticks = std::min(seconds, 1.0) * rate,
                           .position = here + playback_.due,
                           .behind = 0,
                           .leads = !seats_};
    double slowest_delivery = 0;
    for (auto& [seat, link] : links_) {
        link.sample(clock_);
        if (!seats_) continue;
        slowest_delivery = std::max(slowest_delivery, link.delivery_time() * rate);
        // A link may be slower one way, so a small lag may not be real. Two peers who each chased
        // the other would speed the game up.
        const double doubt = 1 + link.round_trip() / 8 * rate;
        frame.behind = std::max(frame.behind, estimated_tick(link) - here - doubt);
        frame.leads = frame.leads || estimated_tick(link) < here - 1;
    }
    for (auto& [number, follower] : followers_) follower.link.sample(clock_);
    // A follower keeps some ticks in hand, to play on through a late packet.
    if (following_) frame.behind = static_cast<double>(playback_.released - now() - input_delay());

    // Our own hitch is not the others' silence.
    constexpr double longest_frame = 0.25;
    clock_ += std::min(seconds, longest_frame);
    pace_.follow_links(slowest_delivery, frame.seconds);
    playback_.due += pace_.extra_ticks(frame);
    drop_silent_players();
    release_ticks();
}

void Match::drop_silent_players() {
    if (!seats_ || !is_playing(options_.me) || !(options_.timeout > 0)) return;
    // When the network splits, each side finds the other silent. The smaller side waits twice as
    // long, so that if the network heals it learns that it was dropped, and does not play on apart.
    int balance = 0;
    int tie_break = 0;
    for (int seat = 0; is_seat(seat); ++seat) {
        if (!is_playing(seat)) continue;
        const auto link = links_.find(seat);
        const bool heard =
            seat == options_.me ||
            (link != links_.end() && link->second.silence(clock_) < options_.timeout / 2);
        balance += heard ? 2 : -2;
        if (tie_break == 0) tie_break = heard ? 1 : -1;
    }
    const double patience = options_.timeout * (balance + tie_break > 0 ? 1 : 2);
    // A player who was never heard has no link, and may still be loading.
    for (const auto& [seat, link] : links_) {
        if (link.silence(clock_) > patience) seats_->drop(seat);
    }
}

}  // namespace sim_bridge::detail
