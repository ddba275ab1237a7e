#pragma once

#include <uikit/task/detail/frame_pool.hpp>
#include <uikit/task/task.hpp>

#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

namespace uikit {

/// A value that tasks wait for and some callback supplies later, such as a dialog's answer.
///
/// Copies share one state, so give the callback a copy: setting it after the task is gone is
/// harmless. Use all copies only on the thread that owns the `Scheduler`.
template <class T = void>
class Completion {
public:
    /// The name shows in the tasks panel.
    explicit Completion(std::string_view name = {})
        : state_(std::allocate_shared<State>(detail::FrameAllocator<State>())) {
        state_->name = name;
    }
    // Moving copies, so that no handle is ever empty.
    Completion(const Completion&) = default;
    Completion& operator=(const Completion&) = default;

    /// Supplies the value. Only the first call counts, and returns true. The waiting tasks resume
    /// in their phase, not inside this call.
    bool set(detail::Returned<T> value = {}) const {
        if (is_set()) return false;
        state_->value.emplace(std::move(value));
        detail::wake_all(state_->waiters);
        return true;
    }
    [[nodiscard]] bool is_set() const noexcept { return state_->value.has_value(); }

    /// Waits for the value, and gives a copy. A value that cannot be copied goes to the first task;
    /// a second one is reported, and waits until it is cancelled or times out.
    Task<T> wait() const { return wait_for(state_); }

private:
    struct State {
        std::optional<detail::Returned<T>> value;
        detail::IntrusiveList<detail::AwaitStack> waiters;
        detail::PooledString name;
        bool moved_out = false;
    };

    static Task<T> wait_for(std::shared_ptr<State> state) {
        detail::AwaitStack& stack = co_await detail::CurrentStack{};
        if (!state->value) {
            co_await stack.wait_in(state->waiters,
                                   {.what = translatable("completion {0}"), .name = state->name});
        }
        if constexpr (std::is_copy_constructible_v<T>) {
            co_return *state->value;
        } else if constexpr (!std::is_void_v<T>) {
            if (std::exchange(state->moved_out, true)) {
                UIKIT_MISTAKE(stack.in_task(
                    "Completion::wait: another task has taken a value that cannot be copied"));
                co_await stack.wait_for_ever();
            }
            co_return std::move(*state->value);
        }
    }

    std::shared_ptr<State> state_;
};

}  // namespace uikit
