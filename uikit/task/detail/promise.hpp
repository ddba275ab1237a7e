#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/task/detail/await_stack.hpp>
#include <uikit/task/detail/failures.hpp>
#include <uikit/task/detail/frame_pool.hpp>

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

namespace uikit {

template <class T>
class Task;

namespace detail {

template <class T>
class Promise;

/// A task's result where `void` cannot stand.
template <class T>
using Returned = std::conditional_t<std::is_void_v<T>, std::monostate, T>;

/// For a forwarded `F`: not what GCC 12 would destroy twice within a `co_await` expression.
template <class F>
concept NamedIfItOwnsAnything = std::is_lvalue_reference_v<F> ||
                                std::is_trivially_destructible_v<F> || is_instance<F, Callback>;

struct TaskAccess {
    /// Null, after a report, for a task that was used up.
    template <class T>
    static CoroutineFrame* frame(const Task<T>& task) {
        if (task.frame_ == nullptr) {
            UIKIT_MISTAKE(
                "a Task was used after it was awaited, started or moved from; call its coroutine "
                "again");
        }
        return task.frame_;
    }
    /// The result of a task that has finished.
    template <class T>
    static Returned<T> take(const Task<T>& task) {
        return static_cast<Promise<T>&>(*task.frame_).take();
    }
};

template <class T>
class TaskAwaiter {
public:
    TaskAwaiter(Task<T>&& task, AwaitStack& stack) noexcept
        : task_(std::move(task)), stack_(stack) {}

    [[nodiscard]] bool await_ready() const noexcept { return false; }
    void await_suspend(std::coroutine_handle<> /*caller*/) {
        stack_.call(TaskAccess::frame(task_));
    }
    T await_resume() {
        const Task<T> finished = std::move(task_);
        return static_cast<T>(TaskAccess::take(finished));
    }

private:
    Task<T> task_;
    AwaitStack& stack_;
};

class PromiseBase : public CoroutineFrame {
public:
    static void* operator new(std::size_t bytes) { return FramePool::allocate(bytes); }
    static void operator delete(void* block, std::size_t bytes) noexcept {
        FramePool::release(block, bytes);
    }

    [[nodiscard]] std::suspend_always initial_suspend() const noexcept { return {}; }
    [[nodiscard]] std::suspend_always final_suspend() const noexcept { return {}; }
    void unhandled_exception() noexcept { exception = std::current_exception(); }

    template <class T>
    TaskAwaiter<T> await_transform(Task<T>&& task) const noexcept {
        return {std::move(task), *stack};
    }
    [[nodiscard]] Suspend await_transform(Suspend parked) const noexcept { return parked; }
    [[nodiscard]] auto await_transform(CurrentStack /*request*/) const noexcept {
        struct Ready : std::suspend_never {
            explicit Ready(AwaitStack* current) noexcept : stack(current) {}
            [[nodiscard]] AwaitStack& await_resume() const noexcept { return *stack; }
            AwaitStack* stack;
        };
        return Ready(stack);
    }
};

template <class T>
class ReturnSlot : public PromiseBase {
public:
    template <class U = T>
        requires std::is_convertible_v<U, T>
    void return_value(U&& value) {
        returned.emplace(std::forward<U>(value));
        failures = [](const CoroutineFrame& frame, std::vector<Problem>& found) {
            collect_failures(*static_cast<const ReturnSlot&>(frame).returned, found);
        };
    }

    std::optional<T> returned;
};

template <>
class ReturnSlot<void> : public PromiseBase {
public:
    void return_void() const noexcept {}
};

template <class T>
class Promise : public ReturnSlot<T> {
public:
    Task<T> get_return_object() noexcept {
        this->handle = std::coroutine_handle<Promise>::from_promise(*this);
        return Task<T>(this);
    }

    Returned<T> take() {
        this->failures = nullptr;
        if (this->exception) std::rethrow_exception(std::exchange(this->exception, nullptr));
        if constexpr (std::is_void_v<T>) {
            return {};
        } else {
            UIKIT_ASSERT(this->returned, "a Task that returns a value ended without co_return");
            return std::move(*this->returned);
        }
    }
};

}  // namespace detail
}  // namespace uikit
