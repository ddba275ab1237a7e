#include <sim_bridge/timeline/lockstep.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <algorithm>

using race::Race;
using sim_bridge::Lockstep;
using sim_bridge::Tick;

namespace {

struct RacePeer {
    RacePeer(Race race, const sim_bridge::LockstepOptions& options)
        : timeline(std::move(race), {.checkpoints = true}), lockstep(timeline, options) {}

    race::Timeline timeline;
    Lockstep lockstep;
};

/// Peers on a link that delays, reorders, repeats and loses packets.
class RaceNetwork {
public:
    RaceNetwork(int players, std::uint64_t seed) : players_(players), random_(seed) {
        peers_.resize(static_cast<std::size_t>(players));
        for (int me = 0; me < players; ++me) replace(me, Race());
    }

    RacePeer& operator[](int player) { return *peers_[static_cast<std::size_t>(player)]; }
    void replace(int me, Race race) {
        peers_[static_cast<std::size_t>(me)] = std::make_unique<RacePeer>(
            std::move(race), sim_bridge::LockstepOptions{.players = players_, .me = me});
    }

    void run(int frames, bool with_commands = true) {
        for (const int end = frame_ + frames; frame_ < end; ++frame_) {
            for (int me = 0; me < players_; ++me) play_frame(me, with_commands);
            std::erase_if(in_flight_, [&](const Letter& letter) {
                if (letter.due > frame_) return false;
                test::ok((*this)[letter.to].lockstep.receive(letter.bytes));
                return true;
            });
        }
    }

    void check_agreement(Tick at_least) {
        for (int me = 0; me < players_; ++me) {
            CHECK(!(*this)[me].lockstep.desync());
            CHECK((*this)[me].timeline.tick() >= at_least);
            const auto found = compare((*this)[0].timeline.replay(), (*this)[me].timeline.replay());
            CHECK(found.shared_ticks > 10);
            CHECK(found.commands.empty());
            CHECK(!found.divergence);
        }
    }

    int commands_sent = 0;

private:
    struct Letter {
        std::int64_t due;
        int to;
        std::string bytes;
    };

    void play_frame(int me, bool with_commands) {
        RacePeer& peer = (*this)[me];
        if (with_commands && random_.below(2) == 0) {
            peer.timeline.send({0, 1});
            ++commands_sent;
        }
        peer.timeline.advance(static_cast<double>(random_.below(3)) / 30);
        for (int to = 0; to < players_; ++to) {
            for (auto copies = random_.below(3); to != me && copies > 0; --copies) {
                in_flight_.push_back(
                    {frame_ + random_.between(0, 8), to, peer.lockstep.packet_for(to)});
            }
        }
    }

    int players_;
    uikit::Random random_;
    std::vector<std::unique_ptr<RacePeer>> peers_;
    std::vector<Letter> in_flight_;
    int frame_ = 0;
};

void play_together(RacePeer& a, RacePeer& b, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        test::ok(a.lockstep.receive(b.lockstep.packet_for(0)));
        test::ok(b.lockstep.receive(a.lockstep.packet_for(1)));
        a.timeline.step();
        b.timeline.step();
    }
    CHECK(a.timeline.hash() == b.timeline.hash());
}

}  // namespace

TEST_CASE("peers on a bad link run every command once, and agree") {
    RaceNetwork network(3, 1);
    network.run(100);
    network.run(40, false);
    network.check_agreement(50);
    CHECK(network[2].timeline.sim().car(0).fuel == 100 + network.commands_sent);
    CHECK(network[2].timeline.is_live());
}

TEST_CASE("a command waits for the input delay, and a tick for every player") {
    RacePeer a(Race(), {.me = 0, .input_delay = 2});
    RacePeer b(Race(), {.me = 1, .input_delay = 2});
    b.timeline.send({1, 20});
    a.timeline.send({0, 10});
    a.timeline.seek(100);
    CHECK(a.timeline.tick() == 0);
    CHECK(a.lockstep.waits_for(1));
    for (int round = 0; round < 3; ++round) {
        test::ok(a.lockstep.receive(b.lockstep.packet_for(0)));
        test::ok(b.lockstep.receive(a.lockstep.packet_for(1)));
        CHECK(!a.lockstep.waits_for(1));
        a.timeline.step();
        b.timeline.step();
    }
    CHECK(b.timeline.replay().commands(3).to_string() ==
          "[{car: 0, fuel: 10}, {car: 1, fuel: 20}]");
    CHECK(a.timeline.hash() == b.timeline.hash());
}

