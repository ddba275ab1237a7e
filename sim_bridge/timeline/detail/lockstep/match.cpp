#include <sim_bridge/timeline/detail/lockstep/match.hpp>

#include <sim_bridge/state/errors.hpp>

#include <algorithm>
#include <limits>
#include <random>

namespace sim_bridge::detail {
namespace {

LockstepOptions with_delays_in_range(LockstepOptions options) {
    const int asked = options.input_delay;
    options.input_delay = std::clamp(asked, 1, longest_delay);
    if (options.input_delay != asked) {
        UIKIT_MISTAKE(concat("Lockstep: input_delay is from 1 to 64, so ", options.input_delay,
                             " is used in place of ", asked));
    }
    options.max_input_delay =
        std::clamp(options.max_input_delay, options.input_delay, longest_delay);
    return options;
}

bool is_spectator(int number) {
    return number >= spectator(0) && number < spectator(max_spectators);
}

}  // namespace

Match::Match(AnyTimeline& timeline, const LockstepOptions& options)
    : shared_(timeline.playback()),
      playback_(*shared_),
      options_(with_delays_in_range(options)),
      pace_(options_.input_delay, options_.max_input_delay) {
    if (!UIKIT_EXPECT(
            options.players >= 1 && options.players <= max_players &&
                (is_seat(options.me) || is_spectator(options.me)),
            concat("Lockstep: there is no player ", options.me, " among ", options.players,
                   "; players is from 1 to 64, and me counts from 0 or is a spectator()"))) {
        return;
    }
    const History& history = playback_.history();
    rules_ = hash_bytes(concat(history.type.name, ' ', history.type.version, ' ', options.players,
                               ' ', options_.input_delay, ' ', history.setup.hash()));

    // Commands that were waiting go through the lockstep, but for those that an earlier one gave.
    for (const auto& [tick, input] : std::exchange(playback_.future_commands, {})) {
        if (tick > playback_.released) join_commands(unsent_.commands, input.commands);
    }
    if (playback_.outbox != nullptr) join_commands(unsent_.commands, *playback_.outbox);
    playback_.outbox = &unsent_.commands;
    playback_.released = now();

    if (is_seat(options.me)) {
        const std::vector<Seat> seats(static_cast<std::size_t>(options.players), {.since = now()});
        seats_.emplace(options.me, seats, now());
        seats_->identify(options.me, id_);
        seats_->add_free_ticks(options_.input_delay);
    } else {
        playback_.live = false;  // a spectator earns no rewards
    }
    steps_ = playback_.stepped.subscribe(
        [this](const Stepped& step) {
            if (!step.is_new || !in_charge()) return;
            keep_state();
            release_ticks();
        },
        {.priority = std::numeric_limits<int>::max()});
    frames_ = playback_.advancing.subscribe([this](double seconds) {
        if (in_charge()) pass_time(seconds);
    });
    keep_state();
    release_ticks();
}

Match::~Match() {
    if (!in_charge()) return;
    playback_.outbox = nullptr;
    playback_.limit = max_tick;
}

PeerId Match::random_id() {
    std::random_device entropy;
    return std::uniform_int_distribution<PeerId>(1)(entropy);
}

bool Match::is_number(int number) const {
    return in_charge() && (is_seat(number) || is_spectator(number));
}

bool Match::is_playing(int number) const {
    if (!is_seat(number)) return false;
    if (seats_) return seats_->is_playing(number);
    return following_ && number != options_.me && ((following_->playing >> number) & 1U) != 0;
}

// Packets

Message Match::message_on(const Link& link) const {
    Message message = link.start_message(clock_);
    message.delay = pace_.wanted_delay();
    message.tick = now();
    message.released = playback_.released;
    return message;
}

Packet Match::packet_for(int number) {
    Packet packet{{rules_, id_, options_.me, number}};
    if (is_seat(number) && following_) packet.messages.push_back(follow(number));
    if (is_seat(number) && seats_) {
        const auto link = links_.find(number);
        const bool linked = link != links_.end();
        Message message =
            message_on(linked ? link->second : Link((*seats_)[number].peer, -1, clock_));
        if (linked) link->second.add_hashes(message, playback_.history(), now());
        message.body = seats_->play_for(number);
        packet.messages.push_back(std::move(message));
    }
    if (const auto follower = followers_.find(number); follower != followers_.end()) {
        packet.messages.push_back(feed(number, follower->second));
        // If the follower is still there, its next packet says all that we need to go on.
        constexpr int most_unanswered = 300;
        if (++follower->second.unanswered_packets > most_unanswered) followers_.erase(follower);
    }
    return packet;
}

uikit::Result<> Match::check(const Envelope& envelope) const {
    if (!in_charge()) {
        return make_error(ErrorCode::wrong_state,
                          "this lockstep had bad options, or a newer one has its timeline");
    }
    if (envelope.rules != rules_) {
        return make_error(
            ErrorCode::conflict,
            "the message is from another match: the sim, its version, its setup, the number of "
            "players or the input delay differs");
    }
    if (envelope.to == options_.me && is_peer(envelope.from)) return {};
    return make_error(ErrorCode::conflict, "the message is from player ", envelope.from,
                      " to player ", envelope.to, ", and this is ", options_.me);
}

uikit::Result<> Match::receive(const Packet& packet) {
    const Envelope& envelope = packet.envelope;
    if (auto sound = check(envelope); !sound) return sound;
    const Schema& commands = *playback_.history().type.commands;
    if (auto sound = check_packet(packet, options_.players, commands); !sound) return sound;

    bool belongs = packet.messages.empty() || peers_.contains(envelope.peer);
    for (const Message& message : packet.messages) {
        belongs = belongs || peers_.contains(message.to);
        if (const auto* play = std::get_if<Play>(&message.body)) {
            const auto greeted = take_play(envelope, message, *play);
            if (!greeted) return greeted.error();
            belongs = belongs || *greeted;
        } else if (const auto* feed = std::get_if<Feed>(&message.body)) {
            take_feed(envelope, message, *feed);
        } else if (belongs) {
            take_follow(envelope, message, std::get<Follow>(message.body));
        }
    }
    release_ticks();
    if (belongs) return {};
    return make_error(ErrorCode::conflict, "the packet is from another match with the same setup");
}

uikit::Result<bool> Match::take_play(const Envelope& envelope, const Message& message,
                                     const Play& play) {
    const int from = envelope.from;
    if (!seats_ || !is_playing(from)) return false;
    const Seat& seat = (*seats_)[from];
    if (seat.peer == 0 && (play.greeting || message.to == id_)) {
        if (play.since != seat.since) {
            return make_error(ErrorCode::conflict, "the packet is from a match that began at tick ",
                              play.since, ", and this one began at tick ", seat.since);
        }
        Link& link = links_[from];
        if (link.peer != envelope.peer) link = Link(envelope.peer, seat.since - 1, clock_);
        if (message.to != id_) {
            link.hear_stamp(message, clock_);
            return true;
        }
        seats_->identify(from, envelope.peer);
        peers_.insert(envelope.peer);
    }
    if (message.to != id_ || envelope.peer != seat.peer || play.since != seat.since) return false;

    seats_->take(from, play, message.released);
    // The ticks of a peer who has dropped us are not ours, even where the hashes are equal.
    if (is_playing(options_.me)) links_[from].hear(message, playback_.history(), clock_);
    const auto follower = followers_.find(from);
    if (follower != followers_.end() && follower->second.link.peer == seat.peer) {
        followers_.erase(follower);
    }
    return false;
}

// Ticks

bool Match::is_unheard(int seat) const {
    return seat != options_.me && is_playing(seat) && !links_.contains(seat);
}

bool Match::has_heard_everyone() const {
    for (int seat = 0; is_seat(seat); ++seat) {
        if (is_unheard(seat)) return false;
    }
    return true;
}

void Match::release_ticks() {
    if (seats_) {
        std::erase_if(links_, [&](const auto& link) { return !is_playing(link.first); });
        const bool heard_everyone = has_heard_everyone();
        while (is_playing(options_.me) && seats_->last_frame(options_.me) < now() + input_delay()) {
            seats_->add_own(std::exchange(unsent_, {}));
        }
        while (auto input = heard_everyone ? seats_->release_next() : std::nullopt) {
            playback_.released = seats_->released();
            for (int seat = 0; is_seat(seat); ++seat) {
                if (!input->players().has_joined(seat)) continue;
                links_[seat] = Link((*seats_)[seat].peer, playback_.released, clock_);
                peers_.insert((*seats_)[seat].peer);
            }
            if (*input != TickInput{}) playback_.rewrite(playback_.released) = *std::move(input);
        }
    }
    const bool takes_part = seats_ ? is_playing(options_.me) : following_ && !following_->gone;
    if (!takes_part || !is_seat(options_.me)) unsent_ = {};
    playback_.limit = takes_part && !desync() ? playback_.released : now();
}

bool Match::waits_for(int number) const {
    if (!seats_ || !is_seat(number) || number == options_.me || !(*seats_)[number].taken)
        return false;
    return seats_->last_frame(number) <= now() || is_unheard(number);
}

void Match::drop(int number) {
    if (seats_ && is_seat(number) && is_playing(options_.me)) {
        // Last words, such as a surrender, still go out.
        if (number == options_.me) seats_->add_own(std::exchange(unsent_, {}));
        seats_->drop(number);
    }
    if (following_ && number == options_.me) following_->gone = true;
    release_ticks();
}

// Desyncs

Tick Match::settled() const {
    Tick tick = now();
    for (int seat = 0; is_seat(seat); ++seat) {
        if (seat == options_.me || !is_playing(seat)) continue;
        const auto link = links_.find(seat);
        tick = std::min(tick, link != links_.end() ? link->second.agreed : -1);
    }
    return tick;
}

std::optional<Desync> Match::desync() const {
    std::optional<Desync> first;
    for (const auto& [seat, link] : links_) {
        if (link.mismatch && (!first || *link.mismatch < first->tick))
            first = {*link.mismatch, seat};
    }
    return first;
}

void Match::keep_state() {
    // A player cannot get far beyond the hashes that it has compared, but a follower can.
    constexpr Tick fewest = 8;
    constexpr Tick most_while_following = 64;
    const Tick wanted = seats_ ? std::max(fewest, now() - settled() + 1) : most_while_following;
    std::string room;
    while (std::ssize(recent_states_) >= wanted) {
        room = std::move(recent_states_.front());
        recent_states_.pop_front();
    }
    room = playback_.instance.state().bytes();
    recent_states_.push_back(std::move(room));
}

Replay Match::dump() const {
    if (!in_charge()) return playback_.replay;
    const Tick oldest = now() + 1 - std::ssize(recent_states_);
    const auto found = desync();
    History history;
    history.type = playback_.history().type;
    history.setup = playback_.history().setup;
    history.names = playback_.history().names;
    history.code = playback_.history().code;
    history.restart(found ? std::max(oldest, found->tick - 1) : oldest);
    for (Tick tick = history.first(); tick <= now(); ++tick) {
        history.append(playback_.history().row(tick));
        history.keyframes.add(tick, recent_states_[static_cast<std::size_t>(tick - oldest)]);
    }
    return Replay(std::move(history));
}

}  // namespace sim_bridge::detail
