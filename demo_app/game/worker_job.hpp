#pragma once

#include <uikit/core/executor.hpp>

#include <chrono>
#include <future>
#include <memory>
#include <type_traits>
#include <utility>

namespace demo {

/// Runs `job` on `workers`, and gives its result when it has one. Unlike with `uikit::run_on`, the
/// job still runs if whoever started it is gone, as when the player quits.
template <class Job>
std::future<std::invoke_result_t<Job>> start_worker_job(uikit::Executor& workers, Job job) {
    const auto task =
        std::make_shared<std::packaged_task<std::invoke_result_t<Job>()>>(std::move(job));
    auto result = task->get_future();
    workers.submit([task] { (*task)(); });
    return result;
}

/// Whether a job has ended. It never waits.
template <class T>
bool has_ended(const std::future<T>& job) {
    return job.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace demo
