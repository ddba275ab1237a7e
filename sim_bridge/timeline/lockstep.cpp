#include <sim_bridge/timeline/lockstep.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/packets.hpp>
#include <sim_bridge/timeline/detail/playback.hpp>

#include <algorithm>
#include <limits>

namespace sim_bridge {
namespace detail {

class Match {
public:
    Match(AnyTimeline& timeline, const LockstepOptions& options)
        : shared_(timeline.playback()),
          playback_(*shared_),
          me_(options.me),
          delay_(std::clamp(options.input_delay, 1, 64)) {
        if (delay_ != options.input_delay) {
            UIKIT_MISTAKE(concat("Lockstep: input_delay is from 1 to 64, so ", delay_,
                                 " is used in place of ", options.input_delay));
        }
        if (!UIKIT_EXPECT(options.players <= 64 && me_ >= 0 && me_ < options.players,
                          concat("Lockstep: there is no player ", me_, " among ", options.players,
                                 "; players is from 1 to 64, and me counts from 0"))) {
            return;
        }
        const History& history = playback_.history();
        id_ = hash_bytes(concat(history.type.name, ' ', history.type.version, ' ', options.players,
                                ' ', delay_, ' ', history.setup.hash()));
        players_.resize(static_cast<std::size_t>(options.players));
        for (Player& player : players_) player.frames.first = now() + 1;
        // A peer is at most `delay_` ticks ahead, and its commands reach as far beyond that.
        recent_.resize(static_cast<std::size_t>(2 * delay_ + 4));
        // Commands that were waiting go through the lockstep, but for those that an earlier one
        // gave.
        for (const auto& [tick, input] : std::exchange(playback_.future_commands, {})) {
            if (tick > playback_.released) join_commands(unsent_, input.commands);
        }
        playback_.outbox = &unsent_;
        steps_ = playback_.stepped.subscribe(
            [this](const Stepped& step) {
                if (step.is_new && in_charge()) reached_new_tick();
            },
            {.priority = std::numeric_limits<int>::max()});
        begin();
    }
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    ~Match() {
        if (!in_charge()) return;
        playback_.outbox = nullptr;
        playback_.limit = max_tick;
    }

    /// False after bad options, and once a newer lockstep has taken the timeline over.
    [[nodiscard]] bool in_charge() const { return playback_.outbox == &unsent_; }

    [[nodiscard]] bool is_player(int index) const {
        return index >= 0 && index < std::ssize(players_);
    }
    [[nodiscard]] bool is_peer(int index) const {
        return in_charge() && is_player(index) && index != me_;
    }

    std::string packet_for(int index) {
        const Player& peer = player(index);
        const Player& self = player(me_);
        Packet packet{.envelope = {id_, me_, index},
                      .epoch = self.epoch,
                      .your_epoch = peer.epoch,
                      .mine = self.frames.after(peer.has_mine),
                      .yours = peer.frames.after(peer.has_own),
                      .have_mine = self.frames.last(),
                      .have_yours = peer.frames.last(),
                      .agreed = peer.agreed,
                      .first_hash = std::max(peer.confirmed + 1, playback_.history().first())};
        for (Tick tick = packet.first_hash; tick <= now(); ++tick) {
            packet.hashes.push_back(playback_.history().row(tick).hash);
        }
        return seal(packet);
    }

    uikit::Result<> receive(std::string_view bytes) {
        Packet packet;
        if (auto opened = unseal(bytes, packet); !opened) return opened;
        if (auto sound = check(packet); !sound) return sound;
        Player& peer = player(packet.envelope.from);
        if (packet.epoch < peer.epoch) return {};
        if (packet.epoch > peer.epoch) peer.begin_epoch(packet.epoch);

        peer.frames.extend(packet.mine);
        if (packet.your_epoch == player(me_).epoch) {
            if (!peer.answered) player(me_).frames.extend(packet.yours);
            peer.answered = peer.answered || player(me_).frames.last() >= packet.have_yours;
            peer.has_mine = std::max(peer.has_mine, packet.have_yours);
            peer.confirmed = std::max(peer.confirmed, packet.agreed);
        }
        peer.has_own = std::max(peer.has_own, packet.have_mine);
        compare_hashes(peer, packet);
        release_ticks();
        return {};
    }

    [[nodiscard]] bool waits_for(int index) const {
        const Player& other = players_[static_cast<std::size_t>(index)];
        return index != me_ && (other.frames.last() <= now() || !other.answered);
    }

