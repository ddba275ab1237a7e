#include <uikit/save/detail/file_jobs.hpp>

#include <utility>

namespace uikit::detail {

void FileJobs::Job::run(SaveFiles& files) noexcept {
#ifdef __cpp_exceptions
    try {
        work_(files);
    } catch (...) {
        thrown_ = std::current_exception();
    }
#else
    work_(files);
#endif
    work_ = {};
    done_.store(true);
}

void FileJobs::Job::rethrow() {
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

std::shared_ptr<FileJobs::Job> FileJobs::add(Work work, Executor* executor) {
    auto job = std::make_shared<Job>();
    job->work_ = std::move(work);
    {
        const std::lock_guard lock(mutex_);
        job->place_ = waiting_.insert(waiting_.end(), job);
    }
    if (executor != nullptr) {
        executor->submit([self = shared_from_this()] {
            std::unique_lock lock(self->mutex_);
            self->run_all(lock);
        });
    }
    return job;
}

void FileJobs::add_quick(Work work) {
    const std::lock_guard lock(mutex_);
    if (!running_ && waiting_.empty()) return work(files_);
    waiting_.emplace_back(std::make_shared<Job>())->work_ = std::move(work);
}

bool FileJobs::withdraw(const std::shared_ptr<Job>& job) {
    const std::lock_guard lock(mutex_);
    const auto place = std::exchange(job->place_, std::nullopt);
    if (place) waiting_.erase(*place);
    return place.has_value();
}

void FileJobs::finish() {
    std::unique_lock lock(mutex_);
    stopped_.wait(lock, [this] { return !running_; });
    run_all(lock);
}

void FileJobs::run_all(std::unique_lock<std::mutex>& lock) {
    if (std::exchange(running_, true)) return;
    while (!waiting_.empty()) {
        const std::shared_ptr<Job> job = std::move(waiting_.front());
        job->place_.reset();
        waiting_.pop_front();
        lock.unlock();
        job->run(files_);
        lock.lock();
    }
    running_ = false;
    stopped_.notify_all();
}

}  // namespace uikit::detail
