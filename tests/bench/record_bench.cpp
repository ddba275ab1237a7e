#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/recording/recording.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <tests/bench/bench.hpp>

#include <chrono>
#include <thread>
#include <type_traits>

namespace {

using sim_bridge::battle::Battle;

Battle thousand_units() {
    return *Battle::create({*sim_bridge::battle::load_scenario(
                                UIKIT_INCLUDE_ROOT "/demo_app/data/battle/melee_1000.json"),
                            1});
}

/// A melee of 1,000 units, recorded on a worker. Rows are timed by this thread's CPU time, so the
/// sleep that stands for the rest of a frame is free, but for its system call, which both sides
/// make.
class RecordAgainstSnapshot : public bench::Contest {
public:
    RecordAgainstSnapshot() {
        while (battle_.tick() < sim_bridge::Tick{2} * Battle::ticks_per_second) battle_.step();
    }

    std::uint64_t ours() override {
        recording_.record(++tick_, battle_.state());
        std::this_thread::sleep_for(rest_of_frame);
        return static_cast<std::uint64_t>(tick_);
    }

    std::uint64_t baseline() override {
        snapshot_.capture(battle_.state());
        std::this_thread::sleep_for(rest_of_frame);
        return snapshot_.bytes().size();
    }

private:
    using State = std::remove_cvref_t<decltype(std::declval<const Battle&>().state())>;
    static constexpr std::chrono::milliseconds rest_of_frame{1};

    Battle battle_ = thousand_units();
    uikit::ThreadPool worker_{1};
    sim_bridge::Recording<State> recording_ =
        sim_bridge::Recording<State>::ring(16U << 20U, {.executor = &worker_});
    sim_bridge::Tick tick_ = 0;
    sim_bridge::Snapshot snapshot_;
};

const bench::Enter record_row({.name = "record",
                               .baseline = "the snapshot alone",
                               .target = 0.7,
                               .same_work = false,
                               .set_up = [] { return std::make_unique<RecordAgainstSnapshot>(); }});

/// Twenty seconds of that battle. The file also holds the setup, the names and every event.
bench::Sizes weigh_recording() {
    sim_bridge::Timeline<Battle> timeline(thousand_units());
    std::size_t raw = timeline.state().bytes().size();
    while (timeline.tick() < sim_bridge::Tick{20} * Battle::ticks_per_second &&
           !timeline.at_end()) {
        timeline.step();
        raw += timeline.state().bytes().size();
    }
    return {.ours = timeline.replay().to_bytes().size(), .baseline = raw};
}

const bench::Enter record_size_row({.name = "record_size",
                                    .baseline = "the raw bytes of every state",
                                    .target = 25,
                                    .weigh = weigh_recording});

}  // namespace
