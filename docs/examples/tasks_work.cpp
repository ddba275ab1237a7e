#include <uikit/task/scheduler.hpp>
#include <uikit/task/work.hpp>

#include <cstdio>
#include <string>

uikit::Task<uikit::Result<>> load_icon(uikit::Executor& executor, std::string path) {
    // Named, because it owns a string; by value, because it may outlive the task.
    const auto decode = [path](uikit::Work& work) -> uikit::Result<int> {
        work.report_progress(0.5F);
        return uikit::Error({.file = path}, "not a PNG file");
    };
    const auto pixels = co_await uikit::run_on(executor, decode);
    if (!pixels) co_return pixels.error();
    co_return {};
}

int main() {
    uikit::ThreadPool workers(1);
    uikit::Scheduler scheduler;
    auto reporting = scheduler.subscribe<uikit::TaskFailure>(
        [](const uikit::TaskFailure& failure) { std::puts(failure.message().c_str()); });

    uikit::TaskScope screen(scheduler, "bag");
    screen.start("icon", load_icon(workers, "sword.png"));
    while (!screen.empty()) scheduler.advance(1.0 / 60);
}
