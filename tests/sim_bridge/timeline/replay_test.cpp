#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>

#include <docs/examples/pond.hpp>

#include <stdexcept>

using race::Race;
using sim_bridge::Recorder;
using sim_bridge::Replay;
using sim_bridge::Tick;

namespace {

Replay with_wrong_hash(const Replay& replay, Tick wrong) {
    auto copy = replay.history();
    copy.drop_after(wrong - 1);
    for (Tick tick = wrong; tick <= replay.last_tick(); ++tick) {
        auto row = replay.history().row(tick);
        if (tick == wrong) ++row.hash;
        copy.append(row);
    }
    return test::ok(Replay::parse(Replay(copy).to_bytes()));
}

/// Its skill works once, and it may forget to declare that.
template <bool Declared>
struct Hero {
    using Command = std::uint8_t;
    std::int32_t damage = 0;
    bool used = false;

    void step(std::span<const Command> casts) {
        if (!casts.empty() && !std::exchange(used, true)) damage += 50;
    }
};
SIM_BRIDGE_FIELDS_OF(Hero<true>, damage, used)
SIM_BRIDGE_FIELDS_OF_EXCEPT(Hero<false>, (used), damage)

template <class S>
sim_bridge::Timeline<S> cast_twice(const sim_bridge::TimelineOptions& options = {}) {
    sim_bridge::Timeline<S> timeline(S{}, options);
    timeline.send_at(3, 1);
    timeline.send_at(6, 1);
    timeline.seek(10);
    return timeline;
}

struct RaceV2 : Hero<true> {
    static constexpr std::string_view name = "race";
    static constexpr std::uint32_t version = 2;
};
SIM_BRIDGE_FIELDS_OF(RaceV2, damage, used)

}  // namespace

TEST_CASE("a saved replay plays with its own setup, to its end and no further") {
    const test::TempFolder folder;
    const auto original = race::played(100, Race({.seed = 9, .cars = 5}));
    test::ok(original.replay().write(folder.path("比赛.replay")));
    const Replay replay = test::ok(Replay::load(folder.path("比赛.replay")));
    CHECK(!replay.cut_short());
    CHECK(compare(replay, original).same());

    auto timeline = test::ok(race::Timeline::open(replay));
    CHECK(!timeline.is_live());
    timeline.seek(500);
    CHECK(timeline.tick() == 100);
    CHECK(timeline.state() == original.state());
    CHECK(timeline.sim().setup().cars == 5);

    timeline.send({1, 1});
    timeline.step();
    CHECK(timeline.tick() == 101);
}

TEST_CASE("a clean run reports 1,000 comparisons, and a wrong hash fails at exactly its tick") {
    const auto timeline = race::played(1000);
    const auto clean = test::ok(sim_bridge::verify_replay<Race>(timeline.replay()));
    CHECK(clean.comparisons == 1000);
    CHECK(!clean.divergence);
    for (const Tick tick : {1, 500, 1000}) {
        const auto bad =
            test::ok(sim_bridge::verify_replay<Race>(with_wrong_hash(timeline.replay(), tick)));
        CHECK(bad.divergence->tick == tick);
        CHECK(bad.comparisons == tick);
    }
}

TEST_CASE("a planted divergence is named to the tick, the system and the field") {
    const auto good = race::played(60, Race(), {.checkpoints = true});
    const auto bad = race::played(60, Race({}, 40), {.checkpoints = true});
    const auto found = test::ok(sim_bridge::verify_replay<Race>(bad.replay())).divergence;
    CHECK(found->message() == test::Containing{"at tick 40, in the system \"pits\""});
    CHECK(found->fields_tick == 48);
    CHECK(found->fields.back().message() == "cars[1].fuel: 99 vs 100");

    const auto exact = compare(good.replay(), bad).divergence;
    CHECK(exact->tick == 40);
    CHECK(exact->system == "pits");
    CHECK(compare(good, bad).divergence->fields_tick == 48);
}

TEST_CASE("a comparison gives differing inputs before the states that they changed") {
    race::Timeline other(Race({.length = 5000}));
    other.send_at(10, {0, 101});
    other.seek(25);
    const auto timeline = race::played(20);
    const std::string message = compare(timeline, other).message();
    CHECK(
        message.starts_with("the runs differ in\n"
                            "  setup.length: 1000000 vs 5000\n"
                            "  ticks: 0 to 20 vs 0 to 25\n"
                            "the commands first differ at tick 10\n"
                            "  commands[0].fuel: 100 vs 101\n"
                            "the states first differ at tick 10 (hash "));
    CHECK(message.ends_with(")\n  cars[0].fuel: 200 vs 201"));
}

TEST_CASE("the sync test catches undeclared state, which verifying cannot") {
    const auto careless = cast_twice<Hero<false>>();
    CHECK(!test::ok(sim_bridge::verify_replay<Hero<false>>(careless.replay())).divergence);
    const auto found = test::ok(sim_bridge::sync_test<Hero<false>>(careless.replay())).divergence;
    CHECK(found->tick == 6);
    CHECK(found->fields[0].message() == "damage: 50 vs 100");
    CHECK(cast_twice<Hero<false>>({.sync_test = true}).divergence()->tick == 6);

    const auto careful = cast_twice<Hero<true>>({.sync_test = true});
    CHECK(!careful.divergence());
    CHECK(test::ok(sim_bridge::sync_test<Hero<true>>(careful.replay())).comparisons == 10);
}

