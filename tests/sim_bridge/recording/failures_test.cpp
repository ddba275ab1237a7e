#include <tests/sim_bridge/recording/farm.hpp>
#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>

#ifdef __linux__
#include <sys/resource.h>

#include <csignal>
#endif

using farm::Farm;
using sim_bridge::Replay;
using sim_bridge::Tick;
using test::Containing;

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
