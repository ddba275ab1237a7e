#pragma once

#include <sim_bridge/timeline/detail/lockstep/link.hpp>
#include <sim_bridge/timeline/detail/lockstep/pace.hpp>
#include <sim_bridge/timeline/detail/lockstep/packets.hpp>
#include <sim_bridge/timeline/detail/lockstep/seats.hpp>
#include <sim_bridge/timeline/detail/playback.hpp>
#include <sim_bridge/timeline/lockstep.hpp>

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

namespace sim_bridge::detail {

/// One peer's side of a match: all that is behind a `Lockstep`.
///
/// Each peer draws a random id, and trusts only messages that are addressed to that id. Nothing
/// sent in an earlier match can be. The first ticks have no commands, so they can be played while
/// the ids go back and forth.
///
/// A peer is a player or a follower. Players exchange `Play` messages, from which `Seats` makes
/// each tick's input (match.cpp). A follower starts from an invitation, and any player feeds it the
/// ticks that all players have played alike (match_followers.cpp). Nobody waits for a follower. A
/// spectator stays one. A rejoining player is admitted to its seat once it has caught up.
class Match {
public:
    Match(AnyTimeline& timeline, const LockstepOptions& options);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    ~Match();

    /// Whether this is the number of a seat or a spectator.
    [[nodiscard]] bool is_number(int number) const;
    [[nodiscard]] bool is_peer(int number) const {
        return is_number(number) && number != options_.me;
    }

    // As in `Lockstep`, which has checked the numbers.
    Packet packet_for(int number);
    uikit::Result<> receive(const Packet& packet);
    [[nodiscard]] bool waits_for(int number) const;
    [[nodiscard]] PeerStatus status(int number) const;
    [[nodiscard]] int input_delay() const;
    void drop(int number);
    [[nodiscard]] std::optional<Desync> desync() const;
    [[nodiscard]] Replay dump() const;
    [[nodiscard]] Invitation invitation_for(int number) const;
    uikit::Result<> rejoin(const Invitation& invitation);

private:
    /// A peer whom we feed.
    struct Follower {
        Link link{};
        Tick released = 0;
        int unanswered_packets = 0;
        std::optional<Tick> admitted_since{};  ///< `empty_since` of the admission that we sent.
    };
    /// Our own state while we follow.
    struct Following {
        PeerId inviter = 0;
        std::uint64_t playing = 0;  ///< A bit for each seat.
        Tick on_offer = 0;
        bool gone = false;
    };

    static PeerId random_id();
    /// False after bad options, and once a newer lockstep has taken the timeline over.
    [[nodiscard]] bool in_charge() const { return playback_.outbox == &unsent_.commands; }
    [[nodiscard]] bool is_seat(int number) const {
        return number >= 0 && number < options_.players;
    }
    [[nodiscard]] bool is_playing(int number) const;
    /// `is_playing`, as a bit for each seat.
    [[nodiscard]] std::uint64_t playing_seats() const;
    [[nodiscard]] Tick now() const { return playback_.history().last(); }
    [[nodiscard]] uikit::Result<> check(const Envelope& envelope) const;
    [[nodiscard]] Message message_on(const Link& link) const;
    /// The last tick that every player has played with our hash.
    [[nodiscard]] Tick settled() const;

    /// Returns whether the message was a greeting that may be from this match.
    uikit::Result<bool> take_play(const Envelope& envelope, const Message& message,
                                  const Play& play);
    /// Closes our own frames up to the input delay, and gives the timeline each tick that is whole.
    void release_ticks();
    /// Whether another player has a seat, and no packet of theirs has come yet.
    [[nodiscard]] bool is_unheard(int seat) const;
    [[nodiscard]] bool has_heard_everyone() const;
    void keep_state();

    // match_timing.cpp
    [[nodiscard]] double ticks_per_second() const;
    /// Where the peer at the other end of a link is by now.
    [[nodiscard]] double estimated_tick(const Link& link) const;
    [[nodiscard]] double leading_tick() const;
    void pass_time(double seconds);
    void drop_silent_players();

    // match_followers.cpp
    [[nodiscard]] Message follow(int seat) const;
    void take_follow(const Envelope& envelope, const Message& message, const Follow& follow);
    [[nodiscard]] Message feed(int number, const Follower& follower) const;
    void take_feed(const Envelope& envelope, const Message& message, const Feed& feed);
    void take_seat(const Welcome& welcome);

    std::shared_ptr<Playback> shared_;
    Playback& playback_;
    LockstepOptions options_;
    std::uint64_t rules_ = 0;
    PeerId id_ = random_id();
    std::set<PeerId> peers_{id_};  // all who are known to belong to this match
    std::set<std::uint64_t> used_invitations_;

    // At most one of these two. A spectator has neither until it joins.
    std::optional<Seats> seats_;
    std::optional<Following> following_;

    std::map<int, Link> links_;  // by seat: the other players whom we have heard and not dropped
    std::map<int, Follower> followers_;
    InputFrame unsent_;
    Pace pace_;
    double clock_ = 0;
    std::deque<std::string> recent_states_;  // for `dump`; the last is that of `now()`
    uikit::Subscription steps_;
    uikit::Subscription frames_;
};

}  // namespace sim_bridge::detail
