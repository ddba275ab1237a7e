#pragma once

#include <uikit/core/type_id.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/task/channel.hpp>
#include <uikit/task/task.hpp>

#include <memory>
#include <optional>
#include <utility>

// Threads: the scheduler's, which must also be the bus's.

namespace uikit {

namespace detail {

template <class Event>
struct EventSlot {
    std::optional<Event> event;
    Chain<Strand> waiter;
    Subscription subscription;
};

template <class Event>
Task<Event> wait_for_event(std::shared_ptr<EventSlot<Event>> slot) {
    Strand& strand = co_await ThisStrand{};
    if (!slot->event) {
        co_await strand.wait_in(slot->waiter,
                                {.what = translatable("event {0}"), .name = type_id<Event>.name});
    }
    co_return std::move(*slot->event);
}

}  // namespace detail

/// A copy of the first such event, with this key if one is given, that is published after the call.
/// The task resumes in its phase, not inside `publish`.
template <class Event, class... Key>
Task<Event> next_event(EventBus& bus, const Key&... key) {
    using Landing = detail::EventSlot<Event>;
    auto slot = std::allocate_shared<Landing>(detail::Pooled<Landing>());
    const auto keep = [&kept = *slot](const Event& event) {
        kept.event.emplace(event);
        detail::wake_all(kept.waiter);
    };
    slot->subscription = bus.subscribe<Event>(key..., keep, SubscribeOptions{.once = true});
    return detail::wait_for_event(std::move(slot));
}

/// Every such event from its construction on, one after another. Unlike a loop over `next_event`,
/// it keeps those that come while the task is busy.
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

    /// Nothing once the stream is destroyed and its events are used up.
    Task<std::optional<Event>> next() { return events_.receive(); }

private:
    Channel<Event> events_;
    Subscription subscription_;
};

}  // namespace uikit
