#include <sim_bridge/recording/replay_file.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/sim_bridge/recording/farm.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/files.hpp>

using sim_bridge::ReplayFile;
using sim_bridge::Tick;

namespace {

void record_days(farm::Recording& recording, Tick first, Tick last, std::int64_t added = 0) {
    for (Tick tick = first; tick <= last; ++tick) recording.record(tick, {.day = tick + added});
}

std::optional<double> shown_day(const ReplayFile& file) {
    return file.timeline().state().find("day").number();
}

}  // namespace

TEST_CASE("a file is followed as it grows, rolls back, restarts and ends") {
    const test::TempFolder folder;
    auto recording = test::ok(farm::Recording::start(folder.path("a")));
    record_days(recording, 0, 9);
    auto file = test::ok(ReplayFile::open(folder.path("a")));
    auto first_run = test::ok(ReplayFile::open(folder.path("a"), 0));
    sim_bridge::AnyTimeline& timeline = file.timeline();
    CHECK(timeline.paused());
    CHECK(!test::ok(file.refresh()));

    const std::uint64_t revision = timeline.revision();
    record_days(recording, 10, 99);
    CHECK(test::ok(file.refresh()));
    CHECK(timeline.revision() == revision);
    timeline.seek(1000);
    CHECK(shown_day(file) == 99);

    record_days(recording, 90, 95, 1000);
    CHECK(test::ok(file.refresh()));
    CHECK(timeline.revision() != revision);
    CHECK(timeline.tick() == 95);
    CHECK(shown_day(file) == 1095);

    record_days(recording, 0, 3, 2000);
    CHECK(test::ok(file.refresh()));
    CHECK(timeline.replay().run() == 1);
    CHECK(shown_day(file) == 2003);
    test::ok(first_run.refresh());
    CHECK(first_run.timeline().replay().run_count() == 2);
    CHECK(farm::day_at(first_run.timeline(), 95) == 1095);

    CHECK(timeline.replay().cut_short());
    test::ok(recording.finish());
    CHECK(test::ok(file.refresh()));
    CHECK(!timeline.replay().cut_short());
}

TEST_CASE("a follower takes a file in any pieces") {
    const test::TempFolder folder;
    auto ring = farm::Recording::ring(100'000, {.keyframe_interval = 4});
    record_days(ring, 0, 0);
    const std::size_t first_tick = test::ok(ring.to_bytes()).size();
    record_days(ring, 1, 9);
    const std::string bytes = test::ok(ring.to_bytes());

    auto file = test::ok(ReplayFile::open(folder.write("a", bytes.substr(0, first_tick - 10))));
    for (std::size_t size = first_tick; size < bytes.size() + 13; size += 13) {
        folder.write("a", bytes.substr(0, size));
        test::ok(file.refresh());
    }
    CHECK(file.timeline().revision() == 0);
    CHECK(compare(file.timeline(), test::ok(sim_bridge::Replay::parse(bytes))).same());
    CHECK(farm::day_at(file.timeline(), 9) == 9);
}

TEST_CASE("a follower keeps its history while the file is damaged, then takes another game's") {
    const test::TempFolder folder;
    auto ring = farm::Recording::ring(100'000);
    record_days(ring, 0, 9);
    test::ok(ring.write(folder.path("a")));
    auto file = test::ok(ReplayFile::open(folder.path("a")));
    file.timeline().seek(5);

    folder.write("a", "not a replay");
    CHECK(test::refusal(file.refresh()) == test::Containing{"this is not a replay file"});
    CHECK(!file.refresh());
    file.timeline().step();
    CHECK(shown_day(file) == 6);

    auto other = sim_bridge::Recording<std::string>::ring(1000);
    other.record(70, "another game");
    test::ok(other.write(folder.path("a")));
    CHECK(test::ok(file.refresh()));
    CHECK(file.timeline().tick() == 70);
    CHECK(file.timeline().state().root().to_string() == "\"another game\"");
    CHECK(!file.timeline().events());
}

TEST_CASE("the samples of format 2 still open whole") {
    const std::string folder = test::source_file("tests/sim_bridge/timeline/fixtures/");
    const auto race = test::ok(sim_bridge::Replay::load(folder + "race_format_2.replay"));
    CHECK(race.players(10).sender(0) == 2);
    CHECK(race.checkpoints(10)[1].system == "pits");
    const auto verdict = test::ok(sim_bridge::sync_test<race::Race>(race));
    CHECK(verdict.comparisons == 70);
    CHECK(!verdict.divergence);

    const auto file = test::ok(ReplayFile::open(folder + "farm_format_2.replay", 0));
    file.timeline().seek(4);
    const sim_bridge::Namer namer(file.timeline().replay().names(), file.timeline().state().root());
    CHECK(namer.text(file.timeline().state().find("animals[8]")) == "{kind: Hen, weight: 6}");
    CHECK(file.timeline().events().find("[0].Fed.grams").number() == 40);
    CHECK(file.timeline().replay().notes(4)[0].text == "lays an egg");
    CHECK(file.timeline().replay().next_tick(4) == 9);
}

TEST_CASE("a file of format 1 shows its keyframes without the sim") {
    const auto file = test::ok(
        ReplayFile::open(test::source_file("tests/sim_bridge/timeline/fixtures/pond.replay")));
    sim_bridge::AnyTimeline& timeline = file.timeline();
    timeline.step();
    CHECK(timeline.tick() == 50);
    timeline.seek(60);
    CHECK(timeline.state().bytes() == test::ok(timeline.state_at(50)).bytes());
    CHECK(timeline.state_at(60).error().code() == uikit::ErrorCode::not_found);

    const auto again = test::ok(sim_bridge::Replay::parse(timeline.replay().to_bytes()));
    CHECK(compare(again, timeline).same());
    CHECK(again.state_tick_before(119) == 100);
}
