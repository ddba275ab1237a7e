#include <sim_bridge/timeline/compare.hpp>
#include <tests/sim_bridge/recording/unruly_loop.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>

using namespace farm;
using test::Containing;

namespace {

struct Paddock {
    std::map<std::int32_t, farm::Animal> animals{{3, {.kind = 1}}};
    std::int32_t favourite = 0;
    SIM_BRIDGE_FIELDS(Paddock, animals, favourite)

    static void declare_names(sim_bridge::Names& names) {
        Farm::declare_names(names);
        names.field("Paddock.favourite", {.row_of = "animals"});
    }
};

struct Handle {
    std::uint16_t slot;
    std::uint16_t version;
    SIM_BRIDGE_FIELDS(Handle, slot, version)
};

/// No restore could make or change one.
class Tower {
public:
    Tower(Handle handle, std::string kind) : handle_(handle), kind_(std::move(kind)) {}

private:
    const Handle handle_;
    const std::string kind_;
    SIM_BRIDGE_FIELDS(Tower, handle_, kind_)
};

struct Defence {
    std::vector<Tower> towers;
    std::map<std::string, Tower> ruins;
    SIM_BRIDGE_FIELDS(Defence, towers, ruins)

    static void declare_names(sim_bridge::Names& names) {
        names.entities("towers", {.name = "kind", .id = "handle"});
        names.entities("ruins", {.name = "kind"});
    }
};

}  // namespace

TEST_CASE("a game's own loop records states, events, notes, checkpoints, its setup and its names") {
    const test::TempFolder folder;
    auto recording = test::ok(
        farm::Recording::start(folder.path("农场"), {.name = "farm",
                                                     .version = 4,
                                                     .ticks_per_second = 5,
                                                     .setup = sim_bridge::Snapshot::of(77)}));
    Farm world;
    recording.event(farm::Rained{});
    recording.record(10, world);
    world.animals[8].weight = 3;
    recording.event(farm::Fed{50});
    recording.note(8, "pecks 100% ##here");
    recording.note("animals", 3, "sleeps");
    recording.checkpoint("feeding", world);
    recording.record(11, world);
    recording.note("the end");
    test::ok(recording.finish());

    const Replay replay = test::ok(Replay::load(folder.path("农场")));
    CHECK(replay.sim_name() == "farm");
    CHECK(replay.sim_version() == 4);
    CHECK(replay.ticks_per_second() == 5);
    CHECK(replay.setup().to_string() == "77");
    CHECK(!replay.cut_short());
    CHECK(replay.event_kinds()[1] == "Rained");
    CHECK(replay.event_marks(10) == 2);
    CHECK(replay.checkpoints(11)[0].system == "feeding");
    CHECK(replay.checkpoints(11)[0].hash == sim_bridge::hash_of(world));
    REQUIRE(replay.notes(11).size() == 3);
    CHECK(replay.notes(11)[1].table == "animals");
    CHECK(!replay.notes(11)[2].entity);

    AnyTimeline timeline = AnyTimeline::without_sim(replay);
    CHECK(timeline.events().root().size() == 1);
    timeline.step();
    CHECK(timeline.state() == sim_bridge::Snapshot::of(world));
    CHECK(timeline.events().find("[0].Fed.grams").number() == 50);
    const sim_bridge::Namer namer(replay.names(), timeline.state().root());
    const sim_bridge::Note& note = replay.notes(11)[0];
    CHECK(namer.name(namer.entity(note.table, note.entity.value_or(0))) == "Hen 8");
    CHECK(note.text == "pecks 100% ##here");
}

TEST_CASE("state that cannot be restored is recorded, with notes on ids of any type") {
    const Tower cannon({4, 2}, "Cannon");
    const Defence defence{{cannon}, {{"north", cannon}}};
    auto ring = sim_bridge::Recording<Defence, Tower>::ring(
        1000, {.setup = sim_bridge::Snapshot::of(cannon)});
    ring.event(cannon);
    ring.note(Handle{4, 2}, "jammed");
    ring.note("ruins", "north", "looted");
    ring.record(0, defence);

    const auto file = AnyTimeline::without_sim(test::ok(Replay::parse(test::ok(ring.to_bytes()))));
    const sim_bridge::Namer namer(file.replay().names(), file.state().root());
    std::vector<std::string> subjects;
    for (const sim_bridge::Note& note : file.replay().notes(0)) {
        subjects.push_back(namer.name(namer.entity(note.table, note.entity.value_or(0))));
    }
    CHECK(subjects == std::vector<std::string>{"Cannon 4", "Cannon north"});
}

