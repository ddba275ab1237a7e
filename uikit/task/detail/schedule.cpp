#include <uikit/task/detail/schedule.hpp>

#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace uikit::detail {
namespace {

std::string describe_exception([[maybe_unused]] const std::exception_ptr& exception) {
#ifdef __cpp_exceptions
    try {
        std::rethrow_exception(exception);
    } catch (const std::exception& known) {
        return std::string("it threw: ") + known.what();
    } catch (...) {  // NOLINT(bugprone-empty-catch): described below
    }
#endif
    return "it threw an exception";
}

/// After a frame has returned, lets whoever waited for it go on.
void return_from(Strand& strand) {
    if (strand.top->caller != nullptr) {
        strand.top = strand.top->caller;
        strand.root->runnable.push_front(strand);
    } else if (strand.branch_of != nullptr) {
        strand.branch_of->finished(strand);
    } else {
        strand.root->ending = true;
    }
}

}  // namespace

void Timers::advance(double seconds) {
    // Ten frames of 0.1 add up to slightly less than 1, which must not cost an eleventh.
    constexpr double slack = 1e-6;
    now += seconds;
    for (const auto& [deadline, strand] : deadlines) {
        if (deadline > now + slack) break;
        strand->wake();
    }
}

Root& Schedule::add_root() {
    if (free_roots.empty()) {
        Root& root = roots.emplace_back();
        root.schedule = this;
        root.id.index = static_cast<std::uint32_t>(roots.size() - 1);
        root.strand.root = &root;
        free_roots.push_back(&root);
    }
    Root& root = *free_roots.back();
    free_roots.pop_back();
    root.id.generation = std::max(root.id.generation + 1, 1U);
    root.strand.phase = 0;
    root.progress.reset();
    root.started = real_time.now;
    root.live = true;
    root.ending = false;
    return root;
}

Root* Schedule::find(TaskId id) noexcept {
    if (id.index >= roots.size()) return nullptr;
    Root& root = roots[id.index];
    return root.id == id && root.live && !root.ending ? &root : nullptr;
}

void Schedule::drive(Strand& strand) {
    Root& root = *strand.root;
    root.runnable.push_front(strand);
    root.busy = true;
    ++busy_tasks;
    while (!root.ending && !root.runnable.empty()) {
        Strand& next = *root.runnable.pop_front();
        const Frame& frame = *next.top;
        next.waiting = {};
        frame.handle.resume();  // never throws: the promise keeps the exception
        if (frame.handle.done() && !root.ending) return_from(next);
    }
    --busy_tasks;
    root.busy = false;
    if (root.ending) cancel(root);
}

void Schedule::cancel(Root& root) {
    root.ending = true;
    root.unlink();
    if (root.busy) return;
    root.busy = true;
    ++busy_tasks;
    root.strand.unwind();
    --busy_tasks;
    root.busy = root.live = false;
    free_roots.push_back(&root);
}

void Schedule::cancel_all(Chain<Root>& tasks) {
    const auto kept = shared_from_this();
    Chain<Root> cancelling;  // a task's destructors may destroy its scope
    cancelling.take_all(tasks);
    while (Root* root = cancelling.pop_front()) cancel(*root);
    report_failures();
}

void Schedule::cancel_everything() {
    while (TaskScope* scope = scopes.pop_front()) {
        scope->schedule_ = nullptr;
        cancel_all(scope->tasks_);
    }
    report_failures();
}

void Schedule::note_failure(const Root& root, const Frame& frame) {
    std::vector<Problem> found;
    if (frame.exception) {
        found.push_back({.cause = describe_exception(frame.exception), .code = ErrorCode::other});
    }
    if (frame.failures != nullptr) frame.failures(frame, found);
    if (!found.empty()) failures.push_back({root.name, root.scope, Error(std::move(found))});
}

// Listeners run only when no task is, so they may do anything and may throw.
void Schedule::report_failures() {
    if (busy_tasks > 0 || reporting) return;
    reporting = true;
    const ScopeExit done([this] { reporting = false; });
    // A listener that starts the task again, to fail again at once, hears of that next time.
    for (std::size_t count = failures.size(); count > 0; --count) {
        const TaskFailure failure = std::move(failures.front());
        failures.pop_front();
        if (failed.listener_count() > 0) {
            failed.publish(failure);
        } else {
            static_cast<void>(std::fprintf(stderr, "uikit: %s\n", failure.message().c_str()));
        }
    }
}

}  // namespace uikit::detail
