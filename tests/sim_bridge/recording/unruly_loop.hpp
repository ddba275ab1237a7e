#pragma once

#include <tests/sim_bridge/recording/farm.hpp>
#include <uikit/core/random.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace farm {

using sim_bridge::AnyTimeline;
using sim_bridge::Replay;
using sim_bridge::Tick;

/// Text that does not compress.
inline std::string noise(uikit::Random& random, std::size_t size) {
    std::string text(size, '\0');
    for (char& c : text) c = static_cast<char>(random.between(0, 255));
    return text;
}

inline Replay held_by(Recording& ring) {
    return test::ok(Replay::parse(test::ok(ring.to_bytes())));
}

/// The day of each tick of each run, as a reader should find them.
using Runs = std::vector<std::map<Tick, std::int64_t>>;

/// Records a loop that skips ticks, repeats them, rolls back and restarts.
inline Runs record_unruly_loop(Recording& recording, std::uint64_t seed) {
    uikit::Random random(seed);
    Runs runs(1);
    Farm world;
    Tick tick = random.between(0, 5);
    for (int frame = 0; frame < 300; ++frame) {
        ++world.day;
        world.diary = noise(random, static_cast<std::size_t>(random.between(0, 40)));
        recording.event(Fed{frame + 1});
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

inline void check_run(const Replay& replay, const std::map<Tick, std::int64_t>& wanted) {
    const AnyTimeline timeline = AnyTimeline::without_sim(replay);
    std::map<Tick, std::int64_t> found;
    for (Tick tick = replay.first_tick(); tick <= replay.last_tick();
         tick = replay.next_tick(tick)) {
        found[tick] = day_at(timeline, tick);
        REQUIRE(test::ok(timeline.events_at(tick)).find("[0].Fed.grams").number() == found[tick]);
    }
    CHECK(found == wanted);
}

}  // namespace farm
