#include <sim_bridge/timeline/timeline.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <cmath>
#include <stdexcept>

using race::Race;
using sim_bridge::Stepped;
using sim_bridge::Tick;

namespace {

/// The least that a sim can be, with its state in a member.
struct Tally {
    using Command = std::int32_t;
    std::int64_t sum = 0;
    std::int64_t doubled = 0;

    void step(std::span<const Command> commands) {
        for (const Command add : commands) sum = sum * 10 + add;
        doubled = 2 * sum;
    }
    std::int64_t& state() { return sum; }
    [[nodiscard]] const std::int64_t& state() const { return sum; }
    void after_restore() { doubled = 2 * sum; }
};

/// Throws in the middle of a step: while `faults` lasts, and always on the command 0.
struct Fragile : Tally {
    static inline int faults = 0;

    void step(std::span<const Command> commands) {
        ++sum;
        if (faults > 0 && sum > 20) {
            --faults;
            throw std::runtime_error("step");
        }
        for (const Command add : commands) {
            if (add == 0) throw std::runtime_error("command");
            sum += add;
        }
    }
};

struct Bet {
    std::int32_t coins = 0;
    uikit::Result<> after_restore() const {
        if (coins < 0) return uikit::Error("a bet cannot be negative");
        return {};
    }
    SIM_BRIDGE_FIELDS(Bet, coins)
};

struct Casino : Tally {
    using Command = Bet;
    void step(std::span<const Bet> bets) {
        for (const Bet& bet : bets) sum += bet.coins;
    }
};

}  // namespace

TEST_CASE("a second is 30 ticks at any frame rate") {
    for (const int frames : {10, 30, 60, 144, 1000}) {
        race::Timeline timeline{Race()};
        for (int frame = 0; frame < frames; ++frame) timeline.advance(1.0 / frames);
        CHECK(timeline.tick() == 30);
    }
}

TEST_CASE("the clock follows pause and speed, and drops time after a stall") {
    race::Timeline timeline{Race()};
    timeline.advance(1.25 / 30);
    CHECK(timeline.alpha() == doctest::Approx(0.25));
    timeline.advance(3600);
    CHECK(timeline.tick() == 9);
    timeline.advance(0);
    CHECK(timeline.tick() == 9);
    timeline.set_speed(4);
    timeline.advance(0.1);
    CHECK(timeline.tick() == 21);
    timeline.pause();
    timeline.advance(1);
    CHECK(timeline.tick() == 21);
    CHECK(timeline.alpha() == 1);
    timeline.step();
    CHECK(timeline.tick() == 22);
    timeline.step_back();
    CHECK(timeline.tick() == 21);
    CHECK(test::mistakes_in([&] { timeline.advance(std::nan("")); }) == test::Containing{"time"});
    CHECK(test::mistakes_in([&] { timeline.set_speed(0); }) == test::Containing{"pause()"});
}

TEST_CASE("commands run at their tick, in the order they were sent") {
    sim_bridge::Timeline<Tally> timeline{Tally()};
    timeline.send_at(2, 3);
    timeline.send(1);
    timeline.send(2);
    CHECK(timeline.sim().sum == 0);
    timeline.seek(40);
    CHECK(timeline.sim().sum == 123);
    CHECK(timeline.replay().commands(1).to_string() == "[1, 2]");
    timeline.seek(0);
    CHECK(timeline.sim().doubled == 0);
    CHECK(test::mistakes_in([&] { timeline.send_at(0, 1); }) == test::Containing{"been played"});
}

TEST_CASE("any seek lands on the state that was played, within the keyframe budget") {
    for (const std::size_t budget : {0U, 700U, 1U << 20U}) {
        auto timeline = race::played(400, Race(), {.keyframe_budget = budget});
        const sim_bridge::Replay& replay = timeline.replay();
        CHECK(replay.history().keyframes.total_bytes() <=
              std::max(budget, timeline.state().bytes().size()));
        CHECK(replay.history().keyframes.entries().size() == (budget == 0     ? 1
                                                              : budget == 700 ? 7
                                                                              : 26));
        uikit::Random random(budget);
        for (int round = 0; round < 40; ++round) {
            const Tick tick = random.between(0, 400);
            timeline.seek(tick);
            CHECK(timeline.state().hash() == replay.hash(tick));
            CHECK(timeline.previous_state().hash() == replay.hash(std::max<Tick>(tick - 1, 0)));
            const Tick other = random.between(0, 400);
            CHECK(test::ok(timeline.state_at(other)).find("tick").number() == other);
        }
        CHECK(!timeline.divergence());
        CHECK(timeline.is_live());
    }
}

