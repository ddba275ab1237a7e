#include <uikit/task/wait.hpp>

#include <uikit/task/detail/schedule.hpp>

#include <cmath>

namespace uikit {
namespace {

detail::Timers& timers_of(const detail::Strand& strand, TaskClock clock) {
    detail::Schedule& schedule = *strand.root->schedule;
    return clock == TaskClock::game ? schedule.game_time : schedule.real_time;
}

}  // namespace

Task<> next_frame() {
    detail::Strand& strand = co_await detail::ThisStrand{};
    co_await strand.wait_a_frame({.what = translatable("the next frame")});
}

Task<> next_phase(TaskPhase phase) {
    detail::Strand& strand = co_await detail::ThisStrand{};
    auto& phases = strand.root->schedule->phases;
    if (!UIKIT_EXPECT(phase.index < phases.size(),
                      strand.in_task("next_phase: the phase is not this scheduler's"))) {
        phase.index = strand.phase;  // it still waits, or a loop around it would never yield
    }
    strand.phase = phase.index;
    detail::PhaseQueues& queues = phases[phase.index];
    co_await strand.wait_in(queues.next_run,
                            {.what = translatable("phase {0}"), .name = queues.name});
}

Task<> delay(double seconds, TaskClock clock) {
    detail::Strand& strand = co_await detail::ThisStrand{};
    if (!UIKIT_EXPECT(!std::isnan(seconds),
                      strand.in_task("delay: a time that is not a number counts as 0")))
        seconds = 0;
    detail::Timers& timers = timers_of(strand, clock);
    const detail::Timers::Alarm alarm(timers, timers.now + seconds, strand);
    strand.waiting = {.what = clock == TaskClock::game ? translatable("{0} s of game time")
                                                       : translatable("{0} s of real time"),
                      .clock = &timers.now,
                      .deadline = timers.now + seconds};
    co_await detail::Parked{};
}

Task<double> current_time(TaskClock clock) {
    const detail::Strand& strand = co_await detail::ThisStrand{};
    co_return timers_of(strand, clock).now;
}

Task<> report_progress(float fraction) {
    const detail::Strand& strand = co_await detail::ThisStrand{};
    strand.set_progress(fraction);
}

}  // namespace uikit
