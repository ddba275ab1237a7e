// Two processes play a tug of war over UDP, with ENet. The first prints its port, and the second
// reads it:
//
//     lockstep_udp host | lockstep_udp join

#include <sim_bridge/timeline/lockstep.hpp>

#include <enet/enet.h>

#include <chrono>
#include <cstdio>
#include <iostream>
#include <string>
#include <string_view>
#include <thread>

namespace {

struct Pull {
    std::int32_t strength = 0;
    SIM_BRIDGE_FIELDS(Pull, strength)
};

struct TugOfWar {
    using Command = Pull;

    void step(std::span<const Pull> pulls, const sim_bridge::Players& players) {
        for (std::size_t i = 0; i < pulls.size(); ++i) {
            rope += players.sender(i) == 0 ? -pulls[i].strength : pulls[i].strength;
        }
        if (players.has_left(0) || players.has_left(1)) abandoned = true;
    }
    [[nodiscard]] bool finished() const { return abandoned; }

    std::int64_t rope = 0;
    bool abandoned = false;
    SIM_BRIDGE_FIELDS(TugOfWar, rope, abandoned)
};

/// Waits for the other process, and gives null if it does not come.
ENetPeer* meet(ENetHost* host, int me) {
    ENetAddress address = host->address;
    if (me == 0) {
        std::cout << address.port << '\n' << std::flush;
    } else if (std::cin >> address.port) {
        enet_host_connect(host, &address, 1, 0);
    }
    ENetEvent event;
    const bool met = enet_host_service(host, &event, 30'000) > 0;
    return met && event.type == ENET_EVENT_TYPE_CONNECT ? event.peer : nullptr;
}

/// Hands the lockstep all that has arrived, and sends its packet. Returns whether the peer is
/// there.
bool exchange(sim_bridge::Lockstep& lockstep, ENetPeer* peer, int player) {
    for (ENetEvent event; enet_host_service(peer->host, &event, 0) > 0;) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        const ENetPacket& packet = *event.packet;
        const auto taken =
            lockstep.receive(std::string(packet.data, packet.data + packet.dataLength));
        if (!taken) std::fprintf(stderr, "%s\n", taken.error().message().c_str());
        enet_packet_destroy(event.packet);
    }
    if (peer->state != ENET_PEER_STATE_CONNECTED) return false;

    // The lockstep repeats what is lost, so ENet need not.
    const std::string bytes = lockstep.packet_for(player);
    const auto flags = ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
    if (enet_peer_send(peer, 0, packet) != 0) enet_packet_destroy(packet);
    enet_host_flush(peer->host);
    return true;
}

bool play(ENetPeer* peer, int me) {
    sim_bridge::Timeline<TugOfWar> timeline({});
    sim_bridge::Lockstep lockstep(timeline, {.players = 2, .me = me});
    const int other = 1 - me;
    const auto pulling = timeline.subscribe<sim_bridge::Stepped>([&] {
        if (timeline.tick() <= 10) timeline.send({.strength = 2 + me});
        if (timeline.tick() == 75 && me == 0) lockstep.drop(me);
    });

    for (enet_uint32 before = enet_time_get(); !timeline.sim().finished();) {
        if (!exchange(lockstep, peer, other)) lockstep.drop(other);
        const enet_uint32 now = enet_time_get();
        timeline.advance((now - before) / 1000.0);
        before = now;

        if (lockstep.desync()) return false;
        const bool have_quit = lockstep.status(me).presence == sim_bridge::Presence::absent;
        if (have_quit && peer->state != ENET_PEER_STATE_CONNECTED) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));  // a game would draw here
    }
    std::cout << "player " << other << " left with the rope at " << timeline.sim().rope << '\n';
    enet_peer_disconnect_now(peer, 0);
    return true;
}

}  // namespace

int main(int count, char** arguments) {
    const std::string_view role = count == 2 ? arguments[1] : "";
    if (role != "host" && role != "join") {
        std::fputs("Usage: lockstep_udp host | lockstep_udp join\n", stderr);
        return 2;
    }
    const int me = role == "host" ? 0 : 1;
    ENetAddress loopback{.host = 0, .port = ENET_PORT_ANY};
    if (enet_initialize() != 0 || enet_address_set_host_ip(&loopback, "127.0.0.1") != 0) return 1;

    ENetHost* host = enet_host_create(&loopback, 1, 1, 0, 0);
    ENetPeer* peer = host != nullptr ? meet(host, me) : nullptr;
    if (peer == nullptr) std::fputs("lockstep_udp: the other player did not come\n", stderr);
    const bool played = peer != nullptr && play(peer, me);
    enet_host_destroy(host);
    enet_deinitialize();
    return played ? 0 : 1;
}
