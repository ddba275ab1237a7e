#pragma once

#include <sim_bridge/recording/detail/outputs.hpp>
#include <sim_bridge/recording/detail/replay_writer.hpp>
#include <uikit/core/executor.hpp>

#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

namespace sim_bridge::detail {

/// Carries ticks from the game's thread to an output, compressing them on an executor, in order and
/// one at a time. When too many wait, the game's thread writes some itself. So memory is bounded,
/// no tick is lost, and nothing ever waits for a job to start.
///
/// Every public member is for the game's thread. The first failure stops the writing, and the
/// assert hook hears of it unless `flush` or `finish` has returned it first.
class WriteQueue : public std::enable_shared_from_this<WriteQueue> {
public:
    WriteQueue(std::unique_ptr<Output> output, Tick keyframe_interval, uikit::Executor* executor);

    uikit::Result<> begin(const SimType& type, const Snapshot& setup);
    /// False once the queue has finished, or `push` has seen a failure.
    [[nodiscard]] bool is_open() const noexcept { return is_open_; }

    struct Entry : RecordedTick {
        Names names{};  ///< New names, if there are any.
    };
    /// The entry to fill. It holds whatever an earlier tick left in it. The queue hashes its state.
    [[nodiscard]] Entry& next() noexcept { return *next_; }
    void push();

    /// Writes all that waits. The output is then the caller's until the next `push`.
    uikit::Result<> drain();
    /// The same, for a caller who hands the outcome to the game.
    uikit::Result<> flush();
    /// Calls the assert hook, if this is a failure that the game has not heard of.
    void report_failure(const uikit::Result<>& outcome);
    /// Adds notes to the last tick.
    void add_notes(const std::vector<Note>& notes);
    uikit::Result<> finish();
    /// Finishes for a destructor, which cannot return a failure.
    void abandon();

private:
    using Lock = std::unique_lock<std::mutex>;

    void run_job();
    void help(Lock& lock);
    void write_oldest(Lock& lock);
    uikit::Result<> write(Entry& entry);
    uikit::Result<> hand_over(uikit::Result<> written);

    uikit::Executor& executor_;
    bool batches_;
    std::unique_ptr<Entry> next_ = std::make_unique<Entry>();
    bool is_open_ = true;
    bool finished_ = false;
    bool has_told_ = false;  // the game knows of the failure

    // These belong to the thread that has set `writing_`.
    std::unique_ptr<Output> output_;
    ReplayWriter writer_;

    std::mutex mutex_;  // guards all that follows
    std::condition_variable written_;
    std::vector<std::unique_ptr<Entry>> waiting_;
    std::vector<std::unique_ptr<Entry>> spare_;
    std::size_t waiting_bytes_ = 0;
    bool writing_ = false;
    bool has_job_ = false;
    uikit::Result<> outcome_;
};

}  // namespace sim_bridge::detail
