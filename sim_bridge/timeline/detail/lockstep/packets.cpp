#include <sim_bridge/timeline/detail/lockstep/packets.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge::detail {
namespace {

struct PacketCheck {
    int players;
    const Schema& commands;

    static bool is_tick(Tick tick) { return tick >= -1 && tick <= max_tick; }
    static bool are_free_ticks(int count) { return count >= 0 && count <= most_free_ticks; }
    [[nodiscard]] bool is_seat(int seat) const { return seat >= 0 && seat < players; }

    template <class Part>
    bool operator()(const std::vector<Part>& parts) const {
        return std::ranges::all_of(parts, *this);
    }
    bool operator()(const Admission& admission) const {
        return is_seat(admission.seat) && are_free_ticks(admission.free_ticks);
    }
    bool operator()(const InputFrame& frame) const {
        return check_bytes(commands, frame.commands) && (*this)(frame.admissions);
    }
    bool operator()(const InputFrames& frames) const {
        return is_tick(frames.first) && (*this)(frames.list);
    }
    bool operator()(const Seat& seat) const { return is_tick(seat.since); }
    bool operator()(const Welcome& welcome) const {
        return std::ssize(welcome.seats) == players && (*this)(welcome.seats) &&
               are_free_ticks(welcome.free_ticks);
    }
    bool operator()(const Departure& departure) const {
        return is_seat(departure.seat) && is_tick(departure.have) && (*this)(departure.frames);
    }
    bool operator()(const Play& play) const {
        return is_tick(play.have_yours) && (*this)(play.frames) && (*this)(play.departures);
    }
    bool operator()(const Follow& /*follow*/) const { return true; }
    bool operator()(const Feed::Row& row) const {
        return check_bytes(commands, row.input.commands) &&
               row.input.senders.size() == load<Count>(row.input.commands) &&
               std::ranges::all_of(row.input.senders, [&](int seat) { return is_seat(seat); });
    }
    bool operator()(const Feed& feed) const {
        return is_tick(feed.first) && is_tick(feed.last) &&
               feed.last - feed.first < ticks_per_packet && (*this)(feed.rows) &&
               (!feed.welcome || (*this)(*feed.welcome));
    }
    bool operator()(const Message& message) const {
        return std::isfinite(message.stamp + message.echo + message.held) && message.delay >= 0 &&
               message.delay <= longest_delay && is_tick(message.tick) &&
               is_tick(message.released) && is_tick(message.agreed) &&
               is_tick(message.first_hash) && std::visit(*this, message.body);
    }
};

}  // namespace

InputFrames InputFrames::after(Tick tick) const {
    InputFrames part{std::clamp(tick + 1, first, last() + 1)};
    std::size_t bytes = 0;
    while (part.last() < last() && std::ssize(part.list) < ticks_per_packet &&
           bytes < bytes_per_packet) {
        part.list.push_back(at(part.last() + 1));
        bytes += part.list.back().commands.size();
    }
    return part;
}

void InputFrames::extend(const InputFrames& more, Tick limit) {
    while (last() + 1 >= more.first && last() < std::min(more.last(), limit)) {
        list.push_back(more.at(last() + 1));
    }
}

void InputFrames::forget_through(Tick tick) {
    const Tick count = std::clamp<Tick>(tick + 1 - first, 0, std::ssize(list));
    list.erase(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(count));
    first += count;
}

uikit::Result<> check_packet(const Packet& packet, int players, const Schema& commands) {
    if (packet.messages.size() <= 2 && PacketCheck{players, commands}(packet.messages)) return {};
    return bad_data("the packet contradicts itself");
}

}  // namespace sim_bridge::detail
