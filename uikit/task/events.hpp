#pragma once

#include <uikit/core/type_id.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/task/channel.hpp>
#include <uikit/task/task.hpp>

#include <memory>
#include <optional>
#include <utility>

// Use these only on the thread that owns both the `Scheduler` and the `EventBus`.

namespace uikit {

namespace detail {

template <class Event>
struct EventSlot {
    std::optional<Event> event;
    IntrusiveList<AwaitStack> waiter;
    Subscription subscription;
};

template <class Event>
Task<Event> wait_for_event(std::shared_ptr<EventSlot<Event>> slot) {
    AwaitStack& stack = co_await CurrentStack{};
    if (!slot->event) {
        co_await stack.wait_in(slot->waiter,
                               {.what = translatable("event {0}"), .name = type_id<Event>.name});
    }
    co_return std::move(*slot->event);
}

}  // namespace detail

/// Waits for the first `Event` that is published after the call, with this key if one is given, and
/// gives a copy of it.
/// The task resumes in its phase, not inside `publish`.
template <class Event, class... Key>
Task<Event> next_event(EventBus& bus, const Key&... key) {
    using Kept = detail::EventSlot<Event>;
    auto slot = std::allocate_shared<Kept>(detail::FrameAllocator<Kept>());
    const auto keep = [&kept = *slot](const Event& event) {
        kept.event.emplace(event);
        detail::wake_all(kept.waiter);
    };
    slot->subscription = bus.subscribe<Event>(key..., keep, SubscribeOptions{.once = true});
    return detail::wait_for_event(std::move(slot));
}

/// Gives a task each `Event` that is published while the stream exists, in order. Unlike a loop
/// over `next_event`, a stream keeps the events that come while the task is busy.
///
///     EventStream<Clicked> clicks(bus);
///     while (auto click = co_await clicks.next()) co_await ripple(click->at);
template <class Event>
class EventStream {
public:
    template <class... Key>
    explicit EventStream(EventBus& bus, const Key&... key)
        : events_(detail::type_id<Event>.name),
          subscription_(bus.subscribe<Event>(key..., [this](const Event& event) {
              static_cast<void>(events_.send(event));  // it is open, and has no limit
          })) {}

    /// Waits for the next event. Gives nothing once the stream is destroyed and its events are used
    /// up.
    Task<std::optional<Event>> next() { return events_.receive(); }

private:
    Channel<Event> events_;
    Subscription subscription_;
};

}  // namespace uikit
