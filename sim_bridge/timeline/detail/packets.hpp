#pragma once

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge::detail {

/// One player's lists of commands for consecutive ticks.
struct Frames {
    Tick first = 1;
    std::vector<std::string> lists{};

    [[nodiscard]] Tick last() const noexcept { return first + std::ssize(lists) - 1; }
    [[nodiscard]] const std::string& at(Tick tick) const {
        return lists[static_cast<std::size_t>(tick - first)];
    }
    [[nodiscard]] Frames after(Tick tick) const {
        const Tick start = std::clamp(tick + 1, first, last() + 1);
        return {start, {lists.begin() + static_cast<std::ptrdiff_t>(start - first), lists.end()}};
    }
    /// Takes those of `more` that come next. Repeats, and any beyond a gap, are ignored.
    void extend(const Frames& more) {
        while (last() + 1 >= more.first && last() < more.last())
            lists.push_back(more.at(last() + 1));
    }

    SIM_BRIDGE_FIELDS(Frames, first, lists)
};

struct Envelope {
    std::uint64_t match = 0;  ///< A hash of all that peers must have in common.
    std::int32_t from = 0;
    std::int32_t to = 0;

    SIM_BRIDGE_FIELDS(Envelope, match, from, to)
};

/// A player's epoch counts their rejoins. What was said in or to an earlier epoch no longer holds.
struct Packet {
    static constexpr char kind = 1;
    static constexpr std::string_view name = "a packet";

    Envelope envelope{};
    std::uint32_t epoch = 0;
    std::uint32_t your_epoch = 0;
    Frames mine{};
    /// What the receiver sent in an earlier epoch and lacks now. Usually empty.
    Frames yours{};
    Tick have_mine = 0;
    Tick have_yours = 0;
    Tick agreed = 0;
    Tick first_hash = 0;
    std::vector<std::uint64_t> hashes{};

    SIM_BRIDGE_FIELDS(Packet, envelope, epoch, your_epoch, mine, yours, have_mine, have_yours,
                      agreed, first_hash, hashes)
};

struct Invitation {
    static constexpr char kind = 2;
    static constexpr std::string_view name = "an invitation";

    Envelope envelope{};
    Tick tick = 0;
    std::string state{};
    std::vector<std::uint32_t> epochs{};
    std::vector<Frames> frames{};

    SIM_BRIDGE_FIELDS(Invitation, envelope, tick, state, epochs, frames)
};

/// On the wire: a byte for the kind and its version, the fields, and XXH3-64 of both.
template <class Message>
std::string seal(const Message& message) {
    const std::string bytes = Message::kind + encode(message);
    return bytes + encode(hash_bytes(bytes));
}

template <class Message>
uikit::Result<> unseal(std::string_view bytes, Message& message) {
    const std::size_t size = bytes.size() - std::min(bytes.size(), sizeof(std::uint64_t));
    if (size == 0 ||
        hash_bytes(bytes.substr(0, size)) != load<std::uint64_t>(bytes.data() + size)) {
        return bad_data("the message is damaged: its checksum does not match");
    }
    if (bytes[0] == Message::kind) return decode(bytes.substr(1, size - 1), message);
    return bad_data("the message is not ", Message::name, " in this build's format");
}

}  // namespace sim_bridge::detail
