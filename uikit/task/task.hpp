#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/result.hpp>
#include <uikit/task/detail/promise.hpp>

#include <utility>

namespace uikit {

/// A coroutine that gives a `T`. It does nothing until it is awaited by another task or started in
/// a `TaskScope`, either of which consumes it. A task can await only other tasks, and everything
/// that the kit offers to wait for is one. A task runs on the thread that owns its `Scheduler`, and
/// reaches other threads only through `run_on`.
///
/// Cancelling a task destroys it where it waits: its destructors run, and no line after that
/// `co_await` does. To fail, return a `Result`; an exception travels to whoever awaits the task.
/// Frames come from a pool, so a warm `co_await` allocates nothing.
///
/// GCC 12 destroys a temporary lambda or aggregate twice if it is part of a `co_await` expression.
/// Name one that owns something, such as a string, on a line of its own. The kit's own functions
/// refuse such a temporary, with every compiler.
template <class T = void>
class [[nodiscard]] Task {
public:
    using promise_type = detail::Promise<T>;

    Task(Task&& other) noexcept { hold(std::exchange(other.frame_, nullptr)); }
    Task& operator=(Task&& other) noexcept {
        if (this != &other) {
            const Task old(std::move(*this));
            hold(std::exchange(other.frame_, nullptr));
        }
        return *this;
    }
    ~Task() {
        if (frame_ != nullptr) frame_->handle.destroy();
    }

private:
    friend struct detail::TaskAccess;
    friend promise_type;

    explicit Task(detail::CoroutineFrame* frame) noexcept { hold(frame); }
    void hold(detail::CoroutineFrame* frame) noexcept {
        frame_ = frame;
        if (frame != nullptr) frame->owner = &frame_;
    }

    detail::CoroutineFrame* frame_ = nullptr;
};

}  // namespace uikit
