#include <uikit/task/wait.hpp>

#include <uikit/task/detail/scheduler_state.hpp>

#include <cmath>

namespace uikit {
namespace {

detail::Timers& timers_of(const detail::AwaitStack& stack, TaskClock clock) {
    detail::SchedulerState& state = *stack.record->state;
    return clock == TaskClock::game ? state.game_time : state.real_time;
}

}  // namespace

Task<> next_frame() {
    detail::AwaitStack& stack = co_await detail::CurrentStack{};
    co_await stack.wait_a_frame({.what = translatable("the next frame")});
}

Task<> next_phase(TaskPhase phase) {
    detail::AwaitStack& stack = co_await detail::CurrentStack{};
    auto& phases = stack.record->state->phases;
    if (!UIKIT_EXPECT(phase.index < phases.size(),
                      stack.in_task("next_phase: the phase is not this scheduler's"))) {
        phase.index = stack.phase;  // it still waits, or a loop around it would never yield
    }
    stack.phase = phase.index;
    detail::PhaseQueues& queues = phases[phase.index];
    co_await stack.wait_in(queues.next_run,
                           {.what = translatable("phase {0}"), .name = queues.name});
}

Task<> delay(double seconds, TaskClock clock) {
    detail::AwaitStack& stack = co_await detail::CurrentStack{};
    if (!UIKIT_EXPECT(!std::isnan(seconds),
                      stack.in_task("delay: a time that is not a number counts as 0")))
        seconds = 0;
    detail::Timers& timers = timers_of(stack, clock);
    const detail::Timers::Alarm alarm(timers, timers.now + seconds, stack);
    stack.waiting = {.what = clock == TaskClock::game ? translatable("{0} s of game time")
                                                      : translatable("{0} s of real time"),
                     .clock = &timers.now,
                     .deadline = timers.now + seconds};
    co_await detail::Suspend{};
}

Task<double> current_time(TaskClock clock) {
    const detail::AwaitStack& stack = co_await detail::CurrentStack{};
    co_return timers_of(stack, clock).now;
}

Task<> report_progress(float fraction) {
    const detail::AwaitStack& stack = co_await detail::CurrentStack{};
    stack.set_progress(fraction);
}

}  // namespace uikit
