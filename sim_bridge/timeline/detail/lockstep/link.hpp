#pragma once

#include <sim_bridge/timeline/detail/history.hpp>
#include <sim_bridge/timeline/detail/lockstep/packets.hpp>

#include <optional>

namespace sim_bridge::detail {

/// What we know of one peer: how long packets take, how far it has played, and whether its hashes
/// equal ours. `now` is always our own clock, in seconds.
class Link {
public:
    Link() = default;
    /// Hashes up to `start` count as compared.
    Link(PeerId id, Tick start, double now)
        : peer(id), tick(start), agreed(start), confirmed_(start), echoed_(now) {}

    /// A message with its addressee, times and confirmations filled in.
    [[nodiscard]] Message start_message(double now) const;
    /// Adds the hashes up to `last` that the peer has not confirmed.
    void add_hashes(Message& message, const History& history, Tick last) const;
    /// Takes the stamp of a message that may not be meant for us, so as to echo it.
    void hear_stamp(const Message& message, double now);
    /// Takes a message that is addressed to us.
    void hear(const Message& message, const History& history, double now);
    /// Updates the estimates. Once a frame, so that a burst of packets counts as one sample.
    void sample(double now);
    void forgive_silence(double now) { echoed_ = now; }

    [[nodiscard]] double silence(double now) const noexcept { return now - echoed_; }
    [[nodiscard]] double round_trip() const noexcept { return round_trip_; }
    /// The seconds within which a command nearly always arrives, lost packets included.
    [[nodiscard]] double delivery_time() const noexcept { return age_ / 2 + 2 * age_spread_; }

    PeerId peer = 0;
    Tick tick = 0;     ///< The last that the peer has played.
    Tick agreed = -1;  ///< The last of the peer's hashes that we found equal.
    std::optional<Tick> mismatch{};
    int wanted_delay = 0;

private:
    Tick confirmed_ = -1;  // the last of our hashes that the peer found equal

    double their_stamp_ = -1;
    double heard_at_ = 0;
    double echoed_ = 0;  // our latest stamp that came back

    std::optional<double> new_round_trip_{};
    std::optional<double> echoed_at_last_sample_{};
    double round_trip_ = 0;
    double age_ = 0;  // how old `echoed_` gets before a newer one comes
    double age_spread_ = 0;
};

}  // namespace sim_bridge::detail