TEST_CASE("a tick has its events and marks after a seek") {
    auto timeline = race::played(50, Race(), {.keyframe_interval = 10});
    timeline.seek(10);
    CHECK(timeline.events().root().to_string() == "[Refuelled {car: 0}]");
    CHECK(timeline.replay().event_marks(10) == 1);
    CHECK(timeline.replay().event_marks(11) == 0);
    CHECK(timeline.replay().event_kinds()[1] == "Won");
    timeline.seek(-5);
    CHECK(timeline.tick() == 0);
    CHECK(timeline.events().root().size() == 0);
}

TEST_CASE("a timeline stops when its sim has finished") {
    const auto timeline = race::played(1000, Race({.length = 50}));
    CHECK(timeline.at_end());
    CHECK(timeline.tick() < 30);
}

TEST_CASE("a tick is live once, and never after the history was rewritten") {
    race::Timeline timeline{Race()};
    std::vector<Tick> live;
    const auto heard = timeline.subscribe<Stepped>([&](const Stepped& step) {
        if (step.live) live.push_back(step.tick);
    });
    timeline.seek(2);
    timeline.seek(0);
    for (int i = 0; i < 3; ++i) timeline.step();
    CHECK(live == std::vector<Tick>{1, 2, 3});

    timeline.seek(1);
    timeline.send({0, 500});
    CHECK(timeline.replay().last_tick() == 1);
    CHECK(timeline.revision() == 1);
    timeline.seek(20);
    CHECK(timeline.sim().car(0).fuel == 600);
    CHECK(live.size() == 3);
}

TEST_CASE("a listener may pause, step, seek or throw") {
    race::Timeline timeline{Race()};
    std::string heard;
    uikit::Callback<void()> at_three;
    const auto first = timeline.subscribe<Stepped>([&](const Stepped& step) {
        if (step.tick == 3 && step.is_new) at_three();
    });
    const auto second = timeline.subscribe<Stepped>([&](const Stepped& step) {
        CHECK(step.tick == timeline.tick());
        heard += std::to_string(step.tick);
    });
    SUBCASE("pausing stops the frame's other ticks") {
        at_three = [&] { timeline.pause(); };
        timeline.advance(0.2);
        CHECK(heard == "123");
    }
    SUBCASE("steps and seeks wait their turn") {
        at_three = [&] {
            timeline.seek(0);
            timeline.step();
        };
        timeline.advance(0.2);
        CHECK(heard == "123");
        CHECK(timeline.tick() == 1);
    }
    SUBCASE("a throw leaves the timeline usable") {
        at_three = [] { throw std::runtime_error("listener"); };
        CHECK_THROWS(timeline.seek(5));
        timeline.step();
        CHECK(heard == "124");
    }
}

TEST_CASE("a fork plays the same commands from a changed state, and leaves its parent alone") {
    auto timeline = race::played(30);
    timeline.seek(5);
    auto same = test::ok(timeline.fork(timeline.state()));
    same.seek(30);
    CHECK(same.hash() == timeline.replay().hash(30));
    CHECK(!same.is_live());

    auto richer = test::ok(timeline.fork(test::ok(timeline.state().with("cars[2].fuel", "900"))));
    richer.seek(30);
    CHECK(compare(timeline, richer).divergence->fields[0].message() == "cars[2].fuel: 100 vs 900");

    auto other = test::ok(timeline.fork(timeline.state()));
    test::ok(other.set_commands(10, test::ok(other.commands(10).with("[0].car", "1"))));
    other.seek(30);
    CHECK(compare(timeline, other).commands[0].message() == "commands[0].car: 0 vs 1");

    CHECK(test::refusal(timeline.fork(test::ok(timeline.state().with("tick", "-1")))) ==
          "the race has not started");
    CHECK(other.set_commands(30, other.commands(10)).error().code() ==
          uikit::ErrorCode::wrong_state);
    CHECK(other.state_at(31).error().code() == uikit::ErrorCode::not_found);
    CHECK(!other.set_commands(31, other.state()));
    CHECK(timeline.replay().last_tick() == 30);
    CHECK(timeline.is_live());
}

TEST_CASE("a tick that comes out differently the second time pauses the timeline") {
    static std::int64_t hidden = 0;
    struct Leaky : Tally {
        void step(std::span<const Command>) { sum = ++hidden; }
    };
    sim_bridge::Timeline<Leaky> timeline{Leaky()};
    timeline.seek(5);
    timeline.seek(0);
    timeline.advance(0.2);
    CHECK(timeline.paused());
    CHECK(timeline.divergence()->tick == 1);
}

