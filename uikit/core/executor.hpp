#pragma once

#include <uikit/core/callback.hpp>

#include <cstddef>
#include <memory>

namespace uikit {

/// Where the kit runs work that may leave the calling thread. The kit starts no thread by itself:
/// derive from this to lend it your job system, or construct a `ThreadPool`.
class Executor {
public:
    virtual ~Executor() = default;

    /// Runs `job` once, now or later, on any thread. What the caller wrote before must be visible
    /// to the job. May be called from any thread, also from a job.
    virtual void submit(Callback<void()> job) = 0;

    /// How many jobs can run at once beside the calling thread. It sizes batches, and never
    /// changes a result.
    [[nodiscard]] virtual std::size_t worker_count() const noexcept = 0;
};

/// The default: it runs each job inside `submit`, and has no state.
Executor& inline_executor() noexcept;

/// A fixed set of threads that start jobs in the order of submission. Idle threads sleep, and
/// `submit` allocates only when the queue is longer than ever before. Jobs must not throw.
class ThreadPool final : public Executor {
public:
    /// With no workers, jobs run inside `submit`. More than 1024, as `0U - 1` gives when the number
    /// of cores is unknown, is a mistake that starts none.
    explicit ThreadPool(std::size_t workers);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    /// Finishes every job, and those that they submit. A job must not destroy its own pool.
    ~ThreadPool() override;

    void submit(Callback<void()> job) override;
    [[nodiscard]] std::size_t worker_count() const noexcept override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit
