#pragma once

#include <sim_bridge/timeline/replay.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/result.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace sim_bridge {

namespace detail {
class Match;
}

inline constexpr int max_spectators = 1024;
/// The number that stands for a spectator wherever a `Lockstep` takes a player's. `index` counts
/// from 0, among the spectators of one player.
constexpr int spectator(int index) noexcept {
    return max_players + index;
}

struct LockstepOptions {
    int players = 2;  ///< The number of seats, from 1 to 64.
    int me = 0;       ///< A seat from 0, or a `spectator`.
    /// The fewest ticks that a command waits beyond the next one, from 1 to 64. The delay rises
    /// above this as far as the slowest link needs.
    int input_delay = 3;
    /// The most that this peer asks the delay to rise to, up to 64.
    int max_input_delay = 64;
    /// Seconds without an answer after which a player is dropped. With 0, only `drop` does that.
    double timeout = 10;
};

/// A peer's hash differs from ours.
struct Desync {
    Tick tick = 0;
    int player = 0;
};

enum class Presence {
    absent,    ///< Dropped, or a spectator who has not joined. An invitation is the way in.
    watching,  ///< A spectator, or a player who has rejoined and is catching up.
    playing,
};

/// How a peer is doing, as far as this one knows. Times come from the timeline's `advance`.
struct PeerStatus {
    Presence presence = Presence::absent;
    double round_trip = 0;  ///< In seconds, smoothed. 0 until it has been measured.
    double silence = 0;     ///< Seconds since we sent the last packet that the peer has answered.
    double lag = 0;         ///< Ticks behind the player who is furthest ahead.
};

/// Keeps one timeline in step with those of other players, over any transport.
///
/// The game goes on calling the timeline's `advance` and `send`. A tick runs once every player's
/// commands for it are here, in the order of the players. Each frame, give every peer its
/// `packet_for` and pass what arrives to `receive`. Packets may be late, lost, repeated or
/// reordered. They are checksummed but not authenticated. Use a lockstep only on its timeline's
/// thread.
class Lockstep {
public:
    /// Starts a new match at the timeline's last tick, in place of any earlier lockstep. Every peer
    /// has the same tick, setup, `players` and `input_delay`. If `me` is neither a player nor a
    /// spectator, the mistake is reported, the timeline runs alone and every packet is refused.
    Lockstep(AnyTimeline& timeline, const LockstepOptions& options);
    Lockstep(Lockstep&&) noexcept;
    Lockstep& operator=(Lockstep&&) noexcept;
    /// Detaches from the timeline, which then runs alone.
    ~Lockstep();

    /// The packet to send to a player or a spectator: all that they have not confirmed yet.
    [[nodiscard]] std::string packet_for(int player);
    /// Takes a peer's packet, of up to 16 MiB. One that is damaged, or from another match or build,
    /// is refused and does no harm, so carry on after an error.
    uikit::Result<> receive(std::string_view packet);

    /// Whether the next tick lacks this player's commands.
    [[nodiscard]] bool waits_for(int player) const;
    /// How a player or a spectator is doing. `me` may be asked about too.
    [[nodiscard]] PeerStatus status(int player) const;
    /// The ticks that a command waits now: the most that any player has asked for.
    [[nodiscard]] int input_delay() const;

    /// Takes a player out of the match. One peer's call is enough: the others agree on that
    /// player's last tick, and the sim learns of it through `Players`. To quit, drop `me`, and keep
    /// sending packets for a moment.
    void drop(int player);

    /// The earliest tick at which a peer's hash differed. The timeline stays where it is until one
    /// of the two rejoins or is dropped; keep exchanging packets, so that the other learns of it
    /// too.
    [[nodiscard]] std::optional<Desync> desync() const;
    /// A replay of the last few ticks with all their states; after a desync, from the last agreed
    /// tick. `compare` on two peers' dumps names the cause.
    [[nodiscard]] Replay dump() const;

    /// A message with this peer's state, for a spectator, or for whoever is to take a player's seat
    /// after a crash, a drop or a desync. Send it reliably. It has no effect until it is used.
    [[nodiscard]] std::string invitation_for(int player);
    /// Starts the timeline's history again from an invitation, and catches up with the match. A
    /// player then takes the seat, from which any earlier holder is dropped. Commands of ours that
    /// no peer had received are lost.
    uikit::Result<> rejoin(std::string_view invitation);

private:
    std::unique_ptr<detail::Match> match_;
};

}  // namespace sim_bridge
