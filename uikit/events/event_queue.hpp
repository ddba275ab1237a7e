#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/detail/queued_event.hpp>
#include <uikit/events/event_key.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <type_traits>
#include <utility>

namespace uikit {

class EventBus;

struct DrainOptions {
    std::size_t budget = SIZE_MAX;  ///< The most events to deliver. The rest keep their places.
};

/// Holds events of any types, in order, until `drain` publishes them on a bus.
///
/// A payload is copied or moved in, so it may own memory or be move-only; its constructor must not
/// use the queue. Once warm, nothing here allocates. Only `post` is for other threads.
class EventQueue {
public:
    /// `bus` and `memory` must outlive the queue. Only the bus's thread uses `memory`.
    explicit EventQueue(EventBus& bus,
                        std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    EventQueue(const EventQueue&) = delete;
    EventQueue& operator=(const EventQueue&) = delete;
    /// Drops what was not delivered. It must not run inside `drain` or beside a `post`.
    ~EventQueue();

    template <class Event>
    void push(Event&& event) {
        waiting_.append(store_.make(address_of<Event>(), std::forward<Event>(event)));
    }
    template <class Event>
    void push(EventKey key, Event&& event) {
        waiting_.append(store_.make(key.address<Event>(), std::forward<Event>(event)));
    }

    /// Like `push`, but drops the waiting event that `push_latest` queued with this type and key.
    /// The new one goes to the back, so what is delivered is still in the order it happened.
    template <class Event>
    void push_latest(Event&& event) {
        push(std::forward<Event>(event));
        supersede();
    }
    template <class Event>
    void push_latest(EventKey key, Event&& event) {
        push(key, std::forward<Event>(event));
        supersede();
    }

    /// Like `push`, from any thread, under a short lock. One thread's posts keep their order, and
    /// join the back of the queue when the next drain begins.
    template <class Event>
    void post(Event event) {
        add_posted(
            [&](Store& store) { return &store.make(address_of<Event>(), std::move(event)); });
    }
    template <class Event>
    void post(EventKey key, Event event) {
        add_posted(
            [&](Store& store) { return &store.make(key.address<Event>(), std::move(event)); });
    }

    /// Publishes the events that were waiting when it began, and returns how many. What handlers
    /// queue waits for the next drain, and a drain inside a handler does nothing.
    std::size_t drain(DrainOptions options = {});

    /// Events waiting, posted ones included.
    [[nodiscard]] std::size_t size() const noexcept;

private:
    using Store = detail::EventStore;
    struct State;

    template <class Event>
    static detail::EventAddress address_of() noexcept {
        return {.event = &detail::type_id<std::remove_cvref_t<Event>>};
    }

    void supersede();
    void add_posted(CallbackRef<detail::QueuedEvent*(Store&)> make);
    void take_posted() noexcept;
    detail::QueuedEvent& take_first() noexcept;
    void discard(detail::QueuedEvent& event) noexcept;

    EventBus& bus_;
    Store store_;
    detail::EventChain waiting_;
    bool draining_ = false;
    State* state_;  // what only `push_latest` and `post` need
};

}  // namespace uikit
