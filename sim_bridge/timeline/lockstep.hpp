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

struct LockstepOptions {
    int players = 2;  ///< From 1 to 64.
    int me = 0;       ///< From 0.
    /// Ticks that a command waits beyond the next one, from 1 to 64. While packets arrive within
    /// that time, nobody stalls.
    int input_delay = 3;
};

/// A peer's hash differs from ours.
struct Desync {
    Tick tick = 0;
    int player = 0;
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
    /// Attaches to a timeline at its last tick, in place of any earlier lockstep. Every peer starts
    /// from the same tick, setup and input delay. If `me` is not one of the players, the mistake is
    /// reported, the timeline runs alone and every packet is refused.
    Lockstep(AnyTimeline& timeline, const LockstepOptions& options);
    Lockstep(Lockstep&&) noexcept;
    Lockstep& operator=(Lockstep&&) noexcept;
    /// Detaches from the timeline, which then runs alone.
    ~Lockstep();

    /// The packet to send to a player: the commands and hashes that they have not confirmed yet.
    [[nodiscard]] std::string packet_for(int player);
    /// Takes a peer's packet. One that is damaged, or from another match or build, is refused.
    uikit::Result<> receive(std::string_view packet);
    /// Whether the next tick lacks this player's commands.
    [[nodiscard]] bool waits_for(int player) const;

    /// The earliest tick at which a peer's hash differed. The timeline stays where it is until one
    /// of the two rejoins; keep exchanging packets, so that the other learns of it too.
    [[nodiscard]] std::optional<Desync> desync() const;
    /// A replay of the last few ticks with all their states; after a desync, from the last agreed
    /// tick. `compare` on two peers' dumps names the cause.
    [[nodiscard]] Replay dump() const;

    /// A message with this peer's state, for a player who lost theirs or diverged. Send it
    /// reliably.
    [[nodiscard]] std::string invitation_for(int player);
    /// Starts the timeline's history again from an invitation. Play resumes once every peer has
    /// answered. Commands of ours that no peer had received are lost.
    uikit::Result<> rejoin(std::string_view invitation);

private:
    std::unique_ptr<detail::Match> match_;
};

}  // namespace sim_bridge
