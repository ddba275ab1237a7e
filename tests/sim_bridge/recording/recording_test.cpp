#include <sim_bridge/timeline/compare.hpp>
#include <tests/sim_bridge/recording/farm.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>

#ifdef __linux__
#include <sys/resource.h>

#include <csignal>
#endif

using farm::Farm;
using sim_bridge::AnyTimeline;
using sim_bridge::Replay;
using sim_bridge::Tick;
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

/// Text that does not compress.
std::string noise(uikit::Random& random, std::size_t size) {
    std::string text(size, '\0');
    for (char& c : text) c = static_cast<char>(random.between(0, 255));
    return text;
}

Replay held_by(farm::Recording& ring) {
    return test::ok(Replay::parse(test::ok(ring.to_bytes())));
}

/// The day of each tick of each run, as a reader should find them.
using Runs = std::vector<std::map<Tick, std::int64_t>>;

/// Records a loop that skips ticks, repeats them, rolls back and restarts.
Runs record_unruly_loop(farm::Recording& recording, std::uint64_t seed) {
    uikit::Random random(seed);
    Runs runs(1);
    Farm world;
    Tick tick = random.between(0, 5);
    for (int frame = 0; frame < 300; ++frame) {
        ++world.day;
        world.diary = noise(random, static_cast<std::size_t>(random.between(0, 40)));
        recording.event(farm::Fed{frame + 1});
        recording.record(tick, world);

        if (const auto& run = runs.back(); !run.empty()) {
            const Tick last = run.rbegin()->first;
            if (last - tick > 600 || (tick <= run.begin()->first && tick != last))
                runs.emplace_back();
        }
        runs.back().erase(runs.back().lower_bound(tick), runs.back().end());
        runs.back()[tick] = world.day;

        const std::int64_t roll = random.between(0, 99);
        tick += roll < 80   ? 1
                : roll < 88 ? random.between(2, 300)
                : roll < 98 ? -random.between(0, 6)
                            : -700;
        tick = std::max<Tick>(tick, 0);
    }
    return runs;
}

void check_run(const Replay& replay, const std::map<Tick, std::int64_t>& wanted) {
    const AnyTimeline timeline = AnyTimeline::without_sim(replay);
    std::map<Tick, std::int64_t> found;
    for (Tick tick = replay.first_tick(); tick <= replay.last_tick();
         tick = replay.next_tick(tick)) {
        found[tick] = farm::day_at(timeline, tick);
        REQUIRE(test::ok(timeline.events_at(tick)).find("[0].Fed.grams").number() == found[tick]);
    }
    CHECK(found == wanted);
}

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

