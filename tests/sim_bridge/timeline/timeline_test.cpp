#include <sim_bridge/timeline/timeline.hpp>

#include <sim_bridge/timeline/compare.hpp>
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
        CHECK(replay.keyframe_bytes() <= std::max(budget, timeline.state().bytes().size()));
        CHECK(replay.keyframe_ticks().size() == (budget == 0 ? 1 : budget == 700 ? 7 : 26));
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
    CHECK(test::refusal(other.set_commands(30, other.commands(10))) == test::Containing{"played"});
    CHECK(!other.set_commands(31, other.state()));
    CHECK(timeline.replay().last_tick() == 30);
    CHECK(timeline.is_live());
}

TEST_CASE("the last change of a field is found across keyframes, even if it changed back") {
    auto timeline = race::played(20);
    timeline.send_at(35, {0, 5});
    timeline.send_at(37, {0, -5});
    timeline.seek(100);
    CHECK(test::ok(last_change(timeline, "cars[0].fuel", 0, 100)) == 37);
    CHECK(test::ok(last_change(timeline, "cars[0].fuel", 0, 34)) == 10);
    CHECK(test::ok(last_change(timeline, "cars[0].fuel", 10, 34)) == std::nullopt);
    CHECK(test::ok(last_change(timeline, "cars[1].fuel", 0, 100)) == std::nullopt);
    CHECK(timeline.tick() == 100);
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
