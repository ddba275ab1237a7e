#pragma once

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/lockstep.hpp>
#include <tests/support/checks.hpp>

#include <array>
#include <functional>
#include <map>
#include <memory>

/// Peers on a mock network, playing a sim whose state depends on everything that it is told.
namespace network {

using sim_bridge::Presence;
using sim_bridge::Tick;

struct Pay {
    std::int32_t coins = 1;
    SIM_BRIDGE_FIELDS(Pay, coins)
};

struct Bank {
    using Command = Pay;

    void step(std::span<const Pay> commands, const sim_bridge::Players& players) {
        for (std::size_t seat = 0; seat < paid.size(); ++seat) {
            if (players.has_left(static_cast<int>(seat))) ++left.at(seat);
            if (players.has_joined(static_cast<int>(seat))) ++joined.at(seat);
        }
        for (std::size_t i = 0; i < commands.size(); ++i) {
            paid.at(static_cast<std::size_t>(players.sender(i))) += commands[i].coins;
            order = order * 31 + static_cast<std::uint64_t>(players.sender(i));
        }
        order = order * 31 + players.left * 3 + players.joined;
    }

    std::array<std::int32_t, 8> paid{};
    std::array<std::int32_t, 8> left{};
    std::array<std::int32_t, 8> joined{};
    std::uint64_t order = 0;
    SIM_BRIDGE_FIELDS(Bank, paid, left, joined, order)
};

struct Peer {
    Peer(const sim_bridge::LockstepOptions& options, const Bank& bank)
        : timeline(bank, {.keyframe_budget = 1 << 16}), lockstep(timeline, options) {}

    sim_bridge::Timeline<Bank> timeline;
    sim_bridge::Lockstep lockstep;
    int sent = 0;
    bool frozen = false;  // neither plays nor sends, as in a hitch
};

struct Quality {
    int latency = 0;  // frames
    int jitter = 0;
    int loss_percent = 0;
};

class Network {
public:
    Network(int players, Quality chosen, std::uint64_t seed = 1,
            sim_bridge::LockstepOptions options = {})
        : quality(chosen), random(seed), options_(options) {
        options_.players = players;
        for (int me = 0; me < players; ++me) start(me);
    }

    Peer& operator[](int number) { return *peers.at(number); }
    Presence presence(int number) { return (*this)[number].lockstep.status(number).presence; }

    /// Starts a peer's program, in place of any that ran.
    Peer& start(int me, const Bank& bank = {}) {
        sim_bridge::LockstepOptions options = options_;
        options.me = me;
        return *(peers[me] = std::make_unique<Peer>(options, bank));
    }
    void invite(int guest, int host) {
        test::ok((*this)[guest].lockstep.rejoin((*this)[host].lockstep.invitation_for(guest)));
    }

    void run(double seconds) {
        for (const int end = frame_ + static_cast<int>(seconds * frames_per_second); frame_ < end;
             ++frame_) {
            deliver();
            for (auto& [me, peer] : peers) {
                if (!peer->frozen) play_frame(me, *peer);
            }
        }
    }

    /// Every peer who takes part has got to `tick`, through the same inputs and states.
    void check_agreement(Tick tick) {
        const Peer* first = nullptr;
        for (const auto& [me, peer] : peers) {
            if (presence(me) == Presence::absent) continue;
            CAPTURE(me);
            CHECK(!peer->lockstep.desync());
            REQUIRE(peer->timeline.replay().first_tick() <= tick);
            REQUIRE(peer->timeline.tick() >= tick);
            if (first == nullptr) first = peer.get();
            CHECK(peer->timeline.replay().hash(tick) == first->timeline.replay().hash(tick));
        }
        CHECK(first != nullptr);
    }

    Quality quality;
    uikit::Random random;
    int frames_per_second = 60;
    bool paying = true;
    std::function<bool(int from, int to)> is_cut = [](int, int) { return false; };
    std::function<void(std::string& packet)> on_send = [](std::string&) {};
    std::map<int, std::unique_ptr<Peer>> peers;
    int refusals = 0;
    std::size_t largest_packet = 0;

private:
    void play_frame(int me, Peer& peer) {
        if (paying && random.below(4) == 0 && presence(me) == Presence::playing) {
            peer.timeline.send({});
            ++peer.sent;
        }
        peer.timeline.advance(1.0 / frames_per_second);
        for (const auto& [to, other] : peers) {
            if (to == me || std::min(to, me) >= options_.players || is_cut(me, to)) continue;
            std::string packet = peer.lockstep.packet_for(to);
            largest_packet = std::max(largest_packet, packet.size());
            on_send(packet);
            if (random.between(0, 99) < quality.loss_percent) continue;
            const auto due = [&] {
                return frame_ + quality.latency + random.between(0, quality.jitter);
            };
            if (quality.jitter > 0 && random.below(10) == 0)
                in_flight_.insert({due(), {to, packet}});
            in_flight_.insert({due(), {to, std::move(packet)}});
        }
    }

    void deliver() {
        for (auto next = in_flight_.begin(); next != in_flight_.end() && next->first <= frame_;) {
            const auto peer = peers.find(next->second.first);
            if (peer != peers.end() && !peer->second->lockstep.receive(next->second.second))
                ++refusals;
            next = in_flight_.erase(next);
        }
    }

    sim_bridge::LockstepOptions options_;
    std::multimap<std::int64_t, std::pair<int, std::string>> in_flight_;
    int frame_ = 0;
};

}  // namespace network
