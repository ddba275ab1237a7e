#pragma once

#include <uikit/core/executor.hpp>
#include <uikit/task/detail/frame_pool.hpp>
#include <uikit/task/task.hpp>

#include <atomic>
#include <exception>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace uikit {

namespace detail {
class Job;
}

/// Lets a function that `run_on` calls talk to the task that waits for it, from the worker's
/// thread.
class Work {
public:
    /// True once the waiting task was cancelled, so that long work can stop early.
    [[nodiscard]] bool cancelled() const noexcept { return stage_.load() == Stage::abandoned; }
    /// Sets what `Scheduler::progress` says of the waiting task from the next frame, from 0 to 1.
    void report_progress(float fraction) noexcept { progress_.store(fraction > 0 ? fraction : 0); }

private:
    friend class detail::Job;
    enum class Stage { under_way, done, abandoned };

    Work() = default;

    std::atomic<Stage> stage_{Stage::under_way};
    std::atomic<float> progress_{-1};
};

namespace detail {

/// Work that a task and a worker share. Whichever is last to be finished with it destroys it, so a
/// worker never touches the task or its scheduler.
class Job {
public:
    struct Abandon {
        void operator()(Job* job) const noexcept;
    };

    virtual ~Job() = default;

    /// Hands it to the executor, waits for it, and throws what it threw.
    Task<> run_on(Executor& executor);

protected:
    virtual void call(Work& work) = 0;
    virtual void destroy() noexcept = 0;

private:
    void run() noexcept;

    Work work_;
    std::exception_ptr exception_;
    bool submitted_ = false;
};

template <class F>
decltype(auto) call_work(F& function, [[maybe_unused]] Work& work) {
    if constexpr (std::is_invocable_v<F&, Work&>) {
        return function(work);
    } else {
        return function();
    }
}

template <class F>
using WorkResult = std::decay_t<decltype(call_work(std::declval<F&>(), std::declval<Work&>()))>;

template <class F>
class JobOf final : public Job {
public:
    static Task<WorkResult<F>> run(Executor& executor, F function) {
        const std::unique_ptr<JobOf, Abandon> job(
            std::construct_at(FrameAllocator<JobOf>().allocate(1), std::move(function)));
        co_await job->run_on(executor);
        if constexpr (!std::is_void_v<WorkResult<F>>) co_return std::move(*job->result_);
    }

    explicit JobOf(F function) : function_(std::move(function)) {}

private:
    void call(Work& work) override {
        if constexpr (std::is_void_v<WorkResult<F>>) {
            call_work(function_, work);
        } else {
            result_.emplace(call_work(function_, work));
        }
    }
    void destroy() noexcept override {
        std::destroy_at(this);
        FrameAllocator<JobOf>().deallocate(this, 1);
    }

    F function_;
    std::optional<Returned<WorkResult<F>>> result_;
};

}  // namespace detail

/// Calls `function` on the executor, and resumes with its result on the scheduler's thread. It
/// takes a `Work&` or nothing. A lambda that owns something must be named first (see `Task`), and
/// is copied.
///
/// Cancelling never waits. Work that has not begun is skipped; work under way runs on, and is then
/// destroyed on its thread with its result. So it must own what it uses: capture by value.
template <detail::NamedIfItOwnsAnything F>
Task<detail::WorkResult<std::decay_t<F>>> run_on(Executor& executor, F&& function) {
    return detail::JobOf<std::decay_t<F>>::run(executor, std::forward<F>(function));
}

}  // namespace uikit
