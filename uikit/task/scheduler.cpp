#include <uikit/task/scheduler.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/task/detail/scheduler_state.hpp>

#include <cmath>

namespace uikit {
namespace {

bool may_run(const detail::SchedulerState& state) {
    return UIKIT_EXPECT(state.busy_tasks == 0 && !state.in_phase,
                        "Scheduler: `advance` and `run` are the host's to call, not a task's; "
                        "await `next_frame` instead");
}

/// A clock that stutters gives steps a hair below 0, which are no mistake.
double usable_step(double seconds) {
    constexpr double jitter = 1e-3;
    const bool usable =
        UIKIT_EXPECT(std::isfinite(seconds) && seconds > -jitter,
                     "Scheduler::advance: a time step of " + std::to_string(seconds) +
                         " counts as 0; a step must be finite and not negative");
    return usable && seconds > 0 ? seconds : 0;
}

void cancel_task(detail::SchedulerState& state, TaskId task) {
    if (detail::TaskRecord* record = state.find(task)) {
        const auto kept = state.shared_from_this();
        state.cancel(*record);
        state.report_failures();
    }
}

std::optional<float> progress_of(detail::SchedulerState& state, TaskId task) {
    const detail::TaskRecord* record = state.find(task);
    return record != nullptr ? record->progress : std::nullopt;
}

}  // namespace

std::string TaskFailure::message() const {
    return detail::concat("task ", detail::in_quotes(name), " of ", detail::in_quotes(scope),
                          " failed: ", error.message());
}

Scheduler::Scheduler(std::string_view first_phase)
    : state_(std::make_shared<detail::SchedulerState>()) {
    add_phase(first_phase);
}

Scheduler::~Scheduler() {
    state_->cancel_everything();
}

TaskPhase Scheduler::add_phase(std::string_view name) {
    state_->phases.emplace_back().name = name;
    return {static_cast<std::uint32_t>(state_->phases.size() - 1)};
}

void Scheduler::advance(double real_seconds, double game_seconds) {
    if (!may_run(*state_)) return;
    // Before the timers, so that work which finishes just in time beats its timeout.
    for (detail::PhaseQueues& phase : state_->phases) phase.ready.take_all(phase.next_frame);
    state_->game_time.advance(usable_step(game_seconds));
    state_->real_time.advance(usable_step(real_seconds));
    run({});
}

void Scheduler::run(TaskPhase phase) {
    const auto kept = state_;
    detail::SchedulerState& state = *kept;
    if (!may_run(state) ||
        !UIKIT_EXPECT(
            phase.index < state.phases.size(),
            "Scheduler::run: the phase is not this scheduler's; use one from its `add_phase`")) {
        return;
    }
    state.in_phase = true;
    const detail::ScopeExit done([&] { state.in_phase = false; });
    detail::PhaseQueues& queues = state.phases[phase.index];
    queues.ready.take_all(queues.next_run);
    while (detail::AwaitStack* stack = queues.ready.pop_front()) state.drive(*stack);
    state.report_failures();
}

void Scheduler::cancel(TaskId task) {
    cancel_task(*state_, task);
}

bool Scheduler::running(TaskId task) const noexcept {
    return state_->find(task) != nullptr;
}

std::optional<float> Scheduler::progress(TaskId task) const noexcept {
    return progress_of(*state_, task);
}

Signal<TaskFailure>& Scheduler::failures() const noexcept {
    return state_->failed;
}

std::size_t Scheduler::task_count() const noexcept {
    return state_->records.size() - state_->free_records.size();
}

void Scheduler::each_task(CallbackRef<void(const TaskInfo&)> visit, const Translator& tr) const {
    std::string& waits_for = state_->description;
    const std::size_t count = state_->records.size();  // `visit` may start tasks
    for (std::size_t i = 0; i < count; ++i) {
        const detail::TaskRecord& record = state_->records[i];
        if (!record.live || record.ending) continue;
        waits_for.clear();
        detail::describe(record.stack, tr, waits_for);
        visit({.id = record.id,
               .name = record.name,
               .scope = record.scope,
               .phase = state_->phases[record.stack.phase].name,
               .waits_for = waits_for,
               .progress = record.progress,
               .age = state_->real_time.now - record.started});
    }
}

TaskScope::TaskScope(Scheduler& scheduler, std::string_view name)
    : state_(scheduler.state_.get()), name_(name) {
    state_->scopes.push_back(*this);
}

TaskScope::~TaskScope() {
    while (!empty()) cancel_all();  // a destructor may have started another
}

TaskId TaskScope::start(std::string_view name, detail::CoroutineFrame* frame) {
    if (frame == nullptr ||
        !UIKIT_EXPECT(state_, detail::concat("TaskScope::start: ", detail::in_quotes(name),
                                             " cannot run, since the scheduler is gone"))) {
        return {};
    }
    const auto kept = state_->shared_from_this();  // the task may destroy this scope too
    detail::SchedulerState& state = *kept;
    detail::TaskRecord& record = state.add_record();
    record.name = name;
    record.scope = name_;
    record.frame = record.stack.top = std::exchange(*frame->owner, nullptr);
    frame->owner = &record.frame;
    frame->stack = &record.stack;
    tasks_.push_front(record);

    const TaskId id = record.id;
    state.drive(record.stack);
    state.report_failures();
    return id;
}

void TaskScope::cancel(TaskId task) {
    if (state_ != nullptr) cancel_task(*state_, task);
}

void TaskScope::cancel_all() {
    if (state_ != nullptr) state_->cancel_all(tasks_);
}

bool TaskScope::running(TaskId task) const noexcept {
    return state_ != nullptr && state_->find(task) != nullptr;
}

std::optional<float> TaskScope::progress(TaskId task) const noexcept {
    return state_ != nullptr ? progress_of(*state_, task) : std::nullopt;
}

}  // namespace uikit