TEST_CASE("a fork and an edited list of commands keep their senders") {
    RacePeer a(Race(), {.me = 0});
    RacePeer b(Race(), {.me = 1});
    a.timeline.send({0, 10});
    b.timeline.send({1, 20});
    play_together(a, b, 5);
    a.timeline.seek(3);
    auto fork = test::ok(a.timeline.fork(a.timeline.state()));
    const auto senders_after = [&](const std::vector<race::Refuel>& commands) {
        fork.seek(3);
        test::ok(fork.set_commands(4, sim_bridge::Snapshot::of(commands)));
        fork.step();
        const auto senders = fork.replay().players(4).senders;
        return std::vector<int>(senders.begin(), senders.end());
    };
    CHECK(senders_after({{0, 11}, {1, 20}}) == std::vector{0, 1});
    CHECK(senders_after({{0, 11}, {1, 20}, {2, 5}}) == std::vector{0, 1, sim_bridge::no_player});
    CHECK(senders_after({{1, 20}, {2, 5}}) == std::vector{1, sim_bridge::no_player});
    CHECK(a.timeline.replay().players(4).sender(1) == 1);
}

TEST_CASE("both peers find a desync, and their dumps name its system and field") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        RaceNetwork network(2, seed);
        network.replace(1, Race({}, 20));
        network.run(80);
        std::vector<sim_bridge::Replay> dumps;
        for (const int me : {0, 1}) {
            REQUIRE(network[me].lockstep.desync());
            CHECK(network[me].lockstep.desync()->tick == 20);
            CHECK(network[me].lockstep.desync()->player == 1 - me);
            dumps.push_back(
                test::ok(sim_bridge::Replay::parse(network[me].lockstep.dump().to_bytes())));
            CHECK(dumps.back().first_tick() == 19);
        }
        const auto found = compare(dumps[0], dumps[1]).divergence;
        CHECK(found->fields_tick == 20);
        CHECK(found->system == "pits");
        CHECK(found->fields.size() == 1);
        CHECK(found->fields[0].message() == "cars[1].fuel: 100 vs 99");

        test::ok(network[1].lockstep.rejoin(network[0].lockstep.invitation_for(1)));
        network.run(60);
        network.check_agreement(35);
    }
}

TEST_CASE("a peer that crashed rejoins, though others hold commands of its that the host lacks") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        RaceNetwork network(3, seed);
        network.run(20 + static_cast<int>(seed));
        const Tick crashed_at = network[0].timeline.tick();
        network.replace(2, Race());
        const std::string invitation = network[0].lockstep.invitation_for(2);
        test::ok(network[2].lockstep.rejoin(invitation));
        CHECK(network[2].timeline.tick() == crashed_at);
        CHECK(network[2].lockstep.rejoin(invitation).error().code() ==
              uikit::ErrorCode::wrong_state);
        network.run(55);
        network.check_agreement(crashed_at + 12);
    }
}

TEST_CASE("a game that only calls step rejoins from an old invitation") {
    RacePeer a(Race(), {.me = 0});
    RacePeer b(Race(), {.me = 1});
    const std::string invitation = a.lockstep.invitation_for(1);
    play_together(a, b, 40);
    test::ok(b.lockstep.rejoin(invitation));
    for (int frame = 0; frame < 100; ++frame) {
        test::ok(a.lockstep.receive(b.lockstep.packet_for(0)));
        test::ok(b.lockstep.receive(a.lockstep.packet_for(1)));
        a.timeline.step();
        b.timeline.step();
    }
    CHECK(a.lockstep.status(1).presence == sim_bridge::Presence::playing);
    CHECK(b.timeline.tick() > 90);
    CHECK(b.timeline.hash() == a.timeline.replay().hash(b.timeline.tick()));
}