    [[nodiscard]] std::optional<Desync> desync() const {
        std::optional<Desync> first;
        for (std::size_t i = 0; i < players_.size(); ++i) {
            const std::optional<Tick>& tick = players_[i].mismatch;
            if (tick && (!first || *tick < first->tick)) first = {*tick, static_cast<int>(i)};
        }
        return first;
    }

    [[nodiscard]] Replay dump() const {
        if (!in_charge()) return playback_.replay;
        Tick first = std::max(kept_since_, now() - std::ssize(recent_) + 1);
        if (const auto found = desync()) first = std::max(first, found->tick - 1);
        History history;
        history.type = playback_.history().type;
        history.setup = playback_.history().setup;
        history.names = playback_.history().names;
        history.code = playback_.history().code;
        history.restart(first);
        for (Tick tick = first; tick <= now(); ++tick) {
            history.append(playback_.history().row(tick));
            history.keyframes.add(tick, recent_[slot(tick)]);
        }
        return Replay(std::move(history));
    }

    std::string invitation_for(int index) {
        player(index).begin_epoch(player(index).epoch + 1);
        Invitation invitation{{id_, me_, index}, now(), recent_[slot(now())]};
        for (const Player& each : players_) {
            invitation.epochs.push_back(each.epoch);
            // The slowest peer may still lack the guest's commands from this far back.
            invitation.frames.push_back(each.frames.after(now() - delay_));
        }
        release_ticks();
        return seal(invitation);
    }

    uikit::Result<> rejoin(std::string_view bytes) {
        if (playback_.moving) {
            return make_error(ErrorCode::wrong_state,
                              "rejoin cannot be called from the timeline's own listener");
        }
        Invitation invitation;
        if (auto opened = unseal(bytes, invitation); !opened) return opened;
        if (auto sound = check(invitation); !sound) return sound;
        if (auto restarted = playback_.restart(invitation.tick, invitation.state); !restarted) {
            return restarted;
        }
        for (std::size_t i = 0; i < players_.size(); ++i) {
            players_[i] = {.frames = std::move(invitation.frames[i]),
                           .epoch = invitation.epochs[i],
                           .answered = std::cmp_equal(i, me_)};
        }
        begin();
        return {};
    }

private:
    struct Player {
        Frames frames{};
        std::uint32_t epoch = 0;
        /// Since we rejoined, they have returned all the commands of ours that they hold. Until
        /// everyone has, a new one might contradict an old one.
        bool answered = true;
        Tick has_mine = -1;   ///< The last tick of our commands that they have.
        Tick has_own = -1;    ///< The same of their own, which a rejoin loses.
        Tick agreed = -1;     ///< The last of their hashes that we found equal.
        Tick confirmed = -1;  ///< The last of ours that they did.
        std::optional<Tick> mismatch{};

        void begin_epoch(std::uint32_t next) {
            *this = {.frames = std::move(frames), .epoch = next, .answered = answered};
        }
    };

    Player& player(int index) { return players_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] Tick now() const { return playback_.history().last(); }
    [[nodiscard]] std::size_t slot(Tick tick) const {
        return static_cast<std::size_t>(tick % std::ssize(recent_));
    }

    void begin() {
        kept_since_ = playback_.released = now();
        reached_new_tick();
    }

    void reached_new_tick() {
        recent_[slot(now())] = playback_.instance.state().bytes();
        release_ticks();
    }

    /// Closes our own frames up to the input delay, and gives the timeline each tick that is whole.
    void release_ticks() {
        Frames& mine = player(me_).frames;
        if (std::ranges::all_of(players_, &Player::answered)) {
            while (mine.last() < now() + delay_) {
                mine.lists.push_back(std::exchange(unsent_, std::string(no_commands)));
            }
        }
        const auto has_next = [&](const Player& each) {
            return each.frames.last() > playback_.released;
        };
        while (std::ranges::all_of(players_, has_next)) {
            ++playback_.released;
            for (int index = 0; is_player(index); ++index) {
                const std::string& list = player(index).frames.at(playback_.released);
                if (list != no_commands) playback_.rewrite(playback_.released).add(list, index);
            }
        }
        playback_.limit = desync() ? now() : playback_.released;
    }

    void compare_hashes(Player& peer, const Packet& packet) {
        Tick tick = packet.first_hash;
        for (const std::uint64_t hash : packet.hashes) {
            if (tick > peer.agreed && playback_.history().has(tick) && !peer.mismatch) {
                if (hash == playback_.history().row(tick).hash) {
                    peer.agreed = tick;
                } else {
                    peer.mismatch = tick;
                }
            }
            ++tick;
        }
    }

