#include <sim_bridge/timeline/timeline.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/checks.hpp>
#include <uikit/core/random.hpp>

#include <algorithm>
#include <vector>

using sim_bridge::AnyTimeline;
using sim_bridge::Tick;

namespace {

/// A sim whose state changes in size, and which counts the steps of all its copies.
struct Tide {
    using Command = std::int32_t;
    static inline int steps = 0;

    std::int64_t age = 0;
    std::vector<std::int64_t> marks;
    SIM_BRIDGE_FIELDS(Tide, age, marks)

    void step(std::span<const Command> commands) {
        ++steps;
        ++age;
        marks.assign(static_cast<std::size_t>(age * 7 % 23), age + std::ssize(commands));
    }
};

/// Room for four ticks in a frame, and for so few keyframes that they end up far apart.
constexpr sim_bridge::TimelineOptions tight{.keyframe_budget = 3000, .work_per_frame = 9000};

sim_bridge::Timeline<Tide> long_tide() {
    sim_bridge::Timeline<Tide> timeline(Tide{}, tight);
    timeline.seek(2000);
    timeline.pause();
    return timeline;
}

struct Effort {
    int frames = 0;
    int most_steps = 0;
};

Effort scrub(AnyTimeline& timeline, Tick target) {
    Effort effort;
    do {
        Tide::steps = 0;
        timeline.advance(0);
        if (effort.frames == 0) timeline.scrub_to(target);
        effort.most_steps = std::max(effort.most_steps, Tide::steps);
        REQUIRE(timeline.destination() == target);
        REQUIRE(++effort.frames < 200);
    } while (timeline.scrubbing());
    return effort;
}

void check_shown(const AnyTimeline& timeline, Tick tick) {
    REQUIRE(timeline.tick() == tick);
    REQUIRE(timeline.hash() == timeline.replay().hash(tick));
    REQUIRE(timeline.previous_state().hash() ==
            timeline.replay().hash(std::max<Tick>(tick - 1, 0)));
}

}  // namespace

TEST_CASE("a scrub reaches any tick, and no frame of it goes beyond the budget") {
    auto played = long_tide();
    const auto file = test::ok(sim_bridge::Replay::parse(played.replay().to_bytes()));
    auto opened = test::ok(sim_bridge::Timeline<Tide>::open(file, tight));
    auto watched = AnyTimeline::without_sim(file);
    opened.pause();
    uikit::Random random(3);
    int longest = 0;
    for (AnyTimeline* timeline : std::initializer_list<AnyTimeline*>{&played, &opened, &watched}) {
        for (int round = 0; round < 60; ++round) {
            const Tick nearby = timeline->tick() + random.between(-9, 9);
            const Tick target =
                round % 2 == 0 ? random.between(0, 2000) : std::clamp<Tick>(nearby, 0, 2000);
            const Effort effort = scrub(*timeline, target);
            check_shown(*timeline, target);
            REQUIRE(effort.most_steps <= 4);
            longest = std::max(longest, effort.frames);
        }
        CHECK_FALSE(timeline->divergence());
    }
    CHECK(longest > 10);
}

TEST_CASE("a far scrub shows a keyframe at once, and stepping back shows no other tick") {
    auto timeline = long_tide();
    timeline.scrub_to(500);
    CHECK(timeline.scrubbing());
    CHECK(timeline.tick() == timeline.replay().keyframe_tick_before(500) + 1);
    scrub(timeline, 500);

    std::vector<Tick> shown;
    const auto jumps = timeline.subscribe<sim_bridge::Jumped>(
        [&](const sim_bridge::Jumped& jump) { shown.push_back(jump.to); });
    int frames = 0;
    for (Tick tick = 499; tick > 493; --tick) frames += scrub(timeline, tick).frames;
    CHECK(shown == std::vector<Tick>{499, 498, 497, 496, 495, 494});
    CHECK(frames < 20);
}

TEST_CASE("the clock waits for a scrub, and a seek or a rewrite ends it") {
    auto timeline = long_tide();
    timeline.play();
    timeline.scrub_to(500);
    while (timeline.scrubbing()) timeline.advance(1);
    CHECK(timeline.tick() == 500);

    timeline.scrub_to(1500);
    timeline.seek(7);
    CHECK(timeline.destination() == 7);

    timeline.scrub_to(1'000'000);
    CHECK(timeline.destination() == 2000);
    timeline.send(1);
    CHECK_FALSE(timeline.scrubbing());
    timeline.seek(600);
    scrub(timeline, 500);
    check_shown(timeline, 500);
}

TEST_CASE("a scrub gets there by a seek when the second sim goes astray") {
    auto timeline =
        race::played(100, race::Race({}, 40), {.keyframe_interval = 64, .work_per_frame = 9000});
    timeline.pause();
    timeline.scrub_to(60);
    for (int frame = 0; frame < 100; ++frame) timeline.advance(0);
    CHECK(timeline.tick() == 60);
    CHECK(timeline.hash() == timeline.replay().hash(60));
}

TEST_CASE("a tick that has been prepared is read without a step") {
    auto timeline = long_tide();
    std::uint64_t mark = 0;
    for (const Tick tick : {700, 701, 130, 1999}) {
        for (bool is_ready = false; !is_ready;) {
            timeline.budget().begin_frame(mark);
            Tide::steps = 0;
            is_ready = timeline.prepare(tick);
            REQUIRE(Tide::steps <= 4);
        }
        Tide::steps = 0;
        CHECK(test::ok(timeline.state_at(tick)).find("age").number() == tick);
        CHECK(Tide::steps == 0);
    }
}

TEST_CASE("a scrub ends although the game reads another tick in every frame") {
    auto timeline = long_tide();
    const sim_bridge::Value kept = test::ok(timeline.state_at(1203));
    timeline.scrub_to(500);
    for (int frame = 0; timeline.scrubbing(); ++frame) {
        REQUIRE(frame < 200);
        timeline.advance(0);
        REQUIRE(kept.find("age").number() == 1203);
        REQUIRE(timeline.state_at(1203));
    }
    check_shown(timeline, 500);
}

TEST_CASE("a tick gets prepared although a large game steps in every frame") {
    sim_bridge::Timeline<Tide> timeline(Tide{}, {.work_per_frame = 3000});
    timeline.seek(100);
    for (int frame = 0;; ++frame) {
        REQUIRE(frame < 200);
        timeline.advance(1);
        if (timeline.prepare(10)) break;
    }
    CHECK(test::ok(timeline.state_at(10)).find("age").number() == 10);
}

TEST_CASE("a budget is filled once a frame, however many use it") {
    sim_bridge::WorkBudget budget(100);
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    for (int frame = 0; frame < 3; ++frame) {
        budget.begin_frame(first);
        CHECK(budget.take(frame == 1 ? 5000 : 70));
        budget.begin_frame(second);
        CHECK_FALSE(budget.take(40));
    }
}

TEST_CASE("a copy for writing gives the same file") {
    const auto timeline = long_tide();
    CHECK(timeline.replay().copy_for_writing().to_bytes() == timeline.replay().to_bytes());
}
