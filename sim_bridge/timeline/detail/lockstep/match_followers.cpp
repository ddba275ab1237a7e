#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/lockstep/match.hpp>

#include <algorithm>

namespace sim_bridge::detail {

// The player's side

Invitation Match::invitation_for(int number) const {
    return {.envelope = {rules_, id_, options_.me, number},
            .serial = random_id(),
            .tick = now(),
            .state = recent_states_.back(),
            .playing = playing_seats(),
            .peers = {peers_.begin(), peers_.end()}};
}

std::uint64_t Match::playing_seats() const {
    std::uint64_t bits = 0;
    for (int seat = 0; is_seat(seat); ++seat) {
        if (is_playing(seat)) bits |= std::uint64_t{1} << seat;
    }
    return bits;
}

void Match::take_follow(const Envelope& envelope, const Message& message, const Follow& follow) {
    if (!seats_) return;
    const int from = envelope.from;
    const bool is_holder =
        is_seat(from) && (*seats_)[from].taken && (*seats_)[from].peer == envelope.peer;
    if (follow.gone) {
        if (is_holder && is_playing(options_.me)) seats_->drop(from);
        std::erase_if(followers_,
                      [&](const auto& each) { return each.second.link.peer == envelope.peer; });
        return;
    }
    if (is_holder && !seats_->welcome(from)) return;  // sent before it began to play

    Follower& follower = followers_[from];
    if (follower.link.peer != envelope.peer) follower = {Link(envelope.peer, -1, clock_)};
    Message heard = message;
    if (heard.to != id_) heard.echo = -1;
    follower.link.hear(heard, playback_.history(), clock_);
    follower.released = std::max(follower.released, message.released);
    follower.unanswered_packets = 0;
    if (!is_seat(from) || !is_playing(options_.me)) return;

    const Seat& seat = (*seats_)[from];
    if (is_holder) {
        // It cannot begin to play until we can feed it the tick of its admission.
        if (is_playing(from) && settled() < seat.since) links_[from].forgive_silence(clock_);
    } else if (message.released < seat.since) {
        return;  // a late packet must not unseat a holder whom its sender never knew of
    } else if (seat.taken) {
        seats_->drop(from);
    } else if (follow.ready && follower.admitted_since != seat.since) {
        follower.admitted_since = seat.since;
        unsent_.admissions.push_back({from, envelope.peer, seat.since, 4 * input_delay()});
    }
}

Message Match::feed(int number, const Follower& follower) const {
    const History& history = playback_.history();
    const Tick on_offer = settled();
    Feed feed{
        .first = follower.released + 1, .last = follower.released, .playing = playing_seats()};
    std::size_t bytes = 0;
    while (history.has(feed.last) && feed.last < on_offer &&
           feed.last + 1 - feed.first < ticks_per_packet && bytes < bytes_per_packet) {
        const History::Row row = history.row(++feed.last);
        TickInput input = TickInput::of(row.commands, row.players);
        if (input == TickInput{}) continue;
        bytes += row.commands.size();
        feed.rows.push_back({feed.last, std::move(input)});
    }
    if (is_playing(number) && (*seats_)[number].peer == follower.link.peer &&
        (*seats_)[number].since <= on_offer) {
        feed.welcome = seats_->welcome(number);
    }

    Message message = message_on(follower.link);
    message.delay = input_delay();
    message.tick = on_offer;
    follower.link.add_hashes(message, history, on_offer);
    message.body = std::move(feed);
    return message;
}

// The follower's side

uikit::Result<> Match::rejoin(const Invitation& invitation) {
    if (playback_.moving) {
        return make_error(ErrorCode::wrong_state,
                          "rejoin cannot be called from the timeline's own listener");
    }
    if (auto sound = check(invitation.envelope); !sound) return sound;
    if (used_invitations_.contains(invitation.serial)) {
        return make_error(ErrorCode::wrong_state, "the invitation has been used already");
    }
    const auto is_known = [&](PeerId peer) { return peers_.contains(peer); };
    if (peers_.size() > 1 && std::ranges::none_of(invitation.peers, is_known)) {
        return make_error(ErrorCode::conflict,
                          "the invitation is to another match; make a new Lockstep to join that");
    }
    if (invitation.tick < 0 || invitation.tick > max_tick) {
        return bad_data("the invitation contradicts itself");
    }
    if (auto sound = check_bytes(*playback_.history().type.state, invitation.state); !sound)
        return sound;
    const Tick from = playback_.instance.tick();
    if (auto restarted = playback_.restart(invitation.tick, invitation.state); !restarted)
        return restarted;

    used_invitations_.insert(invitation.serial);
    id_ = random_id();
    peers_.insert(id_);
    peers_.insert(invitation.peers.begin(), invitation.peers.end());
    seats_.reset();
    following_ = {.inviter = invitation.envelope.peer, .playing = invitation.playing};
    links_.clear();
    followers_.clear();
    unsent_.admissions.clear();
    recent_states_.clear();
    playback_.released = now();
    keep_state();
    release_ticks();
    playback_.jumped.publish({from, now()});
    return {};
}

Message Match::follow(int seat) const {
    // Until a player has answered, the inviter's id shows that we belong to the match.
    const auto found = links_.find(seat);
    const Tick first = playback_.history().first();
    const Link link =
        found != links_.end() ? found->second : Link(following_->inviter, first - 1, clock_);
    // A game that only calls `step` cannot be made to hurry, so the match will wait for it.
    const Tick reached = clock_ > 0 ? now() : playback_.released;
    const bool caught_up = following_->on_offer - reached <= 2 * Tick{input_delay()};
    Message message = message_on(link);
    message.body =
        Follow{.ready = caught_up && link.agreed >= first && !desync(), .gone = following_->gone};
    return message;
}

void Match::take_feed(const Envelope& envelope, const Message& message, const Feed& feed) {
    if (!following_ || following_->gone || message.to != id_) return;
    // A player who was dropped without learning of it may be playing on apart.
    if (!is_playing(envelope.from) && !links_.contains(envelope.from)) return;
    Link& link = links_[envelope.from];
    if (link.peer != envelope.peer)
        link = Link(envelope.peer, playback_.history().first() - 1, clock_);
    peers_.insert(envelope.peer);
    link.hear(message, playback_.history(), clock_);

    if (message.tick >= following_->on_offer) {
        following_->on_offer = message.tick;
        following_->playing = feed.playing;
    }
    Tick& released = playback_.released;
    if (feed.first <= released + 1 && feed.last > released) {
        for (const Feed::Row& row : feed.rows) {
            if (row.tick > released && row.tick <= feed.last)
                playback_.rewrite(row.tick) = row.input;
        }
        released = feed.last;
    }
    if (!feed.welcome || !is_seat(options_.me)) return;
    const Seat& mine = feed.welcome->seats[static_cast<std::size_t>(options_.me)];
    if (mine.taken && mine.peer == id_ && mine.since == released) take_seat(*feed.welcome);
}

void Match::take_seat(const Welcome& welcome) {
    following_.reset();
    seats_.emplace(options_.me, welcome.seats, playback_.released);
    for (int tick = 0; tick < welcome.free_ticks; ++tick) seats_->add_own({});
    links_.clear();
    for (int seat = 0; is_seat(seat); ++seat) {
        if (seat == options_.me || !is_playing(seat)) continue;
        links_[seat] = Link((*seats_)[seat].peer, playback_.released, clock_);
        if ((*seats_)[seat].peer != 0) peers_.insert((*seats_)[seat].peer);
    }
}

}  // namespace sim_bridge::detail
