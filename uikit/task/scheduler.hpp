#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/id.hpp>
#include <uikit/core/result.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/task/detail/intrusive_list.hpp>
#include <uikit/task/task.hpp>
#include <uikit/text/translator.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace uikit {

namespace detail {
struct SchedulerState;
}

/// The id of a started task. Once the task has ended, the id refers to nothing.
using TaskId = Id<detail::TaskRecord>;

/// A point in the host's frame at which tasks resume. The default one is run by
/// `Scheduler::advance`.
struct TaskPhase {
    std::uint32_t index = 0;
};

/// What `Scheduler::each_task` says of a live task. The texts are valid during the visit.
struct TaskInfo {
    TaskId id{};
    std::string_view name{};
    std::string_view scope{};
    std::string_view phase{};
    std::string_view waits_for{};  ///< `any of (event Clicked, 1.50 s of game time)`
    std::optional<float> progress{};
    double age = 0;  ///< In seconds of real time.
};

/// A failed `Result` or an exception that no task was left to receive.
struct TaskFailure {
    std::string name;
    std::string scope;
    Error error;

    /// `task "icons" of "bag" failed: ...`
    [[nodiscard]] std::string message() const;
};

/// Resumes tasks when the host calls `advance` or `run`, and has no clock or thread of its own. Use
/// a scheduler only on the thread that constructed it. Destroying it cancels every task, and a task
/// may do so. A task that calls `advance` or `run` is reported, and the call does nothing.
class Scheduler {
public:
    explicit Scheduler(std::string_view first_phase = "update");
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler();

    /// Adds a phase for the host to `run`, and for tasks to move to with `next_phase`.
    TaskPhase add_phase(std::string_view name);

    /// Starts a frame: advances both clocks, and runs the first phase. Game time is the host's to
    /// scale or pause. A frame costs the tasks that resume or poll, not those that sleep. A step
    /// that is negative or not finite counts as 0, and is reported unless it is within a
    /// millisecond of 0.
    void advance(double real_seconds, double game_seconds);
    void advance(double seconds) { advance(seconds, seconds); }
    /// Resumes the tasks that are ready in `phase`, in the order in which they became ready, and
    /// then the tasks that they wake.
    void run(TaskPhase phase);

    /// Destroys the task now, or at its next `co_await` if it is the task that is running.
    /// Harmless once the task has ended.
    void cancel(TaskId task);
    /// Whether the task has neither finished nor been cancelled.
    [[nodiscard]] bool running(TaskId task) const noexcept;
    /// The last fraction that a live task reported, if any.
    [[nodiscard]] std::optional<float> progress(TaskId task) const noexcept;

    /// Calls `listener` with each `TaskFailure`. Failures go to the standard error stream while
    /// nobody listens.
    template <std::same_as<TaskFailure> Event, detail::ListenerOf<Event> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return failures().subscribe(std::move(listener), options);
    }

    [[nodiscard]] std::size_t task_count() const noexcept;
    /// Visits each live task, for a debug panel. `visit` may start and cancel tasks. `tr`
    /// translates `TaskInfo::waits_for`.
    void each_task(CallbackRef<void(const TaskInfo&)> visit, const Translator& tr = {}) const;

private:
    friend class TaskScope;

    [[nodiscard]] Signal<TaskFailure>& failures() const noexcept;

    std::shared_ptr<detail::SchedulerState> state_;
};

/// Owns tasks, and cancels them when it is destroyed. Make it the last member of a screen, so that
/// the tasks go before anything that they use. A scope may outlive its scheduler.
class TaskScope : private detail::IntrusiveLink {
public:
    TaskScope(Scheduler& scheduler, std::string_view name);
    ~TaskScope();

    /// Runs `task` up to its first real wait, in the first phase. Its result is dropped, unless it
    /// is a failure: see `TaskFailure`.
    template <class T>
    TaskId start(std::string_view name, Task<T> task) {
        return start(name, detail::TaskAccess::frame(task));
    }
    /// Starts a lambda that is a coroutine. The task keeps the lambda, and so its captures, alive.
    template <std::invocable F>
    TaskId start(std::string_view name, F function) {
        return start(name, keep_and_call(std::move(function)));
    }

    /// Cancels one task, like `Scheduler::cancel`.
    void cancel(TaskId task);
    /// Cancels every task of this scope, newest first.
    void cancel_all();
    [[nodiscard]] bool running(TaskId task) const noexcept;
    [[nodiscard]] std::optional<float> progress(TaskId task) const noexcept;
    [[nodiscard]] bool empty() const noexcept { return tasks_.empty(); }

private:
    friend struct detail::SchedulerState;
    friend class detail::IntrusiveList<TaskScope>;

    template <class F>
    static std::invoke_result_t<F&> keep_and_call(F function) {
        co_return co_await function();
    }
    TaskId start(std::string_view name, detail::CoroutineFrame* frame);

    detail::SchedulerState* state_;
    std::string name_;
    detail::IntrusiveList<detail::TaskRecord> tasks_;
};

}  // namespace uikit