TEST_CASE("two recordings lead to the tick, the system, the entity's name and the field") {
    const auto play = [](Tick every, Tick bug_at, Tick first = 0) {
        auto ring = farm::Recording::ring(100'000);
        Farm world;
        for (Tick tick = 0; tick < 100; ++tick) {
            ++world.day;
            ring.checkpoint("sunrise", world);
            world.animals[8].weight += tick == bug_at ? 2 : 1;
            ring.checkpoint("feeding", world);
            if (tick >= first && tick % every == 0) ring.record(tick, world);
        }
        return held_by(ring);
    };
    const auto found = compare(play(1, -1), play(1, 70));
    CHECK(found.message() == Containing{"at tick 70, in the system \"feeding\""});
    CHECK(found.message().ends_with("\n  animals[Hen 8].weight: 73 vs 74"));

    const auto sparse = compare(play(2, -1), play(3, 70));
    CHECK(sparse.shared_ticks == 17);
    CHECK(sparse.divergence->tick == 72);
    CHECK(sparse.divergence->fields_tick == 72);
    CHECK(sparse.divergence->system.empty());  // their checkpoints cover other ticks

    const auto too_late = compare(play(1, -1), play(1, 70, 80));
    CHECK(too_late.message() == Containing{"the cause may be earlier"});
    CHECK(too_late.divergence->system.empty());
}

TEST_CASE(
    "a loop that skips, repeats, rolls back and restarts loses nothing but what it replaced") {
    const test::TempFolder folder;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        farm::LateExecutor late;
        auto recording = test::ok(farm::Recording::start(
            folder.path("a"), {.executor = seed == 1 ? &late : nullptr, .keyframe_interval = 7}));
        const Runs runs = record_unruly_loop(recording, seed);
        test::ok(recording.finish());
        late.run();

        REQUIRE(runs.size() > 2);
        CHECK(test::ok(Replay::load(folder.path("a"))).run() == runs.size() - 1);
        for (std::size_t run = 0; run < runs.size(); ++run) {
            check_run(test::ok(Replay::load(folder.path("a"), run)), runs[run]);
        }
        CHECK(Replay::load(folder.path("a"), runs.size()).error().code() ==
              uikit::ErrorCode::not_found);
    }
}

