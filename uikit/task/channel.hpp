#pragma once

#include <uikit/core/scope_exit.hpp>
#include <uikit/task/detail/frame_pool.hpp>
#include <uikit/task/task.hpp>

#include <cstddef>
#include <list>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

namespace uikit {

/// A queue that tasks receive from. Each value goes to one receiver, in order, and none is lost to
/// a receiver that is cancelled. A channel closes when it is destroyed. Use it only on the
/// thread that owns the `Scheduler`.
template <class T>
class Channel {
public:
    /// The name shows in the tasks panel. `capacity` limits the values that wait to be received.
    explicit Channel(std::string_view name = {}, std::size_t capacity = SIZE_MAX)
        : state_(std::allocate_shared<State>(detail::FrameAllocator<State>())),
          capacity_(capacity) {
        state_->name = name;
    }
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel() { close(); }

    /// Queues a value and wakes the receiver that has waited longest. Never waits. Returns false,
    /// dropping the value, when the channel is closed or full.
    [[nodiscard]] bool send(T value) {
        if (state_->closed || size() >= capacity_) return false;
        state_->values.push_back(std::move(value));
        state_->wake_receiver();
        return true;
    }

    /// Waits for the next value. Gives nothing once the channel is closed and empty.
    Task<std::optional<T>> receive() { return receive_from(state_); }

    /// Refuses further values. Receivers still get those that were sent.
    void close() noexcept {
        state_->closed = true;
        detail::wake_all(state_->receivers);
    }
    [[nodiscard]] std::size_t size() const noexcept { return state_->values.size(); }

private:
    struct State {
        std::list<T, detail::FrameAllocator<T>> values;
        detail::IntrusiveList<detail::AwaitStack> receivers;
        detail::PooledString name;
        bool closed = false;

        void wake_receiver() noexcept {
            if (values.empty()) return;
            if (detail::AwaitStack* stack = receivers.pop_front()) stack->wake();
        }
    };

    static Task<std::optional<T>> receive_from(std::shared_ptr<State> state) {
        detail::AwaitStack& stack = co_await detail::CurrentStack{};
        // A receiver that is woken for a value and then cancelled must wake the next in its place.
        bool served = false;
        const detail::ScopeExit pass_on([&] {
            if (!served) state->wake_receiver();
        });
        while (state->values.empty()) {
            if (state->closed) co_return std::nullopt;
            co_await stack.wait_in(state->receivers,
                                   {.what = translatable("channel {0}"), .name = state->name});
        }
        std::optional<T> value(std::in_place, std::move(state->values.front()));
        state->values.pop_front();
        served = true;
        co_return value;
    }

    std::shared_ptr<State> state_;
    std::size_t capacity_;
};

}  // namespace uikit
