#pragma once

#include <uikit/core/translator.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/task/detail/strand.hpp>
#include <uikit/task/scheduler.hpp>

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace uikit::detail {

/// A started task, linked into its scope. Its slot is reused, strings and all.
struct Root : ChainLink {
    Schedule* schedule = nullptr;
    TaskId id{};
    Frame* frame = nullptr;
    Strand strand{};
    Chain<Strand> runnable{};  ///< Within this task, right now.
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
    Chain<Strand> ready{};
    Chain<Strand> next_tick{};
    Chain<Strand> next_run{};
};

struct Timers {
    /// Equal deadlines keep their order.
    using Deadlines =
        std::multimap<double, Strand*, std::less<>, Pooled<std::pair<const double, Strand*>>>;

    /// Wakes a strand at a deadline, unless it is destroyed first.
    class Alarm {
    public:
        Alarm(Timers& timers, double deadline, Strand& strand)
            : deadlines_(timers.deadlines), entry_(deadlines_.emplace(deadline, &strand)) {}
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
struct Schedule : std::enable_shared_from_this<Schedule> {
    Root& add_root();
    [[nodiscard]] Root* find(TaskId id) noexcept;
    /// Runs a task from `strand` until all of it waits.
    void drive(Strand& strand);
    void cancel(Root& root);
    void cancel_all(Chain<Root>& tasks);
    void cancel_everything();
    /// Notes the failure, if any, in a frame that is about to be destroyed.
    void note_failure(const Root& root, const Frame& frame);
    void report_failures();

    FramePool pool{};
    std::deque<PhaseQueues> phases{};
    Timers game_time{};
    Timers real_time{};
    std::deque<Root> roots{};
    std::vector<Root*> free_roots{};
    Chain<TaskScope> scopes{};
    std::deque<TaskFailure> failures{};
    Signal<TaskFailure> failed{};
    std::string description{};  ///< Of the task being visited, kept for its capacity.
    int busy_tasks = 0;
    bool in_phase = false;
    bool reporting = false;
};

/// Appends what a strand waits for, in words.
void describe(const Strand& strand, const Translator& tr, std::string& text);

}  // namespace uikit::detail