TEST_CASE("a packet that is damaged or from another match is refused") {
    RacePeer a(Race(), {.me = 0});
    RacePeer b(Race(), {.me = 1});
    RacePeer stranger(Race({.seed = 8}), {.me = 1});
    const std::string packet = b.lockstep.packet_for(0);
    CHECK(test::refusal(a.lockstep.receive(packet.substr(1))) == test::Containing{"damaged"});
    CHECK(test::refusal(a.lockstep.receive("")) == test::Containing{"damaged"});
    CHECK(test::refusal(b.lockstep.receive(packet)) == test::Containing{"to player 0"});
    CHECK(test::refusal(a.lockstep.rejoin(packet)) == test::Containing{"not an invitation"});
    CHECK(a.lockstep.receive(stranger.lockstep.packet_for(0)).error().code() ==
          uikit::ErrorCode::conflict);
    CHECK(a.lockstep.waits_for(1));
}

TEST_CASE("a new lockstep takes a timeline over from the old one") {
    RacePeer a(Race(), {.me = 0});
    RacePeer b(Race(), {.me = 1});
    a.timeline.send({0, 10});
    play_together(a, b, 6);
    a.lockstep = Lockstep(a.timeline, {.me = 0});
    Lockstep old = std::exchange(b.lockstep, Lockstep(b.timeline, {.me = 1}));
    CHECK(old.receive(a.lockstep.packet_for(1)).error().code() == uikit::ErrorCode::wrong_state);
    b.timeline.send({0, 5});
    play_together(a, b, 10);
    CHECK(a.timeline.tick() == 16);
    CHECK(a.timeline.sim().car(0).fuel == 115);
}

TEST_CASE(
    "commands that were sent before the lockstep began, or for a chosen tick, reach every peer") {
    race::Timeline early(Race(), {.checkpoints = true});
    early.send({0, 10});
    RacePeer a(Race(), {.me = 0});
    Lockstep lockstep(early, {.me = 1});
    CHECK(test::mistakes_in([&] { early.send_at(2, {0, 5}); }) == test::Containing{"use send"});
    for (int tick = 0; tick < 8; ++tick) {
        test::ok(a.lockstep.receive(lockstep.packet_for(0)));
        test::ok(lockstep.receive(a.lockstep.packet_for(1)));
        a.timeline.step();
        early.step();
    }
    CHECK(a.timeline.sim().car(0).fuel == 115);
    CHECK(early.hash() == a.timeline.hash());
}

TEST_CASE("bad options and unknown players are reported, and stop nothing") {
    RacePeer a(Race(), {.me = 0, .input_delay = 1});
    CHECK(test::mistakes_in([&] {
              RacePeer b(Race(), {.me = 1, .input_delay = 0});
              play_together(a, b, 5);
          }) == test::Containing{"input_delay"});
    CHECK(a.timeline.tick() == 5);
    CHECK(test::mistakes_in([&] { CHECK(a.lockstep.packet_for(2).empty()); }) ==
          test::Containing{"player 2"});
    CHECK(test::mistakes_in([&] { CHECK(a.lockstep.invitation_for(0).empty()); }) ==
          test::Containing{"player 0"});
    CHECK(test::mistakes_in([&] { CHECK(!a.lockstep.waits_for(-1)); }) ==
          test::Containing{"player -1"});
    CHECK(test::mistakes_in([&] {
              RacePeer lost(Race(), {.me = 2});
              lost.timeline.seek(3);
              CHECK(lost.lockstep.dump().last_tick() == 3);
              CHECK(!lost.lockstep.receive(a.lockstep.packet_for(1)));
          }) == test::Containing{"no player 2 among 2"});
}

TEST_CASE("a rejoin from the timeline's own listener is refused, and works afterwards") {
    RacePeer a(Race(), {.me = 0});
    RacePeer b(Race(), {.me = 1});
    play_together(a, b, 2);
    const std::string invitation = a.lockstep.invitation_for(1);
    std::optional<uikit::ErrorCode> code;
    const auto heard = b.timeline.subscribe<sim_bridge::Stepped>(
        [&] { code = b.lockstep.rejoin(invitation).error().code(); });
    b.timeline.step();
    CHECK(code == uikit::ErrorCode::wrong_state);
    test::ok(b.lockstep.rejoin(invitation));
}
