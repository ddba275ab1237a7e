#include <sim_bridge/timeline/detail/lockstep/packets.hpp>
#include <tests/sim_bridge/timeline/network.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

using network::Network;
using sim_bridge::Presence;
using sim_bridge::spectator;
using sim_bridge::Tick;

namespace {

constexpr network::Quality bad_link{.latency = 2, .jitter = 6, .loss_percent = 20};

std::vector<int> peers_who_are(Network& net, Presence presence) {
    std::vector<int> found;
    for (const auto& [me, peer] : net.peers) {
        if (net.presence(me) == presence) found.push_back(me);
    }
    return found;
}

/// Players crash, quit, are thrown out and come back, and spectators come and go.
void play_eventful_match(int players, std::uint64_t seed, int events) {
    CAPTURE(players);
    CAPTURE(seed);
    uikit::Random dice(seed, 1);
    const auto roll = [&](int most) { return static_cast<int>(dice.between(0, most)); };
    const auto pick = [&](const std::vector<int>& from) { return from[dice.below(from.size())]; };
    Network net(players, {.latency = roll(3), .jitter = roll(4), .loss_percent = roll(30)}, seed,
                {.timeout = 1.5});
    net.frames_per_second = 20;
    net.run(1);

    // One player stays throughout, so that there is always a match to come back to.
    const int keeper = roll(players - 1);
    for (int event = 0; event < events; ++event) {
        const int seat = (keeper + 1 + roll(players - 2)) % players;
        const std::vector<int> playing = peers_who_are(net, Presence::playing);
        const int host = pick(playing);
        switch (roll(5)) {
            case 0: net.peers.erase(seat); break;
            case 1:
                if (net.peers.contains(seat)) net[seat].lockstep.drop(seat);
                break;
            case 2: net[keeper].lockstep.drop(seat); break;
            case 3: {
                const int guest = spectator(roll(1));
                net.start(guest);
                net.invite(guest, host);
                break;
            }
            default:
                if (host == seat) break;
                if (!net.peers.contains(seat) || roll(1) == 0) net.start(seat);
                net.invite(seat, host);
        }
        net.run(roll(12) * 0.05);
    }

    // Whoever is left out, or had its state from a player who then failed, is invited again.
    net.run(8);
    for (const auto& [me, peer] : net.peers) {
        CHECK(!(net.presence(me) == Presence::playing && peer->lockstep.desync()));
        if (me == keeper) continue;
        if (net.presence(me) == Presence::absent || peer->lockstep.desync()) net.invite(me, keeper);
    }
    net.run(6);
    const Tick tick = net[keeper].timeline.tick();
    net.run(3);
    CHECK(net[keeper].timeline.tick() > tick + 45);
    net.check_agreement(tick);
    for (const auto& [me, peer] : net.peers) {
        CAPTURE(me);
        CHECK(net.presence(me) == (me < players ? Presence::playing : Presence::watching));
    }
    CHECK(net[keeper].timeline.sim().left.at(static_cast<std::size_t>(keeper)) == 0);
}

}  // namespace

TEST_CASE("every command runs once on every peer, under its sender's number") {
    Network net(3, bad_link);
    net.run(2);
    net.paying = false;
    net.run(1.5);
    net.check_agreement(60);
    for (int me = 0; me < 3; ++me) {
        CHECK(net[2].timeline.sim().paid.at(static_cast<std::size_t>(me)) == net[me].sent);
    }
    CHECK(net.refusals == 0);
}

TEST_CASE("two players go on alike when a third's last packets reached only one of them") {
    for (const bool says_goodbye : {false, true}) {
        Network net(3, {.latency = 1});
        net.run(0.5);
        net.is_cut = [](int from, int to) { return from == 2 && to == 1; };
        net[2].timeline.send({1000});
        net.run(0.1);
        if (says_goodbye) net[2].lockstep.drop(2);
        net.run(0.1);
        net.peers.erase(2);
        net.run(says_goodbye ? 2 : 12);
        net.check_agreement(60);
        CHECK(net[1].timeline.sim().paid[2] >= 1000);
        CHECK(net[1].timeline.sim().left[2] == 1);
        CHECK(net[1].lockstep.status(2).presence == Presence::absent);
        CHECK(!net[1].lockstep.waits_for(2));
    }
}

