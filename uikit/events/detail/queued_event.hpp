#pragma once

#include <uikit/events/event_key.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <type_traits>

namespace uikit::detail {

/// What a queue must know to hold a payload whose type it has forgotten.
struct PayloadKind {
    std::size_t size;
    void (*move)(void* from, void* to);
    void (*destroy)(void* payload) noexcept;  ///< Null when there is nothing to do.
};

template <class Event>
inline constexpr PayloadKind payload_kind{
    .size = sizeof(Event),
    .move = [](void* from,
               void* to) { ::new (to) Event(static_cast<Event&&>(*static_cast<Event*>(from))); },
    .destroy = std::is_trivially_destructible_v<Event>
                   ? nullptr
                   : +[](void* payload) noexcept { static_cast<Event*>(payload)->~Event(); },
};

/// The head of one allocation, which goes on with the payload and then the key's text. It never
/// moves, so a handler's argument stays valid whatever the handler queues.
struct alignas(64) QueuedEvent {
    QueuedEvent* next = nullptr;
    QueuedEvent* previous = nullptr;
    EventAddress address{};
    void (*destroy)(void* payload) noexcept = nullptr;
    std::uint64_t serial = 0;
    std::uint8_t size_class = 0;  ///< The allocation is 2^size_class bytes.
    bool latest_only = false;
    bool posted = false;

    [[nodiscard]] std::byte* payload() noexcept { return reinterpret_cast<std::byte*>(this + 1); }
};

/// Events in order. It links them and does not own them.
struct EventChain {
    QueuedEvent* first = nullptr;
    QueuedEvent* last = nullptr;
    std::size_t size = 0;

    void append(QueuedEvent& event) noexcept {
        event.next = nullptr;
        event.previous = last;
        (last != nullptr ? last->next : first) = &event;
        last = &event;
        ++size;
    }
    void unlink(const QueuedEvent& event) noexcept {
        (event.previous != nullptr ? event.previous->next : first) = event.next;
        (event.next != nullptr ? event.next->previous : last) = event.previous;
        --size;
    }
};

/// Hands out `QueuedEvent`s, and keeps those that come back for reuse.
class EventStore {
public:
    explicit EventStore(std::pmr::memory_resource* memory) noexcept : memory_(memory) {}
    EventStore(const EventStore&) = delete;
    EventStore& operator=(const EventStore&) = delete;
    ~EventStore();

    /// Moves the payload in and copies the key's text.
    QueuedEvent& make(const EventAddress& address, const PayloadKind& kind, void* payload);
    /// The payload must have been destroyed.
    void recycle(QueuedEvent& event) noexcept {
        event.next = spare_[event.size_class];
        spare_[event.size_class] = &event;
    }

private:
    std::array<QueuedEvent*, 8 * sizeof(std::size_t)> spare_{};
    std::pmr::memory_resource* memory_;
};

}  // namespace uikit::detail
