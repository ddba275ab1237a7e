#include <uikit/task/scheduler.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/task/detail/schedule.hpp>

#include <cmath>

namespace uikit {
namespace {

bool may_run(const detail::Schedule& schedule) {
    return UIKIT_EXPECT(schedule.busy_tasks == 0 && !schedule.in_phase,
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

void cancel_task(detail::Schedule& schedule, TaskId task) {
    if (detail::Root* root = schedule.find(task)) {
        const auto kept = schedule.shared_from_this();
        schedule.cancel(*root);
        schedule.report_failures();
    }
}

std::optional<float> progress_of(detail::Schedule& schedule, TaskId task) {
    const detail::Root* root = schedule.find(task);
    return root != nullptr ? root->progress : std::nullopt;
}

}  // namespace

std::string TaskFailure::message() const {
    return detail::concat("task ", detail::in_quotes(name), " of ", detail::in_quotes(scope),
                          " failed: ", error.message());
}

Scheduler::Scheduler(std::string_view first_phase)
    : schedule_(std::make_shared<detail::Schedule>()) {
    add_phase(first_phase);
}

Scheduler::~Scheduler() {
    schedule_->cancel_everything();
}

TaskPhase Scheduler::add_phase(std::string_view name) {
    schedule_->phases.emplace_back().name = name;
    return {static_cast<std::uint32_t>(schedule_->phases.size() - 1)};
}

void Scheduler::advance(double real_seconds, double game_seconds) {
    if (!may_run(*schedule_)) return;
    // Before the timers, so that work which finishes just in time beats its timeout.
    for (detail::PhaseQueues& phase : schedule_->phases) phase.ready.take_all(phase.next_tick);
    schedule_->game_time.advance(usable_step(game_seconds));
    schedule_->real_time.advance(usable_step(real_seconds));
    run({});
}

void Scheduler::run(TaskPhase phase) {
    const auto kept = schedule_;
    detail::Schedule& schedule = *kept;
    if (!may_run(schedule) ||
        !UIKIT_EXPECT(
            phase.index < schedule.phases.size(),
            "Scheduler::run: the phase is not this scheduler's; use one from its `add_phase`")) {
        return;
    }
    schedule.in_phase = true;
    const detail::ScopeExit done([&] { schedule.in_phase = false; });
    detail::PhaseQueues& queues = schedule.phases[phase.index];
    queues.ready.take_all(queues.next_run);
    while (detail::Strand* strand = queues.ready.pop_front()) schedule.drive(*strand);
    schedule.report_failures();
}

void Scheduler::cancel(TaskId task) {
    cancel_task(*schedule_, task);
}

bool Scheduler::running(TaskId task) const noexcept {
    return schedule_->find(task) != nullptr;
}

std::optional<float> Scheduler::progress(TaskId task) const noexcept {
    return progress_of(*schedule_, task);
}

Signal<TaskFailure>& Scheduler::failures() const noexcept {
    return schedule_->failed;
}

std::size_t Scheduler::task_count() const noexcept {
    return schedule_->roots.size() - schedule_->free_roots.size();
}

void Scheduler::each_task(CallbackRef<void(const TaskInfo&)> visit, const Translator& tr) const {
    std::string& waits_for = schedule_->description;
    const std::size_t count = schedule_->roots.size();  // `visit` may start tasks
    for (std::size_t i = 0; i < count; ++i) {
        const detail::Root& root = schedule_->roots[i];
        if (!root.live || root.ending) continue;
        waits_for.clear();
        detail::describe(root.strand, tr, waits_for);
        visit({.id = root.id,
               .name = root.name,
               .scope = root.scope,
               .phase = schedule_->phases[root.strand.phase].name,
               .waits_for = waits_for,
               .progress = root.progress,
               .age = schedule_->real_time.now - root.started});
    }
}

TaskScope::TaskScope(Scheduler& scheduler, std::string_view name)
    : schedule_(scheduler.schedule_.get()), name_(name) {
    schedule_->scopes.push_back(*this);
}

TaskScope::~TaskScope() {
    while (!empty()) cancel_all();  // a destructor may have started another
}

TaskId TaskScope::start(std::string_view name, detail::Frame* frame) {
    if (frame == nullptr ||
        !UIKIT_EXPECT(schedule_, detail::concat("TaskScope::start: ", detail::in_quotes(name),
                                                " cannot run, since the scheduler is gone"))) {
        return {};
    }
    const auto kept = schedule_->shared_from_this();  // the task may destroy this scope too
    detail::Schedule& schedule = *kept;
    detail::Root& root = schedule.add_root();
    root.name = name;
    root.scope = name_;
    root.frame = root.strand.top = std::exchange(*frame->owner, nullptr);
    frame->owner = &root.frame;
    frame->strand = &root.strand;
    tasks_.push_front(root);

    const TaskId id = root.id;
    schedule.drive(root.strand);
    schedule.report_failures();
    return id;
}

void TaskScope::cancel(TaskId task) {
    if (schedule_ != nullptr) cancel_task(*schedule_, task);
}

void TaskScope::cancel_all() {
    if (schedule_ != nullptr) schedule_->cancel_all(tasks_);
}

bool TaskScope::running(TaskId task) const noexcept {
    return schedule_ != nullptr && schedule_->find(task) != nullptr;
}

std::optional<float> TaskScope::progress(TaskId task) const noexcept {
    return schedule_ != nullptr ? progress_of(*schedule_, task) : std::nullopt;
}

}  // namespace uikit