TEST_CASE("the others agree even if the only peer who heard the quitter fails next") {
    for (int frames = 0; frames < 6; ++frames) {
        Network net(4, {.latency = 1}, 1, {.timeout = 0.5});
        net.run(0.3);
        net.is_cut = [](int from, int to) { return from == 3 && to != 2; };
        net.run(0.1);
        net.peers.erase(3);
        net[0].lockstep.drop(3);
        net.is_cut = [](int from, int to) { return from == 2 && to == 0; };
        net.run(frames / 60.0);
        net.peers.erase(2);
        net.run(2);
        net.check_agreement(30);
    }
}

TEST_CASE("no last tick is chosen while one player still listens to a peer who knows more") {
    Network net(4, {});
    net.run(0.3);
    const auto run_with_only = [&](std::set<std::pair<int, int>> links) {
        net.is_cut = [&](int from, int to) { return !links.contains(std::minmax(from, to)); };
        net.run(0.2);
    };
    run_with_only({{0, 1}, {0, 2}, {1, 2}, {2, 3}});
    net.peers.erase(3);
    net[0].lockstep.drop(3);
    run_with_only({{0, 1}});
    net[0].lockstep.drop(2);
    run_with_only({{1, 2}});
    net.peers.erase(2);
    net.is_cut = [](int, int) { return false; };
    net.run(1);
    net.check_agreement(35);
}

TEST_CASE("a quitter's last command runs, and a player who never came can be dropped") {
    Network net(3, {.latency = 1});
    net.peers.erase(2);
    net.paying = false;
    net.frames_per_second = 10;
    net.run(25);
    CHECK(net[0].timeline.tick() == 0);
    net[1].lockstep.drop(2);
    net.run(1);
    net[1].timeline.send({7});
    net[1].lockstep.drop(1);
    net.run(2);
    CHECK(net.presence(1) == Presence::absent);
    CHECK(net[0].timeline.sim().paid[1] == 7);
    CHECK(net[0].timeline.sim().left == std::array{0, 1, 1, 0, 0, 0, 0, 0});
}

TEST_CASE("a player who is cut off learns of the drop, and does not play on apart") {
    for (const bool deaf_only : {false, true}) {
        Network net(3, {.latency = 1}, 1, {.timeout = 1});
        net.run(0.5);
        net.is_cut = [&](int from, int to) { return to == 0 || (from == 0 && !deaf_only); };
        net.run(1.6);
        CHECK(net[0].lockstep.status(1).silence > 1.5);
        net.is_cut = [](int, int) { return false; };
        net.run(1);
        CHECK(net.presence(0) == Presence::absent);
        CHECK(net[0].timeline.tick() < 25);
        net.check_agreement(50);

        net.invite(0, 2);
        net.run(2);
        CHECK(net.presence(0) == Presence::playing);
        CHECK(net[1].timeline.sim().joined[0] == 1);
        net.check_agreement(110);
    }
}

TEST_CASE("our own hitch, a pause or a timeout of 0 drops nobody") {
    Network net(2, {.latency = 1});
    net.run(0.5);
    net[0].timeline.advance(60);
    net[1].timeline.pause();
    net[1].timeline.advance(60);
    net[1].timeline.play();
    net.run(0.5);
    CHECK(net[0].lockstep.status(1).presence == Presence::playing);
    CHECK(net[1].lockstep.status(0).presence == Presence::playing);

    Network patient(2, {}, 1, {.timeout = 0});
    patient.frames_per_second = 5;
    patient.run(1);
    patient.peers.erase(1);
    patient.run(60);
    CHECK(patient[0].lockstep.waits_for(1));
}

