#pragma once

#include <uikit/task/scheduler.hpp>
#include <uikit/task/task.hpp>

#include <type_traits>
#include <utility>

// Await these only inside a task, on the thread that owns its `Scheduler`.

namespace uikit {

/// Which of the two times that `Scheduler::advance` takes a wait goes by.
enum class TaskClock { game, real };

/// Resumes after the next `Scheduler::advance`, in the task's phase.
Task<> next_frame();

/// Resumes the next time that `phase` runs, which may be in this frame. The task then stays in that
/// phase; a branch of `when_all` or `when_any` moves alone.
Task<> next_phase(TaskPhase phase);

/// Resumes in the first frame at which that much time has passed, and never before the next one.
Task<> delay(double seconds, TaskClock clock = TaskClock::game);

/// The seconds that a clock has advanced since the scheduler was made. Resumes at once.
Task<double> current_time(TaskClock clock = TaskClock::game);

/// Sets what `Scheduler::progress` says of this task, from 0 to 1. Resumes at once.
Task<> report_progress(float fraction);

namespace detail {

template <class F>
Task<> poll(F condition) {
    AwaitStack& stack = co_await CurrentStack{};
    while (!condition()) co_await stack.wait_a_frame({.what = translatable("a condition")});
}

}  // namespace detail

/// Asks `condition` now, and then once a frame until it holds. A lambda that owns something must be
/// named first (see `Task`), and is copied.
template <detail::NamedIfItOwnsAnything F>
Task<> until(F&& condition) {
    return detail::poll<std::decay_t<F>>(std::forward<F>(condition));
}

}  // namespace uikit
