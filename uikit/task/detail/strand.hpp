#pragma once

#include <uikit/core/result.hpp>
#include <uikit/core/translator.hpp>
#include <uikit/task/detail/chain.hpp>
#include <uikit/task/detail/frame_pool.hpp>

#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// How tasks run. A coroutine never resumes another: it queues its strand and suspends, and one loop
// in the scheduler resumes whichever is next. So the stack stays flat, and each step is a place at
// which the task can be cancelled, by destroying its frames.

namespace uikit::detail {

class Join;
struct Root;
struct Strand;

/// The part of a coroutine's promise that does not depend on its result.
struct Frame {
    std::coroutine_handle<> handle{};
    Frame** owner = nullptr;  ///< The pointer to clear when the scheduler destroys the frame.
    Frame* caller = nullptr;
    Strand* strand = nullptr;
    std::exception_ptr exception{};
    /// Set while a finished frame holds a `Result` that nobody has taken.
    void (*failures)(const Frame&, std::vector<Problem>& found) = nullptr;
};

/// What a strand waits for, in words. The texts live at least as long as the wait.
struct Waiting {
    const char* what = nullptr;  ///< To translate. `{0}` stands for `name`, or for the time left.
    std::string_view name{};
    const double* clock = nullptr;  ///< With `deadline`, for a delay.
    double deadline = 0;
};

/// Suspends a coroutine whose strand has been told what will wake it.
struct [[nodiscard]] Parked : std::suspend_always {};

/// A stack of coroutines that await one another. A task is one strand, plus one for each branch of
/// a `when_all` or `when_any` within it.
struct Strand : ChainLink {
    /// Runs `callee` next. The coroutine at the top must then suspend. Null waits for ever.
    void call(Frame* callee) noexcept;
    /// Queues it to run in its phase.
    void wake() noexcept;
    /// Destroys its frames, innermost first.
    void unwind() noexcept;

    /// The `wait_` functions say what is to wake the strand, and return what to await.
    Parked wait_in(Chain<Strand>& waiters, Waiting reason) noexcept;
    Parked wait_a_frame(Waiting reason) noexcept;
    /// For a wait that has no value to give. A timeout or a cancellation still ends it.
    Parked wait_for_ever() noexcept;

    /// `message`, followed by the names of the task and its scope.
    [[nodiscard]] std::string in_task(std::string_view message) const;

    void set_progress(float fraction) const noexcept;

    Root* root = nullptr;
    Frame* top = nullptr;
    Join* branch_of = nullptr;
    const Join* branches = nullptr;
    Waiting waiting{};
    std::uint32_t phase = 0;
};

void wake_all(Chain<Strand>& waiters) noexcept;

/// `co_await ThisStrand{}` gives the strand without suspending.
struct ThisStrand {};

/// Runs frames side by side for a strand, which sleeps until all have finished, or one has, or one
/// has thrown. Its destructor cancels the rest.
class Join {
public:
    enum class Until { all, any };

    Join(Strand& parent, Until until, std::size_t count);
    Join(const Join&) = delete;
    Join& operator=(const Join&) = delete;
    ~Join();

    /// Call it `count` times, and then await `start()`. A null branch never finishes.
    void add(Frame* frame) noexcept;
    Parked start() noexcept;
    /// The branch that ended the wait.
    [[nodiscard]] std::size_t last() const noexcept { return last_; }
    /// Throws what that branch threw, if anything.
    void rethrow();

    void finished(const Strand& branch) noexcept;
    [[nodiscard]] Until until() const noexcept { return until_; }
    [[nodiscard]] std::span<const Strand> branches() const noexcept { return branches_; }

private:
    Strand& parent_;
    Until until_;
    std::vector<Strand, Pooled<Strand>> branches_;
    std::size_t running_ = 0;
    std::size_t last_ = 0;
};

}  // namespace uikit::detail
