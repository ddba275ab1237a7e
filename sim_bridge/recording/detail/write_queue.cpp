#include <sim_bridge/recording/detail/write_queue.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/scope_exit.hpp>

#include <utility>

namespace sim_bridge::detail {
namespace {

// These also bound what a crash can lose.
constexpr std::size_t max_waiting_ticks = 64;
constexpr std::size_t max_waiting_bytes = 64U << 20U;
// Waking a thread can cost half as much as a snapshot, so a ring's ticks go in batches.
constexpr std::size_t batch_ticks = 4;
constexpr std::size_t batch_bytes = 1U << 20U;

std::size_t size_of(const RecordedTick& tick) {
    return tick.state.size() + tick.details.events.size() + tick.details.commands.size();
}

}  // namespace

WriteQueue::WriteQueue(std::unique_ptr<Output> output, Tick keyframe_interval,
                       uikit::Executor* executor)
    : executor_(executor != nullptr ? *executor : uikit::inline_executor()),
      batches_(executor_.worker_count() != 0 && !output->outlives_crash()),
      output_(std::move(output)),
      writer_(keyframe_interval) {
    waiting_.reserve(max_waiting_ticks + 1);
    spare_.reserve(max_waiting_ticks + 2);
}

uikit::Result<> WriteQueue::begin(const SimType& type, const Snapshot& setup) {
    outcome_ = writer_.header(type, setup);
    if (outcome_) outcome_ = output_->begin(writer_);
    writer_.bytes.clear();
    is_open_ = static_cast<bool>(outcome_);
    has_told_ = !is_open_;
    return outcome_;
}

void WriteQueue::push() {
    Lock lock(mutex_);
    if (spare_.empty()) spare_.push_back(std::make_unique<Entry>());
    waiting_bytes_ += size_of(*next_);
    waiting_.push_back(std::exchange(next_, std::move(spare_.back())));
    spare_.pop_back();

    while (waiting_.size() > max_waiting_ticks ||
           (waiting_.size() > 1 && waiting_bytes_ > max_waiting_bytes)) {
        help(lock);
    }
    const bool is_due =
        !batches_ || waiting_.size() >= batch_ticks || waiting_bytes_ >= batch_bytes;
    if (is_due && !std::exchange(has_job_, true)) {
        lock.unlock();
        executor_.submit([self = shared_from_this()] { self->run_job(); });
        lock.lock();
    }
    const uikit::Result<> outcome = outcome_;
    lock.unlock();
    is_open_ = static_cast<bool>(outcome);
    report_failure(outcome);
}

uikit::Result<> WriteQueue::flush() {
    uikit::Result<> outcome = drain();
    if (!outcome) has_told_ = true;
    return outcome;
}

void WriteQueue::report_failure(const uikit::Result<>& outcome) {
    if (outcome || std::exchange(has_told_, true)) return;
    UIKIT_MISTAKE("a recording has stopped, and later ticks are lost: " +
                  outcome.error().message());
}

uikit::Result<> WriteQueue::drain() {
    Lock lock(mutex_);
    while (writing_ || !waiting_.empty()) help(lock);
    return outcome_;
}

void WriteQueue::add_notes(const std::vector<Note>& notes) {
    if (!drain() || finished_) return;
    const Lock lock(mutex_);
    outcome_ = hand_over(writer_.add_notes(notes));
}

uikit::Result<> WriteQueue::finish() {
    uikit::Result<> outcome = flush();
    is_open_ = false;
    if (std::exchange(finished_, true)) return outcome;
    const auto closed = output_->close(static_cast<bool>(outcome));
    const Lock lock(mutex_);
    if (outcome_) outcome_ = closed;
    has_told_ = true;
    return outcome_;
}

void WriteQueue::abandon() {
    const bool had_told = has_told_;
    const uikit::Result<> outcome = finish();
    has_told_ = had_told;
    report_failure(outcome);
}

void WriteQueue::run_job() {
    Lock lock(mutex_);
    const uikit::detail::ScopeExit done([this] { has_job_ = false; });
    // If the game's thread is writing, it will write the rest or submit another job.
    while (!writing_ && !waiting_.empty()) write_oldest(lock);
}

void WriteQueue::help(Lock& lock) {
    if (writing_) {
        written_.wait(lock);
    } else {
        write_oldest(lock);
    }
}

void WriteQueue::write_oldest(Lock& lock) {
    std::unique_ptr<Entry> entry = std::move(waiting_.front());
    waiting_.erase(waiting_.begin());
    waiting_bytes_ -= size_of(*entry);
    uikit::Result<> outcome = outcome_;
    writing_ = true;
    lock.unlock();
    const uikit::detail::ScopeExit done([&] {
        lock.lock();
        writing_ = false;
        outcome_ = std::move(outcome);
        spare_.push_back(std::move(entry));
        written_.notify_all();
    });
    if (outcome) outcome = write(*entry);
}

uikit::Result<> WriteQueue::write(Entry& entry) {
    if (auto named = writer_.names(std::exchange(entry.names, {})); !named) return named;
    if (!entry.state.empty()) entry.details.hash = hash_bytes(entry.state);
    return hand_over(writer_.tick(entry));
}

uikit::Result<> WriteQueue::hand_over(uikit::Result<> written) {
    if (written) written = output_->add(writer_);
    writer_.bytes.clear();
    return written;
}

}  // namespace sim_bridge::detail
