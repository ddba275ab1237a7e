#include <uikit/core/executor.hpp>

#include <uikit/core/assert.hpp>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace uikit {
namespace {

class InlineExecutor final : public Executor {
public:
    void submit(Callback<void()> job) override {
        if (UIKIT_EXPECT(job, "Executor::submit: the job is empty")) job();
    }
    [[nodiscard]] std::size_t worker_count() const noexcept override { return 0; }
};

/// A ring, because `std::deque` keeps allocating as its contents move along.
class JobQueue {
public:
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }

    void push(Callback<void()> job) {
        if (size_ == ring_.size()) {
            std::rotate(ring_.begin(), ring_.begin() + static_cast<std::ptrdiff_t>(first_),
                        ring_.end());
            first_ = 0;
            ring_.resize(2 * size_);
        }
        ring_[(first_ + size_++) % ring_.size()] = std::move(job);
    }

    Callback<void()> pop() noexcept {
        --size_;
        return std::move(ring_[std::exchange(first_, (first_ + 1) % ring_.size())]);
    }

private:
    std::vector<Callback<void()>> ring_{64};
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

}  // namespace

Executor& inline_executor() noexcept {
    static InlineExecutor executor;
    return executor;
}

struct ThreadPool::State {
    std::mutex mutex;
    std::condition_variable wake;
    JobQueue jobs;
    bool closing = false;
    std::vector<std::thread> workers;

    // Also closes here, for a pool whose constructor could not start all of its threads.
    ~State() { close(); }

    void work() {
        for (;;) {
            std::unique_lock lock(mutex);
            wake.wait(lock, [this] { return closing || !jobs.empty(); });
            if (jobs.empty()) return;
            const Callback<void()> job = jobs.pop();
            lock.unlock();
            job();
        }
    }

    void close() {
        {
            const std::lock_guard lock(mutex);
            closing = true;
        }
        wake.notify_all();
        for (std::thread& worker : workers) {
            if (worker.joinable()) worker.join();
        }
    }
};

ThreadPool::ThreadPool(std::size_t workers) : state_(std::make_unique<State>()) {
    if (!UIKIT_EXPECT(workers <= 1024, "ThreadPool: at most 1024 workers, so it has none")) return;
    state_->workers.reserve(workers);
    for (std::size_t i = 0; i < workers; ++i) {
        state_->workers.emplace_back([state = state_.get()] { state->work(); });
    }
}

ThreadPool::~ThreadPool() {
    state_->close();
}

void ThreadPool::submit(Callback<void()> job) {
    if (!job || state_->workers.empty()) {
        inline_executor().submit(std::move(job));
        return;
    }
    {
        const std::lock_guard lock(state_->mutex);
        state_->jobs.push(std::move(job));
    }
    state_->wake.notify_one();
}

std::size_t ThreadPool::worker_count() const noexcept {
    return state_->workers.size();
}

}  // namespace uikit
