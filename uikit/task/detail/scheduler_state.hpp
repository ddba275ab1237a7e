#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/task/detail/await_stack.hpp>
#include <uikit/task/scheduler.hpp>
#include <uikit/text/translator.hpp>

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace uikit::detail {

/// A started task, linked into its scope. Its slot is reused, strings and all.
struct TaskRecord : IntrusiveLink {
    SchedulerState* state = nullptr;
    TaskId id{};
    CoroutineFrame* frame = nullptr;
    AwaitStack stack{};
    IntrusiveList<AwaitStack> runnable{};  ///< Within this task, right now.
    std::string name{};
    std::string scope{};
    std::optional<float> progress{};
    double started = 0;
    bool live = false;
    bool busy = false;    ///< Running or being destroyed, so it cannot be destroyed now.
    bool ending = false;  ///< Finished or cancelled.
};

struct PhaseQueues {
    std::string name{};
    IntrusiveList<AwaitStack> ready{};
    IntrusiveList<AwaitStack> next_frame{};
    IntrusiveList<AwaitStack> next_run{};
};

struct Timers {
    /// Equal deadlines keep their order.
    using Deadlines = std::multimap<double, AwaitStack*, std::less<>,
                                    FrameAllocator<std::pair<const double, AwaitStack*>>>;

    /// Wakes a stack at a deadline, unless it is destroyed first.
    class Alarm {
    public:
        Alarm(Timers& timers, double deadline, AwaitStack& stack)
            : deadlines_(timers.deadlines), entry_(deadlines_.emplace(deadline, &stack)) {}
        Alarm(const Alarm&) = delete;
        Alarm& operator=(const Alarm&) = delete;
        ~Alarm() { deadlines_.erase(entry_); }

    private:
        Deadlines& deadlines_;
        Deadlines::iterator entry_;
    };

    void advance(double seconds);

    double now = 0;
    Deadlines deadlines{};
};

/// The state of a Scheduler. Tasks and listeners may destroy the scheduler, so each call that runs
/// them holds a share of this state until it returns.
struct SchedulerState : std::enable_shared_from_this<SchedulerState> {
    TaskRecord& add_record();
    [[nodiscard]] TaskRecord* find(TaskId id) noexcept;
    /// Runs a task from `stack` until all of it waits.
    void drive(AwaitStack& stack);
    void cancel(TaskRecord& record);
    void cancel_all(IntrusiveList<TaskRecord>& tasks);
    void cancel_everything();
    /// Notes the failure, if any, in a frame that is about to be destroyed.
    void note_failure(const TaskRecord& record, const CoroutineFrame& frame);
    void report_failures();

    FramePool pool{};
    std::deque<PhaseQueues> phases{};
    Timers game_time{};
    Timers real_time{};
    std::deque<TaskRecord> records{};
    std::vector<TaskRecord*> free_records{};
    IntrusiveList<TaskScope> scopes{};
    std::deque<TaskFailure> failures{};
    Signal<TaskFailure> failed{};
    std::string description{};  ///< Of the task being visited, kept for its capacity.
    int busy_tasks = 0;
    bool in_phase = false;
    bool reporting = false;
};

/// Appends what a stack waits for, in words.
void describe(const AwaitStack& stack, const Translator& tr, std::string& text);

}  // namespace uikit::detail
