#include <uikit/core/parallel_for.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace uikit {

struct ParallelFor::Loop {
    static constexpr int looks_before_sleeping = 50'000;  // some tens of microseconds

    // A worker reads these only while it holds a slice, which keeps the loop from ending.
    Body body;
    std::size_t count = 0;
    std::size_t slice_size = 0;
    std::size_t slices = 0;

    std::atomic<std::size_t> unclaimed = 0;
    std::atomic<std::size_t> unfinished = 0;
    std::atomic<std::size_t> queued_jobs = 0;
    std::mutex mutex;
    std::condition_variable finished;

    void run_slices() {
        for (std::size_t left = unclaimed; left != 0;) {
            if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
            const detail::ScopeExit done([this] { finish(1); });
            const std::size_t begin = (slices - left) * slice_size;
            body(begin, begin + std::min(slice_size, count - begin));
            left = unclaimed;
        }
    }

    void finish(std::size_t slices_done) {
        if (unfinished.fetch_sub(slices_done) != slices_done) return;
        const std::lock_guard lock(mutex);
        finished.notify_one();
    }

    /// Slices are left unclaimed here only when the body threw on the calling thread.
    void end() {
        finish(unclaimed.exchange(0));
        // The last slices usually end sooner than a sleeping thread could be woken.
        for (int look = 0; look < looks_before_sleeping && unfinished != 0; ++look) {
        }
        std::unique_lock lock(mutex);
        finished.wait(lock, [this] { return unfinished == 0; });
        lock.unlock();
        body = {};
    }
};

ParallelFor& ParallelFor::operator=(ParallelFor&& other) noexcept {
    wait();
    loop_ = std::move(other.loop_);
    return *this;
}

void ParallelFor::start(Executor& executor, std::size_t count, std::size_t slice_size, Body body) {
    if (!UIKIT_EXPECT(body, "ParallelFor::start: the body is empty")) return;
    wait();
    slice_size = std::max<std::size_t>(slice_size, 1);
    if (!loop_) loop_ = std::make_shared<Loop>();
    Loop& loop = *loop_;
    loop.body = std::move(body);
    loop.count = count;
    loop.slice_size = slice_size;
    loop.slices = count / slice_size + (count % slice_size != 0 ? 1 : 0);
    loop.unfinished = loop.slices;
    loop.unclaimed = loop.slices;

    if (executor.worker_count() == 0) {
        bool threw = true;
        const detail::ScopeExit abandon([&] {
            if (threw) loop.end();
        });
        loop.run_slices();
        threw = false;
        return;
    }
    // A job still queued from an earlier loop serves this one, so a stalled executor's queue
    // does not grow.
    const std::size_t wanted = std::min(executor.worker_count(), loop.slices);
    for (std::size_t queued = loop.queued_jobs; queued < wanted; ++queued) {
        ++loop.queued_jobs;
        executor.submit([shared = loop_] {
            --shared->queued_jobs;
            shared->run_slices();
        });
    }
}

void ParallelFor::wait() {
    if (!loop_ || !loop_->body) return;
    const detail::ScopeExit end([this] { loop_->end(); });
    loop_->run_slices();
}

}  // namespace uikit
