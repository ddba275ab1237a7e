#include <uikit/task/detail/scheduler_state.hpp>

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
void return_from(AwaitStack& stack) {
    if (stack.top->caller != nullptr) {
        stack.top = stack.top->caller;
        stack.record->runnable.push_front(stack);
    } else if (stack.branch_of != nullptr) {
        stack.branch_of->finished(stack);
    } else {
        stack.record->ending = true;
    }
}

}  // namespace

void Timers::advance(double seconds) {
    // Ten frames of 0.1 add up to slightly less than 1, which must not cost an eleventh.
    constexpr double slack = 1e-6;
    now += seconds;
    for (const auto& [deadline, stack] : deadlines) {
        if (deadline > now + slack) break;
        stack->wake();
    }
}

TaskRecord& SchedulerState::add_record() {
    if (free_records.empty()) {
        TaskRecord& record = records.emplace_back();
        record.state = this;
        record.id.index = static_cast<std::uint32_t>(records.size() - 1);
        record.stack.record = &record;
        free_records.push_back(&record);
    }
    TaskRecord& record = *free_records.back();
    free_records.pop_back();
    record.id.generation = std::max(record.id.generation + 1, 1U);
    record.stack.phase = 0;
    record.progress.reset();
    record.started = real_time.now;
    record.live = true;
    record.ending = false;
    return record;
}

TaskRecord* SchedulerState::find(TaskId id) noexcept {
    if (id.index >= records.size()) return nullptr;
    TaskRecord& record = records[id.index];
    return record.id == id && record.live && !record.ending ? &record : nullptr;
}

void SchedulerState::drive(AwaitStack& stack) {
    TaskRecord& record = *stack.record;
    record.runnable.push_front(stack);
    record.busy = true;
    ++busy_tasks;
    while (!record.ending && !record.runnable.empty()) {
        AwaitStack& next = *record.runnable.pop_front();
        const CoroutineFrame& frame = *next.top;
        next.waiting = {};
        frame.handle.resume();  // never throws: the promise keeps the exception
        if (frame.handle.done() && !record.ending) return_from(next);
    }
    --busy_tasks;
    record.busy = false;
    if (record.ending) cancel(record);
}

void SchedulerState::cancel(TaskRecord& record) {
    record.ending = true;
    record.unlink();
    if (record.busy) return;
    record.busy = true;
    ++busy_tasks;
    record.stack.unwind();
    --busy_tasks;
    record.busy = record.live = false;
    free_records.push_back(&record);
}

void SchedulerState::cancel_all(IntrusiveList<TaskRecord>& tasks) {
    const auto kept = shared_from_this();
    IntrusiveList<TaskRecord> cancelling;  // a task's destructors may destroy its scope
    cancelling.take_all(tasks);
    while (TaskRecord* record = cancelling.pop_front()) cancel(*record);
    report_failures();
}

void SchedulerState::cancel_everything() {
    while (TaskScope* scope = scopes.pop_front()) {
        scope->state_ = nullptr;
        cancel_all(scope->tasks_);
    }
    report_failures();
}

void SchedulerState::note_failure(const TaskRecord& record, const CoroutineFrame& frame) {
    std::vector<Problem> found;
    if (frame.exception) {
        found.push_back({.cause = describe_exception(frame.exception), .code = ErrorCode::other});
    }
    if (frame.failures != nullptr) frame.failures(frame, found);
    if (!found.empty()) failures.push_back({record.name, record.scope, Error(std::move(found))});
}

// Listeners run only when no task is, so they may do anything and may throw.
void SchedulerState::report_failures() {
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