TEST_CASE("no packet of a match harms its rematch, whenever it arrives") {
    Network old(2, {});
    std::vector<std::array<std::string, 2>> stale;
    for (const double seconds : {0.0, 0.02, 0.02, 1.0}) {
        old.run(seconds);
        stale.push_back({old[1].lockstep.packet_for(0), old[0].lockstep.packet_for(1)});
    }
    for (const auto& packets : stale) {
        for (const int frame : {0, 1, 2, 5}) {
            Network rematch(2, {.latency = 1});
            rematch.run((frame + 0.5) / 60);
            const auto got = rematch[0].lockstep.receive(packets[0]);
            static_cast<void>(rematch[1].lockstep.receive(packets[1]));
            // Only a greeting that comes before the real one cannot be told from it.
            if (frame == 5 || &packets == &stale.back()) {
                CHECK(test::refusal(got) == test::Containing{"another match"});
            }
            rematch.run(1);
            rematch.check_agreement(25);
        }
    }
    Network rematch(2, {});
    rematch.run(0.1);
    CHECK(test::refusal(rematch[1].lockstep.rejoin(old[0].lockstep.invitation_for(1))) ==
          test::Containing{"another match"});
}

TEST_CASE("an invitation that is thrown away changes nothing") {
    Network net(3, {.latency = 1});
    net.run(0.5);
    CHECK(!net[0].lockstep.invitation_for(1).empty());
    net.run(1.5);
    net.check_agreement(58);
    CHECK(net[0].timeline.sim().left[1] == 0);
}

TEST_CASE("a player who diverged rejoins, and the others go on") {
    Network net(3, bad_link);
    net.start(2, {.order = 1});
    net.run(1);
    REQUIRE(net[0].lockstep.desync());
    CHECK(net[0].lockstep.desync()->player == 2);
    net.invite(2, 1);
    net.run(4);
    net.check_agreement(80);
    CHECK(net.presence(2) == Presence::playing);
    CHECK(net.refusals == 0);
}

TEST_CASE("the delay follows the round trip up and down, and the match keeps its speed") {
    Network net(3, {.latency = 9});  // 150 ms
    net.run(10);
    for (int me = 0; me < 3; ++me) {
        CHECK(net[me].timeline.tick() >= 297);
        CHECK(net[me].timeline.tick() <= 301);
        CHECK(net[me].lockstep.input_delay() == 6);
        const double round_trip = net[me].lockstep.status((me + 1) % 3).round_trip;
        CHECK(std::abs(round_trip - 0.3) < 0.04);  // the clock ticks once a frame, at both ends
    }
    net.quality.latency = 1;
    net.run(8);
    CHECK(net[0].lockstep.input_delay() == 3);

    Network fixed(2, {.latency = 9}, 1, {.max_input_delay = 3});
    fixed.run(2);
    CHECK(fixed[0].lockstep.input_delay() == 3);
}

TEST_CASE("a slow link that also jitters and loses packets keeps the speed") {
    Network net(2, {.latency = 7, .jitter = 4, .loss_percent = 10});
    net.run(20);
    CHECK(net[0].timeline.tick() >= 594);
    CHECK(net[0].timeline.tick() <= 603);
    CHECK(net[0].lockstep.input_delay() <= 9);
}

TEST_CASE("a peer that fell behind shows its lag, and catches up") {
    Network net(2, {.latency = 1}, 1, {.input_delay = 20});
    net.run(1);
    net[1].frozen = true;
    net.run(0.5);
    net[1].frozen = false;
    CHECK(net[0].lockstep.status(1).lag == doctest::Approx(15).epsilon(0.1));
    CHECK(net[1].lockstep.status(1).lag == doctest::Approx(15).epsilon(0.1));
    net.run(1);
    CHECK(net[0].lockstep.status(1).lag < 2.5);
    CHECK(net[0].timeline.tick() >= 74);
    CHECK(net[1].timeline.tick() >= 72);
}

