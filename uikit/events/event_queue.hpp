#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/detail/queued_event.hpp>
#include <uikit/events/event_key.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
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
/// use the queue. A warm queue allocates nothing. Call `post` from any thread, and everything
/// else only on the thread that owns the bus.
class EventQueue {
public:
    /// `bus` and `memory` must outlive the queue. Only the bus's thread uses `memory`.
    explicit EventQueue(EventBus& bus,
                        std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    EventQueue(const EventQueue&) = delete;
    EventQueue& operator=(const EventQueue&) = delete;
    /// Drops the events that were not delivered. A listener may destroy the queue, which ends the
    /// drain. Other threads must have stopped posting.
    ~EventQueue();

    /// Puts `event` at the back of the queue.
    template <class Event>
    void push(Event&& event) {
        waiting_.append(store_.make(address_of<Event>(), std::forward<Event>(event)));
    }
    template <class Event>
    void push(EventKey key, Event&& event) {
        waiting_.append(store_.make(key.address<Event>(), std::forward<Event>(event)));
    }

    /// Like `push`, but drops the waiting event that `push_latest` queued with this type and key.
    /// The new one goes to the back, so what is delivered is still in the order it happened. Once
    /// a key has waited through two drains, one of its events keeps its place, so no key starves.
    template <class Event>
    void push_latest(Event&& event) {
        push(std::forward<Event>(event));
        drop_older();
    }
    template <class Event>
    void push_latest(EventKey key, Event&& event) {
        push(key, std::forward<Event>(event));
        drop_older();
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

    /// Publishes the events that were waiting when the call began, and returns how many. Events
    /// that listeners queue wait for the next drain, and a drain inside a listener does nothing.
    std::size_t drain(DrainOptions options = {});

    /// How many events are waiting, posted ones included.
    [[nodiscard]] std::size_t size() const noexcept;

private:
    using Store = detail::EventStore;
    struct State;

    template <class Event>
    static detail::EventAddress address_of() noexcept {
        return {.event = &detail::type_id<std::remove_cvref_t<Event>>};
    }

    void drop_older();
    void add_posted(CallbackRef<detail::QueuedEvent*(Store&)> make);
    void take_posted() noexcept;
    detail::QueuedEvent& take_first() noexcept;

    EventBus& bus_;
    Store store_;
    detail::EventChain waiting_;
    std::shared_ptr<State> state_;  // shared with a drain, whose listeners may destroy the queue
};

}  // namespace uikit