    static bool is_tick(Tick tick) { return tick >= -1 && tick <= max_tick; }
    static uikit::Error contradiction() { return bad_data("the message contradicts itself"); }

    [[nodiscard]] uikit::Result<> check(const Envelope& envelope) const {
        if (!in_charge()) {
            return make_error(ErrorCode::wrong_state,
                              "this lockstep had bad options, or a newer one has its timeline");
        }
        if (envelope.match != id_) {
            return make_error(
                ErrorCode::conflict,
                "the message is from another match: the sim, its version, its setup, the number of "
                "players or the input delay differs");
        }
        if (envelope.to == me_ && is_peer(envelope.from)) return {};
        return make_error(ErrorCode::conflict, "the message is from player ", envelope.from,
                          " to player ", envelope.to, ", and this is ", me_);
    }

    [[nodiscard]] uikit::Result<> check(const Frames& frames) const {
        if (!is_tick(frames.first)) return contradiction();
        for (const std::string& list : frames.lists) {
            if (auto sound = check_bytes(*playback_.history().type.commands, list); !sound)
                return sound;
        }
        return {};
    }

    [[nodiscard]] uikit::Result<> check(const Packet& packet) const {
        if (auto sound = check(packet.envelope); !sound) return sound;
        for (const Tick tick :
             {packet.have_mine, packet.have_yours, packet.agreed, packet.first_hash}) {
            if (!is_tick(tick)) return contradiction();
        }
        if (auto sound = check(packet.mine); !sound) return sound;
        return check(packet.yours);
    }

    [[nodiscard]] uikit::Result<> check(const Invitation& invitation) const {
        if (auto sound = check(invitation.envelope); !sound) return sound;
        if (invitation.tick < 0 || !is_tick(invitation.tick) ||
            invitation.epochs.size() != players_.size() ||
            invitation.frames.size() != players_.size()) {
            return contradiction();
        }
        const auto me = static_cast<std::size_t>(me_);
        if (invitation.epochs[me] <= players_[me].epoch) {
            return make_error(ErrorCode::wrong_state, "the invitation has been used already");
        }
        for (const Frames& frames : invitation.frames) {
            if (auto sound = check(frames); !sound) return sound;
            if (frames.first > invitation.tick + 1 || frames.last() < invitation.tick) {
                return contradiction();
            }
        }
        return check_bytes(*playback_.history().type.state, invitation.state);
    }

    std::shared_ptr<Playback> shared_;
    Playback& playback_;
    int me_;
    Tick delay_;
    std::uint64_t id_ = 0;
    std::vector<Player> players_;
    std::string unsent_{no_commands};
    std::vector<std::string> recent_;  // a ring of states
    Tick kept_since_ = 0;
    uikit::Subscription steps_;
};

}  // namespace detail

Lockstep::Lockstep(AnyTimeline& timeline, const LockstepOptions& options)
    : match_(std::make_unique<detail::Match>(timeline, options)) {}
Lockstep::Lockstep(Lockstep&&) noexcept = default;
Lockstep& Lockstep::operator=(Lockstep&&) noexcept = default;
Lockstep::~Lockstep() = default;

std::string Lockstep::packet_for(int player) {
    if (!UIKIT_EXPECT(match_->is_peer(player), concat("Lockstep::packet_for: player ", player,
                                                      " is not another player of this match")))
        return {};
    return match_->packet_for(player);
}

uikit::Result<> Lockstep::receive(std::string_view packet) {
    return match_->receive(packet);
}

bool Lockstep::waits_for(int player) const {
    return UIKIT_EXPECT(match_->is_player(player),
                        concat("Lockstep::waits_for: there is no player ", player)) &&
           match_->waits_for(player);
}

std::optional<Desync> Lockstep::desync() const {
    return match_->desync();
}

Replay Lockstep::dump() const {
    return match_->dump();
}

std::string Lockstep::invitation_for(int player) {
    if (!UIKIT_EXPECT(match_->is_peer(player), concat("Lockstep::invitation_for: player ", player,
                                                      " is not another player of this match")))
        return {};
    return match_->invitation_for(player);
}

uikit::Result<> Lockstep::rejoin(std::string_view invitation) {
    return match_->rejoin(invitation);
}

}  // namespace sim_bridge
