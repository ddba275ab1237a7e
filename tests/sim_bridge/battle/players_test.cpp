#include <sim_bridge/timeline/lockstep.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/sim_bridge/battle/arena.hpp>

#include <deque>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// Three players, of whom the first two have a puppet each, on a link that loses nothing.
struct ThreePlayers {
    struct Peer {
        Peer(const Setup& setup, int me)
            : timeline(ok(Battle::create(setup))),
              lockstep(timeline, {.players = 3, .me = me}),
              steps(timeline.subscribe<Stepped>([this] {
                  for (const Event& event : timeline.sim().events()) events.push_back(event);
              })) {}

        Timeline<Battle> timeline;
        Lockstep lockstep;
        std::vector<Event> events;
        uikit::Subscription steps;
    };

    explicit ThreePlayers(std::vector<Team> player_teams = {}) {
        Arena arena;
        arena.place("blue", "puppet", 5, 5).place("red", "puppet", 30, 30);
        const Setup setup{.rules = arena.rules(), .player_teams = std::move(player_teams)};
        for (int me = 0; me < 3; ++me) peers.emplace_back(setup, me);
        move_blue.unit = id_at(peers[0].timeline.sim(), 0);
    }

    void play_a_second() {
        for (int frame = 0; frame < ticks_per_second; ++frame) {
            for (Peer& from : peers) {
                from.timeline.advance(1.0 / ticks_per_second);
                for (int to = 0; to < 3; ++to) {
                    Peer& other = peers[static_cast<std::size_t>(to)];
                    if (&other != &from) ok(other.lockstep.receive(from.lockstep.packet_for(to)));
                }
            }
        }
    }

    std::deque<Peer> peers;
    Command move_blue{.verb = Verb::move, .team = 0, .point = {20, 5}};
};

}  // namespace

TEST_CASE("an order for another player's unit is rejected on every peer, with its sender kept") {
    for (const int sender : {1, 2}) {
        ThreePlayers match;
        match.peers[static_cast<std::size_t>(sender)].timeline.send(match.move_blue);
        match.play_a_second();
        for (const ThreePlayers::Peer& peer : match.peers) {
            CHECK(only<Rejected>(peer.events).at(0).reason == Refusal::not_your_unit);
            CHECK(unit_at(peer.timeline.sim(), 0).order == Verb::stop);

            const Replay replay = ok(Replay::parse(peer.timeline.replay().to_bytes()));
            CHECK(!ok(verify_replay<Battle>(replay)).divergence);
            Tick tick = 0;
            while (tick < replay.last_tick() && replay.commands(tick).size() == 0) ++tick;
            CHECK(replay.players(tick).sender(0) == sender);
        }
    }
}

TEST_CASE("a player commands the team that the setup gives, whatever team the command names") {
    ThreePlayers match({1, 0, 0});
    match.peers[0].timeline.send(match.move_blue);
    match.move_blue.team = 1;
    match.peers[2].timeline.send(match.move_blue);
    match.play_a_second();
    for (const ThreePlayers::Peer& peer : match.peers) {
        REQUIRE(only<Rejected>(peer.events).size() == 1);
        CHECK(only<Rejected>(peer.events)[0].command.team == 1);
        CHECK(unit_at(peer.timeline.sim(), 0).order == Verb::move);
    }
    CHECK(refusal(Battle::create({.rules = shipped("skirmish"), .player_teams = {0, 2}})) ==
          Containing{"there is no team 2"});
}

TEST_CASE("a player who leaves, and a seat that is taken again, are events of the battle") {
    ThreePlayers match;
    match.play_a_second();
    match.peers[0].lockstep.drop(1);
    match.play_a_second();
    ok(match.peers[1].lockstep.rejoin(match.peers[0].lockstep.invitation_for(1)));
    match.play_a_second();
    const std::vector<Event>& events = match.peers[2].events;
    CHECK(only<PlayerLeft>(events).at(0).team == 1);
    CHECK(only<PlayerJoined>(events).at(0).player == 1);
}
