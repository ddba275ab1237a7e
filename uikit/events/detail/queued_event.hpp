#pragma once

#include <uikit/events/event_key.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <type_traits>
#include <utility>

namespace uikit::detail {

/// The head of one allocation, which goes on with the payload and then the key's text. It never
/// moves, so a handler's argument stays valid whatever the handler queues.
struct alignas(64) QueuedEvent {
    QueuedEvent* next = nullptr;
    QueuedEvent* previous = nullptr;
    EventAddress address{};
    void (*destroy)(void* payload) noexcept = nullptr;  ///< Null when there is nothing to do.
    std::uint64_t serial = 0;
    /// For `push_latest`: how many drains had begun when the event's key started to wait.
    std::uint64_t waiting_since = 0;
    /// For `push_latest`: the serial just past an older event of the key that was kept, or 0.
    std::uint64_t kept_before = 0;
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
    std::uint64_t next_serial = 0;

    void append(QueuedEvent& event) noexcept {
        event.serial = next_serial++;
        event.next = nullptr;
        event.previous = last;
        (last != nullptr ? last->next : first) = &event;
        last = &event;
        ++size;
    }
    QueuedEvent& take_first() noexcept {
        QueuedEvent& event = *std::exchange(first, first->next);
        (first != nullptr ? first->previous : last) = nullptr;
        --size;
        return event;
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

    /// Copies the key's text.
    template <class Payload>
    QueuedEvent& make(EventAddress address, Payload&& payload) {
        using Event = std::remove_cvref_t<Payload>;
        static_assert(alignof(Event) <= alignof(QueuedEvent),
                      "a queued event may be aligned to at most 64 bytes");
        const std::size_t bytes = sizeof(QueuedEvent) + sizeof(Event) + address.text.size();
        const auto size_class = static_cast<std::uint8_t>(std::bit_width(bytes - 1));
        QueuedEvent*& spare = spare_[size_class];
        if (spare == nullptr) spare = allocate(size_class);

        // The event stays among the spares until the constructor, which may throw, is done.
        QueuedEvent& event = *spare;
        ::new (event.payload()) Event(std::forward<Payload>(payload));
        spare = event.next;
        event.destroy = nullptr;
        if constexpr (!std::is_trivially_destructible_v<Event>) {
            event.destroy = [](void* made) noexcept { static_cast<Event*>(made)->~Event(); };
        }
        auto* text = reinterpret_cast<char*>(event.payload() + sizeof(Event));
        event.address = {address.event,
                         address.key_type,
                         address.number,
                         {text, address.text.copy(text, address.text.size())}};
        return event;
    }

    /// The payload must have been destroyed.
    void recycle(QueuedEvent& event) noexcept {
        event.latest_only = false;
        event.next = spare_[event.size_class];
        spare_[event.size_class] = &event;
    }

private:
    QueuedEvent* allocate(std::uint8_t size_class);

    std::array<QueuedEvent*, 8 * sizeof(std::size_t)> spare_{};
    std::pmr::memory_resource* memory_;
};

}  // namespace uikit::detail