TEST_CASE("a spectator joins late, catches up, and holds nobody up") {
    Network net(2, {.latency = 2});
    net.run(1);
    const std::string invitation = net[1].lockstep.invitation_for(spectator(0));
    net.run(10);
    network::Peer& watcher = net.start(spectator(0));
    CHECK(net.presence(spectator(0)) == Presence::absent);
    test::ok(watcher.lockstep.rejoin(invitation));
    watcher.timeline.send({1000});
    net.run(3);
    net.check_agreement(net[0].timeline.tick() - 12);
    CHECK(net[1].lockstep.status(spectator(0)).presence == Presence::watching);
    CHECK(!watcher.timeline.is_live());

    watcher.frozen = true;
    net.run(12);
    CHECK(net[0].timeline.tick() >= 26 * 30 - 2);
    CHECK(net.largest_packet < 12'000);
    watcher.frozen = false;
    net.run(3);
    net.check_agreement(net[0].timeline.tick() - 12);
}

TEST_CASE("a spectator never sees a tick that the players then decide otherwise") {
    Network net(3, {.latency = 1}, 1, {.timeout = 0.5});
    net.start(spectator(0));
    net.invite(spectator(0), 2);
    net.run(0.5);
    net.is_cut = [](int from, int to) { return from == 2 && to != spectator(0); };
    net[2].timeline.send({1000});
    net.run(0.4);
    CHECK(net[2].timeline.sim().paid[2] >= 1000);
    net.peers.erase(2);
    net.run(2);
    net.check_agreement(50);
    CHECK(net[spectator(0)].timeline.sim().paid[2] < 1000);
}

TEST_CASE("a wrong number under a right checksum may spoil a match, but never the program") {
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        CAPTURE(seed);
        Network net(3, {.latency = 1}, seed, {.timeout = 1.5});
        net.frames_per_second = 20;
        net.run(0.5);
        net.start(spectator(0));
        net.invite(spectator(0), 0);
        net.start(2);
        net.invite(2, 1);
        net.on_send = [&](std::string& packet) {
            if (packet.empty() || net.random.below(8) != 0) return;
            packet.resize(packet.size() - sizeof(std::uint64_t));
            char& byte = packet[net.random.below(packet.size())];
            byte = static_cast<char>(byte ^ (1 << net.random.below(8)));
            packet += sim_bridge::detail::encode(sim_bridge::detail::hash_bytes(packet));
        };
        CHECK_NOTHROW(net.run(2));
        CHECK(net.refusals > 0);
    }
}

TEST_CASE("a spectator's sim is never told of a sender who has no seat") {
    Network net(2, {});
    net.start(spectator(0));
    net.invite(spectator(0), 0);
    net.on_send = [](std::string& bytes) {
        sim_bridge::detail::Packet packet;
        test::ok(unseal(bytes, packet));
        for (auto& message : packet.messages) {
            auto* feed = std::get_if<sim_bridge::detail::Feed>(&message.body);
            if (feed == nullptr) continue;
            for (auto& row : feed->rows) std::ranges::fill(row.input.senders, std::int8_t{5});
        }
        bytes = seal(packet);
    };
    net.run(1);
    CHECK(net.refusals > 0);
    CHECK(net[spectator(0)].timeline.sim().paid[5] == 0);
}

TEST_CASE("matches with random quits, rejoins and spectators end on one hash") {
    for (const int players : {2, 3, 4, 8}) play_eventful_match(players, 1, 10);
}

TEST_SUITE("soak") {
    TEST_CASE("many matches with random quits, rejoins and spectators end on one hash") {
        for (std::uint64_t seed = 2; seed < 200; ++seed) {
            play_eventful_match(2 + static_cast<int>(seed % 7), seed, 30);
        }
    }
}
