#pragma once

#include <uikit/core/result.hpp>
#include <uikit/task/detail/frame_pool.hpp>
#include <uikit/task/detail/intrusive_list.hpp>
#include <uikit/text/translator.hpp>

#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// How tasks run. A coroutine never resumes another: it queues its `AwaitStack` and suspends, and
// one loop in the scheduler resumes whichever is next. So the call stack stays flat, and each step
// is a place at which the task can be cancelled, by destroying its frames.

namespace uikit::detail {

class Join;
struct TaskRecord;
struct AwaitStack;

/// The part of a coroutine's promise that does not depend on its result.
struct CoroutineFrame {
    std::coroutine_handle<> handle{};
    /// The pointer to clear when the scheduler destroys the frame.
    CoroutineFrame** owner = nullptr;
    CoroutineFrame* caller = nullptr;
    AwaitStack* stack = nullptr;
    std::exception_ptr exception{};
    /// Set while a finished frame holds a value that nobody has taken.
    void (*failures)(const CoroutineFrame&, std::vector<Problem>& found) = nullptr;
};

/// What a stack waits for, in words. The texts live at least as long as the wait.
struct WaitReason {
    const char* what = nullptr;  ///< To translate. `{0}` stands for `name`, or for the time left.
    std::string_view name{};
    const double* clock = nullptr;  ///< With `deadline`, for a delay.
    double deadline = 0;
};

/// Suspends a coroutine whose stack has been told what will wake it.
struct [[nodiscard]] Suspend : std::suspend_always {};

/// A stack of coroutines that await one another. A task is one stack, plus one for each branch of
/// a `when_all` or `when_any` within it.
struct AwaitStack : IntrusiveLink {
    /// Runs `callee` next. The coroutine at the top must then suspend. Null waits for ever.
    void call(CoroutineFrame* callee) noexcept;
    /// Queues it to run in its phase.
    void wake() noexcept;
    /// Destroys its frames, innermost first.
    void unwind() noexcept;

    /// The `wait_` functions say what is to wake the stack, and return what to await.
    Suspend wait_in(IntrusiveList<AwaitStack>& waiters, WaitReason reason) noexcept;
    Suspend wait_a_frame(WaitReason reason) noexcept;
    /// For a wait that has no value to give. A timeout or a cancellation still ends it.
    Suspend wait_for_ever() noexcept;

    /// `message`, followed by the names of the task and its scope.
    [[nodiscard]] std::string in_task(std::string_view message) const;

    void set_progress(float fraction) const noexcept;

    TaskRecord* record = nullptr;
    CoroutineFrame* top = nullptr;
    Join* branch_of = nullptr;
    const Join* branches = nullptr;
    WaitReason waiting{};
    std::uint32_t phase = 0;
};

void wake_all(IntrusiveList<AwaitStack>& waiters) noexcept;

/// `co_await CurrentStack{}` gives the stack without suspending.
struct CurrentStack {};

/// Runs frames side by side for a stack, which sleeps until all have finished, or one has, or one
/// has thrown. Its destructor cancels the rest.
class Join {
public:
    enum class Until { all, any };

    Join(AwaitStack& parent, Until until, std::size_t count);
    Join(const Join&) = delete;
    Join& operator=(const Join&) = delete;
    ~Join();

    /// Call it `count` times, and then await `start()`. A null branch never finishes.
    void add(CoroutineFrame* frame) noexcept;
    Suspend start() noexcept;
    /// The branch that ended the wait.
    [[nodiscard]] std::size_t last() const noexcept { return last_; }
    /// Throws what that branch threw, if anything.
    void rethrow();

    void finished(const AwaitStack& branch) noexcept;
    [[nodiscard]] Until until() const noexcept { return until_; }
    [[nodiscard]] std::span<const AwaitStack> branches() const noexcept { return branches_; }

private:
    AwaitStack& parent_;
    Until until_;
    std::vector<AwaitStack, FrameAllocator<AwaitStack>> branches_;
    std::size_t running_ = 0;
    std::size_t last_ = 0;
};

}  // namespace uikit::detail
