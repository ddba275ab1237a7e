#include <sim_bridge/timeline/recorder.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/detail/playback.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/sim_bridge/recording/farm.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/files.hpp>

using race::Race;
using sim_bridge::AnyTimeline;
using sim_bridge::Recorder;
using sim_bridge::Replay;
using sim_bridge::Tick;

namespace {

/// Records a race to tick 100, in which car 0 refuels at tick 10.
Replay recorded_race(Race race, const sim_bridge::RecorderOptions& options = {}) {
    const test::TempFolder folder;
    auto timeline = race::played(5, std::move(race));
    auto recorder = test::ok(Recorder::start(timeline, folder.path("a"), options));
    timeline.seek(100);
    test::ok(recorder.finish());
    return test::ok(Replay::load(folder.path("a")));
}

/// A race whose one command comes from `sender`, in a tick at which the players in `left` go.
Replay race_with_sender(int sender, std::uint64_t left) {
    race::Timeline timeline{Race()};
    sim_bridge::detail::TickInput& input = timeline.playback()->rewrite(3);
    input.add(sim_bridge::Snapshot::of(std::vector{race::Refuel{1, 5}}).bytes(), sender);
    input.left = left;
    input.joined = 8;
    timeline.seek(5);
    return test::ok(Replay::parse(timeline.replay().to_bytes()));
}

}  // namespace

TEST_CASE("a recorded or written timeline is wholly readable without its sim, in any order") {
    const auto live = race::played(100);
    farm::LateExecutor late;
    for (const Replay& replay : {recorded_race(Race()), recorded_race(Race(), {.executor = &late}),
                                 test::ok(Replay::parse(live.replay().to_bytes()))}) {
        AnyTimeline file = AnyTimeline::without_sim(replay);
        for (Tick turn = 0; turn <= 100; ++turn) {
            const Tick tick = turn * 37 % 101;
            file.seek(tick);
            REQUIRE(file.state().bytes() == test::ok(live.state_at(tick)).bytes());
            REQUIRE(file.events().bytes() == test::ok(live.events_at(tick)).bytes());
            REQUIRE(file.previous_state().hash() == replay.hash(std::max<Tick>(tick - 1, 0)));
        }
        CHECK(test::ok(file.events_at(10)).size() == 1);
    }
}

TEST_CASE("a timeline without a sim refuses only what needs one") {
    AnyTimeline file = AnyTimeline::without_sim(race::played(20).replay());
    CHECK(!file.has_sim());
    CHECK(test::refusal(file.fork(file.state())) == test::Containing{"without its sim"});
    CHECK(test::refusal(file.set_commands(3, file.commands(10))) ==
          test::Containing{"without its sim"});
    CHECK(!test::ok(file.open_another(file.replay())).has_sim());

    std::vector<Tick> stepped;
    const auto listener = file.subscribe<sim_bridge::Stepped>(
        [&](const auto& step) { stepped.push_back(step.tick); });
    file.seek(18);
    file.play();
    file.advance(1);
    CHECK(stepped == std::vector<Tick>{19, 20});
}

TEST_CASE("two files, or a file and the sim, name the fields of the very tick") {
    const Replay good = recorded_race(Race());
    const Replay bad = recorded_race(Race({}, 41));
    for (const auto& found : {compare(bad, good).divergence,
                              test::ok(sim_bridge::verify_replay<Race>(bad)).divergence}) {
        CHECK(found->fields_tick == 41);
        CHECK(found->fields[0].message() == "cars[1].fuel: 99 vs 100");
    }
}

TEST_CASE("a written replay has no state that its sim does not reproduce, and finds its way back") {
    const Replay replay =
        test::ok(Replay::parse(race::played(60, Race({}, 40)).replay().to_bytes()));
    CHECK(replay.state_tick_before(47) == 39);
    CHECK(replay.state_tick_before(49) == 49);
}

TEST_CASE("an opened replay seeks from its stored states, and can be rewritten") {
    auto timeline = test::ok(race::Timeline::open(recorded_race(Race({}, 41))));
    timeline.seek(90);
    CHECK(timeline.sim().car(1).fuel == 99);
    CHECK(!timeline.divergence());

    timeline.send({2, 7});
    timeline.seek(95);
    const AnyTimeline again =
        AnyTimeline::without_sim(test::ok(Replay::parse(timeline.replay().to_bytes())));
    CHECK(test::ok(again.state_at(95)).bytes() == timeline.state().bytes());
}

TEST_CASE("without every state, a file has its keyframes and its last state") {
    const Replay replay = recorded_race(Race(), {.keyframe_interval = 40, .every_state = false});
    CHECK(replay.state_tick_before(79) == 40);
    CHECK(replay.state_tick_before(99) == 80);
    CHECK(replay.state_tick_before(100) == 100);
    CHECK(test::ok(test::ok(race::Timeline::open(replay)).state_at(99)).find("tick").number() ==
          99);
}

TEST_CASE(
    "a file keeps who sent each command, who left and who joined, and a comparison sees them") {
    const Replay replay = race_with_sender(2, 2);
    CHECK(replay.players(3).sender(0) == 2);
    CHECK(replay.players(3).has_left(1));
    CHECK(replay.players(3).has_joined(3));
    CHECK(compare(replay, race_with_sender(sim_bridge::no_player, 0)).message() ==
          "the commands first differ at tick 3\n"
          "  senders[0]: player 2 vs the game\n"
          "  players.left: [1] vs []\n"
          "the states are equal at all 6 shared ticks");
}

TEST_CASE("a timeline that starts again, as after a rejoin, begins another run in its file") {
    const test::TempFolder folder;
    auto timeline = race::played(12);
    auto recorder = test::ok(Recorder::start(timeline, folder.path("a")));
    test::ok(timeline.playback()->restart(30, race::played(30).state().bytes()));
    timeline.seek(35);
    test::ok(recorder.finish());
    CHECK(test::ok(Replay::load(folder.path("a"), 0)).last_tick() == 12);
    CHECK(compare(test::ok(Replay::load(folder.path("a"))), timeline).same());
}

TEST_CASE("a recorded frame allocates nothing") {
    const test::TempFolder folder;
    auto timeline = race::played(0);
    const auto recorder = test::ok(Recorder::start(timeline, folder.path("a")));
    timeline.seek(70);
    const test::Allocations allocations;
    timeline.seek(140);
    CHECK(allocations.count() == 0);
}
