#include <uikit/task/work.hpp>

namespace uikit::detail {

void Job::Abandon::operator()(Job* job) const noexcept {
    if (!job->submitted_ ||
        job->work_.stage_.exchange(Work::Stage::abandoned) == Work::Stage::done) {
        job->destroy();
    }
}

Task<> Job::run_on(Executor& executor) {
    AwaitStack& stack = co_await CurrentStack{};
    executor.submit([this] { run(); });
    submitted_ = true;
    for (;;) {
        const bool done = work_.stage_.load() == Work::Stage::done;
        if (const float progress = work_.progress_.load(); progress >= 0) {
            stack.set_progress(progress);
        }
        if (done) break;
        co_await stack.wait_a_frame({.what = translatable("work on the executor")});
    }
    if (exception_) std::rethrow_exception(exception_);
}

void Job::run() noexcept {
#ifdef __cpp_exceptions
    try {
        if (!work_.cancelled()) call(work_);
    } catch (...) {
        exception_ = std::current_exception();
    }
#else
    if (!work_.cancelled()) call(work_);
#endif
    if (work_.stage_.exchange(Work::Stage::done) == Work::Stage::abandoned) destroy();
}

}  // namespace uikit::detail
