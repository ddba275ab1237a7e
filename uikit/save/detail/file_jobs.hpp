#pragma once

#include <uikit/core/executor.hpp>
#include <uikit/save/detail/save_files.hpp>

#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

namespace uikit::detail {

/// The slow work of one `SaveGame`. Jobs run one at a time and in the order of their adding, on
/// whichever thread comes first, and only they touch the `SaveFiles`. So writes and loads that
/// overlap do to the files just what blocking ones would.
class FileJobs : public std::enable_shared_from_this<FileJobs> {
public:
    /// It is destroyed by the thread that ran it, before its job counts as done.
    using Work = Callback<void(SaveFiles&)>;

    class Job;
    using Queue = std::list<std::shared_ptr<Job>>;

    class Job {
    public:
        /// Once this is true, the caller sees what the work wrote.
        [[nodiscard]] bool done() const noexcept { return done_.load(); }
        /// Throws what the work threw, once. The job must be done.
        void rethrow();

    private:
        friend class FileJobs;
        void run(SaveFiles& files) noexcept;

        std::optional<Queue::iterator> place_;  // until it begins; guarded by the mutex
        Work work_;
        std::exception_ptr thrown_;
        std::atomic<bool> done_{false};
    };

    /// With no `executor`, the caller must call `finish` next.
    std::shared_ptr<Job> add(Work work, Executor* executor);
    /// For work that takes no time: it runs now, or straight after the jobs that are under way.
    void add_quick(Work work);
    /// Takes a job out, unless it has begun.
    bool withdraw(const std::shared_ptr<Job>& job);
    /// Returns once every job is done. It runs those that no thread has begun, so it needs nothing
    /// of an executor that is busy, or that runs its jobs on this thread.
    void finish();

private:
    /// Runs jobs until none is left, unless another thread is doing so.
    void run_all(std::unique_lock<std::mutex>& lock);

    SaveFiles files_;
    std::mutex mutex_;
    std::condition_variable stopped_;
    Queue waiting_;
    bool running_ = false;
};

}  // namespace uikit::detail