TEST_CASE("a skipped tick reads as empty, and the playhead holds the state before it") {
    auto ring = farm::Recording::ring(10'000);
    for (const Tick tick : {Tick{5}, Tick{8}, sim_bridge::max_tick})
        ring.record(tick, {.day = tick});
    AnyTimeline timeline = AnyTimeline::without_sim(held_by(ring));
    const Replay& replay = timeline.replay();
    CHECK(!replay.has_tick(6));
    CHECK(replay.commands(6).size() == 0);
    CHECK(test::refusal(timeline.state_at(6)) ==
          "tick 6 was not recorded; the nearest stored state is at tick 5 or 8");

    timeline.play();
    timeline.advance(1.0 / 30);
    CHECK(timeline.tick() == 7);
    CHECK(timeline.state().find("day").number() == 5);
    timeline.step();
    CHECK(timeline.previous_state().find("day").number() == 5);
    timeline.step();
    CHECK(timeline.at_end());
    CHECK(compare(timeline, replay).shared_ticks == 3);
    timeline.step_back();
    CHECK(timeline.tick() == 8);
    CHECK(test::ok(Replay::parse(replay.to_bytes())).next_tick(8) == sim_bridge::max_tick);
}

TEST_CASE("the file holds each tick at once, and at most 64 wait for an executor that is behind") {
    const test::TempFolder folder;
    const auto last_in_file = [&] { return test::ok(Replay::load(folder.path("a"))).last_tick(); };
    auto recording = test::ok(farm::Recording::start(folder.path("a")));
    recording.record(1, Farm{});
    CHECK(last_in_file() == 1);
    CHECK(test::ok(Replay::load(folder.path("a"))).cut_short());

    farm::LateExecutor late;
    recording = {};
    recording = test::ok(farm::Recording::start(folder.path("a"), {.executor = &late}));
    for (Tick tick = 1; tick <= 100; ++tick) recording.record(tick, {.day = tick});
    CHECK(last_in_file() == 36);
    late.run();
    CHECK(last_in_file() == 100);
    recording.record(101, Farm{});
    recording = {};
    CHECK(last_in_file() == 101);
    late.run();  // a job may outlive its recording
}

TEST_CASE("a warm tick allocates nothing") {
    const test::TempFolder folder;
    auto file = test::ok(farm::Recording::start(folder.path("a")));
    auto ring = farm::Recording::ring(5000);
    Farm world;
    const auto play = [&](Tick ticks) {
        for (const Tick end = world.day + ticks; world.day < end; ++world.day) {
            for (farm::Recording* recording : {&file, &ring}) {
                recording->event(farm::Fed{1});
                recording->checkpoint("a system with a name that is long", world);
                recording->record(world.day, world);
            }
        }
    };
    play(200);
    const test::Allocations allocations;
    play(200);
    CHECK(allocations.count() == 0);
}

TEST_CASE("a large state is still compressed against the one before") {
    uikit::Random random(2);
    Farm world{.diary = noise(random, 1000)};
    // Each block differs from all others, so only the last state can help.
    while (world.diary.size() < 1'000'000) {
        std::string more = world.diary;
        const auto shift = static_cast<unsigned>(random.between(1, 255));
        for (char& c : more) c = static_cast<char>(static_cast<unsigned char>(c) * 5U + shift);
        world.diary += more;
    }
    auto ring = farm::Recording::ring(8'000'000);
    ring.record(0, world);
    const std::size_t one = test::ok(ring.to_bytes()).size();
    world.diary.insert(1000, "everything after this has moved");
    ring.record(1, world);
    CHECK(one > 500'000);
    CHECK(test::ok(ring.to_bytes()).size() - one < 20'000);
}

TEST_CASE("names that are set later replace the first ones") {
    auto ring = farm::Recording::ring(10'000);
    ring.record(0, Farm{});
    sim_bridge::Names names = sim_bridge::Names::of(Farm{});
    names.table("kinds", {"Ziege", "Huhn"});
    ring.set_names(names);
    ring.record(1, Farm{});
    CHECK(held_by(ring).names().to_bytes() == names.to_bytes());

    names.field("Animal.knid", {.row_of = "kinds"});
    CHECK(test::mistakes_in([&] { ring.set_names(names); }) == Containing{"knid"});
}

TEST_CASE("a comparison names an entity that lived for one tick, long ago") {
    const auto play = [](std::int32_t favourite) {
        auto ring = sim_bridge::Recording<Paddock>::ring(1U << 20U);
        for (Tick tick = 0; tick <= 1000; ++tick) {
            Paddock paddock{.favourite = tick == 1000 ? favourite : 3};
            if (tick == 101) paddock.animals[162] = {};
            ring.record(tick, paddock);
        }
        return test::ok(Replay::parse(test::ok(ring.to_bytes())));
    };
    CHECK(compare(play(3), play(162)).message() == Containing{"Hen 3 vs Goat 162"});
}

TEST_SUITE("threads") {
    TEST_CASE("a pool writes the same file as the game's own thread") {
        const test::TempFolder folder;
        uikit::ThreadPool pool(2);
        for (uikit::Executor* executor :
             {&uikit::inline_executor(), static_cast<uikit::Executor*>(&pool)}) {
            const std::string path = folder.path(executor == &pool ? "pool" : "inline");
            auto recording = test::ok(farm::Recording::start(path, {.executor = executor}));
            record_unruly_loop(recording, 1);
            test::ok(recording.flush());
            record_unruly_loop(recording, 2);
        }
        CHECK(test::read(folder.path("pool")) == test::read(folder.path("inline")));
    }
}
