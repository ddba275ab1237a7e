#pragma once

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <sim_bridge/timeline/detail/history.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// What peers send each other. match.hpp explains the protocol.

namespace sim_bridge::detail {

/// A random number that a peer draws when it starts or rejoins. 0 is nobody.
using PeerId = std::uint64_t;

inline constexpr int longest_delay = 64;
inline constexpr int most_free_ticks = 4 * longest_delay;
/// A packet stops taking commands after this many ticks or bytes. The rest follow once it is
/// confirmed.
inline constexpr Tick ticks_per_packet = 256;
inline constexpr std::size_t bytes_per_packet = 32U << 10U;

/// Gives an empty seat to a peer. It travels among a player's commands, so that everyone applies it
/// at the same tick.
struct Admission {
    std::int32_t seat = 0;
    PeerId peer = 0;
    Tick empty_since = 0;  ///< The admission is void if the seat has changed hands since.
    /// Ticks in which the new player has no commands, so that nobody waits while it learns the
    /// news.
    std::int32_t free_ticks = 0;

    SIM_BRIDGE_FIELDS(Admission, seat, peer, empty_since, free_ticks)
};

/// What one player adds to one tick.
struct InputFrame {
    std::string commands{no_commands};
    std::vector<Admission> admissions{};

    SIM_BRIDGE_FIELDS(InputFrame, commands, admissions)
};

/// One player's frames for consecutive ticks.
struct InputFrames {
    Tick first = 1;
    std::vector<InputFrame> list{};

    [[nodiscard]] Tick last() const noexcept { return first + std::ssize(list) - 1; }
    [[nodiscard]] const InputFrame& at(Tick tick) const {
        return list[static_cast<std::size_t>(tick - first)];
    }
    /// The frames after `tick`, as many as fit in a packet.
    [[nodiscard]] InputFrames after(Tick tick) const;
    /// Takes those of `more` that come next, up to `limit`. Repeats, and any beyond a gap, are
    /// ignored.
    void extend(const InputFrames& more, Tick limit);
    void forget_through(Tick tick);

    SIM_BRIDGE_FIELDS(InputFrames, first, list)
};

struct Seat {
    PeerId peer = 0;  ///< 0 until one of the first players has proved that it is in this match.
    Tick since = 0;   ///< When the seat was taken or emptied. This tells its holders apart.
    bool taken = true;

    SIM_BRIDGE_FIELDS(Seat, peer, since, taken)
};

/// What a player needs to begin in the seat that it was admitted to.
struct Welcome {
    std::vector<Seat> seats{};  ///< As of the tick of the admission.
    std::int32_t free_ticks = 0;

    SIM_BRIDGE_FIELDS(Welcome, seats, free_ticks)
};

/// The sender takes nothing more from the player who has held `seat` since `since`.
struct Departure {
    std::int32_t seat = 0;
    Tick since = 0;
    Tick have = 0;         ///< The last of that player's frames that the sender holds.
    InputFrames frames{};  ///< Those that the receiver lacks.

    SIM_BRIDGE_FIELDS(Departure, seat, since, have, frames)
};

/// From one player to another.
struct Play {
    /// The sender has no proof yet of who holds the receiver's seat, so `Message::to` is a guess.
    bool greeting = false;
    Tick since = 0;  ///< Of the sender's seat.
    Tick have_yours = 0;
    InputFrames frames{};
    std::vector<Departure> departures{};

    SIM_BRIDGE_FIELDS(Play, greeting, since, have_yours, frames, departures)
};

/// From a spectator, or a player who is rejoining, to a player.
struct Follow {
    bool ready = false;  ///< The sender has caught up, and its hashes agree.
    bool gone = false;   ///< The sender has quit.

    SIM_BRIDGE_FIELDS(Follow, ready, gone)
};

/// The answer to `Follow`: the input of ticks that every player has played alike.
struct Feed {
    struct Row {
        Tick tick = 0;
        TickInput input{};

        SIM_BRIDGE_FIELDS(Row, tick, input)
    };

    Tick first = 1;
    Tick last = 0;
    std::vector<Row> rows{};    ///< Ticks in which nothing happened are left out.
    std::uint64_t playing = 0;  ///< A bit for each seat.
    std::optional<Welcome> welcome{};

    SIM_BRIDGE_FIELDS(Feed, first, last, rows, playing, welcome)
};

struct Message {
    PeerId to = 0;
    double stamp = 0;        ///< The sender's clock.
    double echo = -1;        ///< The last stamp that the sender has had from the receiver.
    double held = 0;         ///< How long ago the sender had it.
    std::int32_t delay = 0;  ///< The input delay that the sender asks for.
    Tick tick = 0;           ///< The last that the sender has played; in a feed, the last on offer.
    Tick released = 0;       ///< The last for which the sender has all input.
    Tick agreed = 0;         ///< The last of the receiver's hashes that the sender found equal.
    Tick first_hash = 0;
    std::vector<std::uint64_t> hashes{};
    std::variant<Play, Follow, Feed> body{};

    SIM_BRIDGE_FIELDS(Message, to, stamp, echo, held, delay, tick, released, agreed, first_hash,
                      hashes, body)
};

struct Envelope {
    std::uint64_t rules = 0;  ///< A hash of all that peers must have in common.
    PeerId peer = 0;          ///< The sender.
    std::int32_t from = 0;
    std::int32_t to = 0;

    SIM_BRIDGE_FIELDS(Envelope, rules, peer, from, to)
};

struct Packet {
    static constexpr char kind = 3;
    static constexpr std::string_view name = "a packet";
    static constexpr std::size_t max_bytes = 16U << 20U;

    Envelope envelope{};
    /// At most two: one for the seat's holder, and one for a peer who is about to take it.
    std::vector<Message> messages{};

    SIM_BRIDGE_FIELDS(Packet, envelope, messages)
};

struct Invitation {
    static constexpr char kind = 4;
    static constexpr std::string_view name = "an invitation";
    static constexpr std::size_t max_bytes = 1U << 30U;

    Envelope envelope{};
    std::uint64_t serial = 0;  ///< Random, so that a used invitation is recognised.
    Tick tick = 0;
    std::string state{};
    std::uint64_t playing = 0;    ///< A bit for each seat.
    std::vector<PeerId> peers{};  ///< All who are known to have played in this match.

    SIM_BRIDGE_FIELDS(Invitation, envelope, serial, tick, state, playing, peers)
};

/// Refuses numbers out of range and commands that cannot be read. All other code relies on this.
uikit::Result<> check_packet(const Packet& packet, int players, const Schema& commands);

/// On the wire: a byte for the kind and its version, the fields, and XXH3-64 of both.
template <class Letter>
std::string seal(const Letter& letter) {
    const std::string bytes = Letter::kind + encode(letter);
    return bytes + encode(hash_bytes(bytes));
}

template <class Letter>
uikit::Result<> unseal(std::string_view bytes, Letter& letter) {
    if (bytes.size() > Letter::max_bytes) {
        return make_error(ErrorCode::too_large, Letter::name, " has at most ", Letter::max_bytes,
                          " bytes, and this has ", bytes.size());
    }
    const std::size_t size = bytes.size() - (std::min)(bytes.size(), sizeof(std::uint64_t));
    if (size == 0 ||
        hash_bytes(bytes.substr(0, size)) != load<std::uint64_t>(bytes.data() + size)) {
        return bad_data("the message is damaged: its checksum does not match");
    }
    if (bytes[0] == Letter::kind) return decode(bytes.substr(1, size - 1), letter);
    return bad_data("the message is not ", Letter::name, " in this build's format");
}

}  // namespace sim_bridge::detail