TEST_CASE("the recording of a crash outlives the game's next starts") {
    const test::TempFolder folder;
    const std::string path = folder.path("a");
    const auto play = [&](Tick tick) { test::ok(farm::Recording::start(path)).record(tick, {}); };
    play(1);
    const std::string whole = test::read(path);
    folder.write("a", whole.substr(0, whole.size() - 5));
    play(2);
    play(3);
    CHECK(test::ok(Replay::load(path + ".previous")).last_tick() == 1);
    CHECK(test::ok(Replay::load(path)).last_tick() == 3);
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

TEST_CASE("a ring of any size holds the end of such a loop") {
    for (const std::size_t size : {0U, 300U, 2000U, 6000U}) {
        auto ring = farm::Recording::ring(size);
        auto last_run = record_unruly_loop(ring, size).back();
        const Replay replay = held_by(ring);
        last_run.erase(last_run.begin(), last_run.lower_bound(replay.first_tick()));
        check_run(replay, last_run);
    }
}

TEST_CASE("a ring stays within its size and mostly full, and goes on after it is written") {
    const test::TempFolder folder;
    uikit::Random random(1);
    auto ring = farm::Recording::ring(20'000);
    CHECK(test::refusal(ring.to_bytes()) == "no tick has been recorded yet");
    ring.record(0, Farm{});
    const std::size_t header = test::ok(ring.to_bytes()).size();
    for (Tick tick = 1; tick <= 300; ++tick) {
        ring.record(tick, {.day = tick, .diary = noise(random, 200)});
        if (tick < 100) continue;
        const std::size_t size = test::ok(ring.to_bytes()).size();
        REQUIRE((size > 14'000 && size <= 20'000 + header));
    }
    ring.note("the player pressed F12");
    test::ok(ring.write(folder.path("bug")));
    const Replay report = test::ok(Replay::load(folder.path("bug")));
    CHECK(report.first_tick() > 200);
    CHECK(report.notes(300)[0].text == "the player pressed F12");
    CHECK(!report.names().empty());
    CHECK(!report.cut_short());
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

TEST_CASE("each run in a ring keeps its own names, also once its start has gone") {
    auto ring = farm::Recording::ring(8000);
    std::vector<std::string> wanted;
    for (const Tick length : {400, 400, 5}) {
        sim_bridge::Names names;
        names.table("kinds", {std::to_string(wanted.size())});
        wanted.push_back(names.to_bytes());
        ring.set_names(names);
        for (Tick tick = 0; tick < length; ++tick) ring.record(tick, {.day = tick});
    }
    const std::string bytes = test::ok(ring.to_bytes());
    const Replay older = test::ok(Replay::parse(bytes, "", 0));
    CHECK(older.first_tick() > 0);
    CHECK(older.names().to_bytes() == wanted[1]);
    CHECK(test::ok(Replay::parse(bytes, "", 1)).names().to_bytes() == wanted[2]);
}

TEST_CASE("no slip or failure of a recording stops the game") {
    const test::TempFolder folder;
    CHECK(test::refusal(farm::Recording::start(folder.path("no/such"))) ==
          Containing{"cannot write"});

    farm::Recording off;
    off.event(farm::Rained{});
    off.note("nobody reads this");
    off.record(1, Farm{});
    CHECK(test::refusal(off.write(folder.path("a"))) == "the recording is switched off");
    test::ok(off.finish());

    auto recording = test::ok(farm::Recording::start(folder.path("a")));
    CHECK(test::mistakes_in([&] { recording.record(-1, Farm{}); }) ==
          Containing{"tick -1 is left out"});
    CHECK(test::refusal(recording.to_bytes()) == Containing{"no ring"});
    recording.record(0, Farm{});
    test::ok(recording.finish());
    recording.record(1, Farm{});
    CHECK(test::ok(Replay::load(folder.path("a"))).last_tick() == 0);
#ifdef __linux__
    CHECK(test::refusal(farm::Recording::start("/dev/full")) == Containing{"No space left"});
#endif
}

#ifdef __linux__
TEST_CASE("a recording that stops says so at once, and only once") {
    const test::TempFolder folder;
    farm::LateExecutor late;
    auto direct = test::ok(farm::Recording::start(folder.path("direct")));
    auto queued = test::ok(farm::Recording::start(folder.path("queued"), {.executor = &late}));
    auto dropped = test::ok(farm::Recording::start(folder.path("dropped"), {.executor = &late}));
    auto flushed = test::ok(farm::Recording::start(folder.path("flushed"), {.executor = &late}));
    direct.record(0, Farm{});
    const auto on_a_full_disk = [](uikit::CallbackRef<void()> action) {
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit nothing{0, limit.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &nothing);
        std::string told = test::mistakes_in(action);
        setrlimit(RLIMIT_FSIZE, &limit);
        std::signal(SIGXFSZ, handler);
        return told;
    };

    CHECK(on_a_full_disk([&] { direct.record(1, Farm{}); }) ==
          Containing{"direct: cannot write the file"});
    direct.record(2, Farm{});
    CHECK_FALSE(direct.finish());
    CHECK(test::ok(Replay::load(folder.path("direct"))).last_tick() == 0);

    CHECK(on_a_full_disk([&] {
              queued.record(0, Farm{});
              late.run();
              queued.record(1, Farm{});
          }) == Containing{"has stopped"});
    CHECK(on_a_full_disk([&] {
              dropped.record(0, Farm{});
              dropped = {};
          }) == Containing{"has stopped"});

    bool refused = false;
    CHECK(on_a_full_disk([&] {
              flushed.record(0, Farm{});
              refused = !flushed.flush();
              flushed = {};
          }).empty());
    CHECK(refused);
}
#endif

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
