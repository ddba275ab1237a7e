#pragma once

#include <tests/support/checks.hpp>
#include <uikit/core/executor.hpp>
#include <uikit/task/scheduler.hpp>
#include <uikit/task/wait.hpp>

#include <string>
#include <utility>
#include <vector>

namespace test {

/// Runs jobs only when told to.
class ManualExecutor final : public uikit::Executor {
public:
    void submit(uikit::Callback<void()> job) override { jobs_.push_back(std::move(job)); }
    [[nodiscard]] std::size_t worker_count() const noexcept override { return 1; }
    void run() {
        for (const auto& job : jobs_) job();
        jobs_.clear();
    }

private:
    std::vector<uikit::Callback<void()>> jobs_;
};

/// Writes a letter when it is destroyed.
class Farewell {
public:
    Farewell(std::string& trace, char letter) : trace_(trace), letter_(letter) {}
    Farewell(const Farewell&) = delete;
    Farewell& operator=(const Farewell&) = delete;
    ~Farewell() { trace_ += letter_; }

private:
    std::string& trace_;
    char letter_;
};

/// A scheduler on a manual clock, with one scope and a record of what happened.
struct Stage {
    std::string trace;
    std::vector<std::string> failures;
    uikit::Scheduler scheduler;
    uikit::Subscription listening = scheduler.subscribe<uikit::TaskFailure>(
        [this](const uikit::TaskFailure& failure) { failures.push_back(failure.message()); });
    uikit::TaskScope scope{scheduler, "screen"};

    /// Each frame lasts 0.1 s, and leaves a dot in the trace before its tasks run.
    void frames(int count) {
        for (; count > 0; --count) {
            trace += '.';
            scheduler.advance(0.1);
        }
    }
    /// Writes `letter` if it finishes, and its capital when it is gone.
    uikit::Task<char> after(double seconds, char letter) {
        const Farewell farewell(trace, static_cast<char>(letter - 'a' + 'A'));
        co_await uikit::delay(seconds);
        trace += letter;
        co_return letter;
    }
    [[nodiscard]] std::string waits() const {
        std::string text;
        scheduler.each_task([&](const uikit::TaskInfo& task) { text += task.waits_for; });
        return text;
    }
};

}  // namespace test
