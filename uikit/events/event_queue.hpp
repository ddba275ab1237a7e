#pragma once

#include <uikit/events/detail/queued_event.hpp>
#include <uikit/events/event_key.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>

namespace uikit {

class EventBus;

struct DrainOptions {
    std::size_t budget = SIZE_MAX;  ///< The most events to deliver. The rest keep their places.
};

/// Holds events of any types, in order, until `drain` publishes them on a bus.
///
/// A payload is moved in, so it may own memory or be move-only; its move constructor must not use
/// the queue. Once warm, nothing here allocates. Only `post` is for other threads.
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
    void push(Event event) {
        add({.event = &detail::type_id<Event>}, kind_of<Event>(), &event);
    }
    template <class Event>
    void push(EventKey key, Event event) {
        add(key.address<Event>(), kind_of<Event>(), &event);
    }

    /// Like `push`, but drops the waiting event that `push_latest` queued with this type and key.
    /// The new one goes to the back, so what is delivered is still in the order it happened.
    template <class Event>
    void push_latest(Event event) {
        add_latest({.event = &detail::type_id<Event>}, kind_of<Event>(), &event);
    }
    template <class Event>
    void push_latest(EventKey key, Event event) {
        add_latest(key.address<Event>(), kind_of<Event>(), &event);
    }

    /// Like `push`, from any thread, under a short lock. One thread's posts keep their order, and
    /// join the back of the queue when the next drain begins.
    template <class Event>
    void post(Event event) {
        add_posted({.event = &detail::type_id<Event>}, kind_of<Event>(), &event);
    }
    template <class Event>
    void post(EventKey key, Event event) {
        add_posted(key.address<Event>(), kind_of<Event>(), &event);
    }

    /// Publishes the events that were waiting when it began, and returns how many. What handlers
    /// queue waits for the next drain, and a drain inside a handler does nothing.
    std::size_t drain(DrainOptions options = {});

    /// Events waiting, posted ones included.
    [[nodiscard]] std::size_t size() const noexcept;

private:
    struct State;

    template <class Event>
    static constexpr const detail::PayloadKind& kind_of() noexcept {
        static_assert(alignof(Event) <= alignof(detail::QueuedEvent),
                      "a queued event may be aligned to at most 64 bytes");
        return detail::payload_kind<Event>;
    }

    void add(const detail::EventAddress& address, const detail::PayloadKind& kind, void* payload);
    void add_latest(const detail::EventAddress& address, const detail::PayloadKind& kind,
                    void* payload);
    void add_posted(const detail::EventAddress& address, const detail::PayloadKind& kind,
                    void* payload);

    State* state_;
};

}  // namespace uikit
