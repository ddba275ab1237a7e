#include <tests/sim_bridge/recording/unruly_loop.hpp>
#include <tests/support/files.hpp>

using namespace farm;

TEST_CASE("a ring of any size holds the end of a loop that skips, rolls back and restarts") {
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