TEST_CASE("warm frames allocate nothing, keyframes included") {
    auto timeline = race::played(20, Race(), {.keyframe_budget = 2000});
    const test::Allocations allocations;
    for (int frame = 0; frame < 1000; ++frame) timeline.advance(1.0 / 30);
    CHECK(allocations.count() == 0);
    CHECK(timeline.tick() == 1020);
}

TEST_CASE("time that runs backwards, and a speed beyond the range, are clamped silently") {
    race::Timeline timeline{Race()};
    timeline.advance(0.5 / 30);
    timeline.advance(-1e-9);
    timeline.advance(-5);
    CHECK(timeline.alpha() == doctest::Approx(0.5));
    timeline.advance(INFINITY);
    CHECK(timeline.tick() == 8);
    timeline.set_speed(128);
    CHECK(timeline.speed() == 64);
}

TEST_CASE("a bad option is clamped, and the others hold") {
    const std::string reported = test::mistakes_in([] {
        const auto timeline =
            race::played(3, Race(), {.keyframe_interval = 0, .checkpoints = true});
        CHECK(timeline.replay().history().keyframes.entries().size() == 4);
        CHECK(timeline.replay().history().system_count() == 6);
    });
    CHECK(reported == test::Containing{"keyframe_interval"});
}

TEST_CASE("a tick outside a replay is reported, and reads as empty") {
    const auto timeline = race::played(3);
    const sim_bridge::Replay& replay = timeline.replay();
    CHECK(test::mistakes_in([&] { CHECK(replay.hash(4) == 0); }) ==
          test::Containing{"hash: tick 4"});
    CHECK(test::mistakes_in([&] { CHECK(replay.commands(-1).size() == 0); }) ==
          test::Containing{"commands: tick -1"});
    CHECK(test::mistakes_in([&] { CHECK(replay.event_marks(9) == 0); }) ==
          test::Containing{"0 to 3"});
}

TEST_CASE("a step that throws changes nothing, and the replay still verifies") {
    sim_bridge::Timeline<Fragile> timeline{Fragile()};
    timeline.seek(20);
    SUBCASE("its commands are kept for another try") {
        timeline.send(100);
        Fragile::faults = 1;
        CHECK_THROWS(timeline.step());
        CHECK(timeline.tick() == 20);
        CHECK(timeline.sim().sum == 20);
        timeline.seek(40);
        CHECK(timeline.sim().sum == 140);
    }
    SUBCASE("a command that throws twice is dropped") {
        timeline.send(0);
        CHECK_THROWS(timeline.step());
        CHECK_THROWS(timeline.step());
        timeline.seek(40);
        CHECK(timeline.sim().sum == 40);
    }
    SUBCASE("during a seek, or in the second sim") {
        timeline.seek(40);
        std::vector<Tick> jumps;
        const auto heard = timeline.subscribe<sim_bridge::Jumped>(
            [&](const sim_bridge::Jumped& jump) { jumps.push_back(jump.to); });
        Fragile::faults = 2;
        CHECK_THROWS(timeline.seek(30));
        CHECK(timeline.sim().sum == timeline.tick());
        CHECK_THROWS(static_cast<void>(timeline.state_at(25)));
        CHECK(test::ok(timeline.state_at(25)).number() == 25);
        timeline.seek(45);
        CHECK(jumps == std::vector<Tick>{16, 45});
    }
    CHECK(!timeline.divergence());
    CHECK(!test::ok(sim_bridge::verify_replay<Fragile>(timeline.replay())).divergence);
}

TEST_CASE("a command that the sim's own check refuses is reported, and costs no other command") {
    sim_bridge::Timeline<Casino> timeline{Casino()};
    timeline.send({5});
    CHECK(test::mistakes_in([&] { timeline.send({-1}); }) ==
          test::Containing{"cannot be negative"});
    CHECK(!timeline.set_commands(1, sim_bridge::Snapshot::of(std::vector<Bet>{{-1}})));
    timeline.step();
    CHECK(timeline.sim().sum == 5);
}

TEST_CASE("a timeline cannot be assigned to, and references to it survive a move") {
    static_assert(!std::is_move_assignable_v<sim_bridge::AnyTimeline>);
    static_assert(!std::is_move_assignable_v<race::Timeline>);
    race::Timeline first{Race()};
    const sim_bridge::AnyTimeline& reference = first;
    race::Timeline second(std::move(first));
    second.seek(5);
    CHECK(reference.tick() == 5);
}

TEST_CASE("a listener may destroy the timeline") {
    auto timeline = std::make_unique<race::Timeline>(Race());
    const std::weak_ptr match = timeline->playback();
    const auto heard = timeline->subscribe<Stepped>([&] {
        timeline.reset();
        CHECK(!match.expired());
    });
    timeline->advance(0.1);
    CHECK(match.expired());
}