TEST_CASE("after the sim's code changes, a replay says why it cannot play and stays readable") {
    const Replay replay = test::ok(Replay::parse(race::played(20).replay().to_bytes()));
    CHECK(test::refusal(sim_bridge::Timeline<RaceV2>::open(replay)) ==
          "cannot re-simulate the replay: it was recorded by version 1 of \"race\", and this is "
          "version 2");
    CHECK(test::refusal(sim_bridge::verify_replay<Hero<true>>(replay)) ==
          test::Containing{"\"race\""});
    CHECK(
        test::refusal(sim_bridge::verify_replay<Hero<true>>(cast_twice<Hero<false>>().replay())) ==
        test::Containing{"nothing more where the code has \"used\""});
    auto timeline = sim_bridge::AnyTimeline::without_sim(replay);
    timeline.seek(10);
    CHECK(timeline.state().find("cars[0].fuel").to_string() == "200");
    CHECK(timeline.previous_state().find("cars[0].fuel").to_string() == "100");
    CHECK(timeline.events().root().to_string() == "[Refuelled {car: 0}]");
}

TEST_CASE("a recording can be read while it is being written, and follows a rewrite") {
    const test::TempFolder folder;
    const std::string path = folder.path("race.replay");
    auto timeline = race::played(12);
    auto recorder = test::ok(Recorder::start(timeline, path, {.keyframe_interval = 20}));
    timeline.seek(50);
    const Replay so_far = test::ok(Replay::load(path));
    CHECK(so_far.cut_short());
    CHECK(so_far.last_tick() == 50);

    timeline.seek(30);
    timeline.send({2, 100});
    timeline.seek(45);
    timeline.seek(3);
    test::ok(recorder.finish());
    const Replay whole = test::ok(Replay::load(path));
    CHECK(!whole.cut_short());
    for (Tick tick = 0; tick <= 45; ++tick) CHECK(whole.state_tick_before(tick) == tick);
    CHECK(compare(whole, timeline).same());
    CHECK(!test::ok(sim_bridge::verify_replay<Race>(whole)).divergence);

    CHECK(test::refusal(Recorder::start(timeline, folder.path("no/such.replay"))) ==
          test::Containing{"such.replay: cannot write the file"});
}

TEST_CASE("a file cut anywhere plays up to the cut, also when zeros follow") {
    const std::string bytes =
        race::played(12, Race(), {.keyframe_interval = 8}).replay().to_bytes();
    Tick reached = -1;
    for (std::size_t size = 0; size < bytes.size(); size += reached < 0 ? 41 : 5) {
        const auto replay = Replay::parse(bytes.substr(0, size));
        if (!replay) {
            CHECK(reached == -1);
            continue;
        }
        CHECK(replay->cut_short());
        CHECK(replay->last_tick() >= reached);
        reached = replay->last_tick();
        CHECK(test::ok(sim_bridge::verify_replay<Race>(*replay)).comparisons == reached);
        const std::string padded = bytes.substr(0, size) + std::string(200, '\0');
        CHECK(test::ok(Replay::parse(padded)).last_tick() == reached);
    }
    CHECK(reached == 12);
}

TEST_CASE("a changed byte anywhere is refused, with its place") {
    const std::string bytes = race::played(3).replay().to_bytes();
    for (std::size_t at = 0; at < bytes.size(); at += at < 40 || at + 300 > bytes.size() ? 1 : 29) {
        std::string damaged = bytes;
        damaged[at] = static_cast<char>(damaged[at] ^ 0x10);
        CHECK_MESSAGE(!Replay::parse(damaged), at);
    }
    std::string damaged = bytes;
    damaged[bytes.size() - 30] = 'x';
    CHECK(test::refusal(Replay::parse(damaged, "a.replay")) ==
          test::Containing{"after tick 2: the replay is damaged"});
    damaged = bytes;
    damaged[11] = 3;
    CHECK(Replay::parse(damaged).error().code() == uikit::ErrorCode::newer_version);
    CHECK(test::refusal(Replay::parse(bytes.substr(0, 7) + bytes.substr(8))) ==
          test::Containing{"as if it were text"});
    CHECK(test::refusal(Replay::parse(bytes + "x")) == test::Containing{"after its ending"});
    CHECK(test::refusal(Replay::parse("id,name")) == "this is not a replay file");
}

TEST_CASE("a file of format 1 still plays") {
    const Replay replay =
        test::ok(Replay::load(test::source_file("tests/sim_bridge/timeline/fixtures/pond.replay")));
    CHECK(replay.setup().to_string() == "{seed: 7, fish: 6}");
    CHECK(replay.commands(40).to_string() == "[{place: 3}]");
    const auto verdict = test::ok(sim_bridge::sync_test<Pond>(replay));
    CHECK(verdict.comparisons == 120);
    CHECK(!verdict.divergence);
}

TEST_CASE("a recorder survives its timeline, a throwing listener and a successor on its file") {
    const test::TempFolder folder;
    const std::string path = folder.path("race.replay");
    std::optional<race::Timeline> timeline = race::played(5);
    auto recorder = test::ok(Recorder::start(*timeline, path));
    {
        const auto thrower = timeline->subscribe<sim_bridge::Stepped>(
            [] { throw std::runtime_error("listener"); }, {.priority = 100});
        CHECK_THROWS(timeline->step());
    }
    timeline->seek(12);
    timeline.emplace(race::played(30, Race({.seed = 8})));
    CHECK(test::ok(Replay::load(path)).last_tick() == 12);
#ifndef _WIN32  // which does not replace a file that is open
    recorder = test::ok(Recorder::start(*timeline, path));
    test::ok(recorder.finish());
    CHECK(compare(test::ok(Replay::load(path)), *timeline).same());
#endif
}
