#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/type_id.hpp>
#include <uikit/events/detail/listener_list.hpp>
#include <uikit/events/event_key.hpp>
#include <uikit/events/subscription.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <type_traits>
#include <utility>

namespace uikit {

/// What a bus knows about one event type, over all its keys.
struct EventStats {
    std::string_view type{};  ///< As the compiler spells it. Valid as long as the bus.
    std::size_t listeners = 0;
    std::uint64_t published = 0;  ///< Since the type's first subscription.
};

/// Delivers events from any sender to any listener, by the event's type and an optional key.
///
/// Any struct is an event. A listener takes it by const reference, or takes nothing. Listeners run
/// by priority, then in subscription order, and may subscribe, unsubscribe, publish and even
/// destroy the bus: one that joins during a publish starts with the next, and one that leaves is
/// not called again. A bus belongs to one thread; others reach it through `EventQueue::post`.
class EventBus {
public:
    EventBus() noexcept : EventBus(std::pmr::get_default_resource()) {}
    /// `memory` must outlive the bus. Nothing is allocated before the first subscription.
    explicit EventBus(std::pmr::memory_resource* memory) noexcept : memory_(memory) {}
    EventBus(const EventBus&) = delete;
    EventBus& operator=(const EventBus&) = delete;
    ~EventBus();

    /// Hears the events of this type that are published without a key. Once the bus is warm, a
    /// listener that captures at most four pointers costs no allocation.
    template <class Event, detail::ListenerOf<Event> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) {
        return listeners_for({.event = &detail::type_id<std::remove_cvref_t<Event>>})
            .add(detail::erase_listener<std::remove_cvref_t<Event>>(std::move(listener)), options);
    }

    /// Hears the events of this type that are published with this key.
    template <class Event, detail::ListenerOf<Event> F>
    Subscription subscribe(EventKey key, F listener, SubscribeOptions options = {}) {
        return listeners_for(key.address<Event>())
            .add(detail::erase_listener<std::remove_cvref_t<Event>>(std::move(listener)), options);
    }

    /// Calls the listeners that subscribed without a key, before returning. Never allocates.
    /// Publishing one type and key 32 deep inside its own listeners is reported as a mistake, and
    /// the recursion stops there.
    template <class Event>
    void publish(const Event& event) {
        deliver_unkeyed(find_fast(detail::type_id<Event>), detail::type_id<Event>, &event);
    }

    /// Calls the listeners that subscribed with this key, and no others.
    template <class Event>
    void publish(EventKey key, const Event& event) {
        deliver(key.address<Event>(), &event);
    }

    /// Visits each event type that has ever had a listener, oldest first. O(types + keys), and
    /// allocates nothing.
    void each_type(CallbackRef<void(const EventStats&)> visit) const;

private:
    friend class EventQueue;
    struct Type;
    struct State;

    /// An entry in the hash table of types, which `publish` reads without a call.
    struct Slot {
        const void* address = nullptr;
        detail::ListenerList* listeners = nullptr;
        Type* type = nullptr;
    };

    /// The fast path: the type's unkeyed listeners if its first hash slot holds them, else null.
    /// The list lasts as long as the bus.
    [[nodiscard]] detail::ListenerList* find_fast(const detail::TypeId& type) const noexcept {
        const Slot& slot = slots_[static_cast<std::size_t>(type.hash) & mask_];
        return slot.address == type.address ? slot.listeners : nullptr;
    }
    /// `listeners` is what `find_fast` returned. Null takes the slow path.
    void deliver_unkeyed(detail::ListenerList* listeners, const detail::TypeId& type,
                         const void* event) {
        if (listeners != nullptr && listeners->idle()) [[likely]] {
            listeners->publish(event);
        } else {
            deliver_slowly(type, event);
        }
    }

    detail::ListenerList& listeners_for(const detail::EventAddress& address);
    UIKIT_COLD void deliver_slowly(const detail::TypeId& type, const void* event);
    void deliver(const detail::EventAddress& address, const void* event);
    [[nodiscard]] Type* find(const detail::TypeId& id) const noexcept;
    Type& find_or_add(const detail::TypeId& id);
    void report_recursion() const;

    Slot no_slot_;  // the table of an empty bus
    const Slot* slots_ = &no_slot_;
    std::size_t mask_ = 0;
    State* state_ = nullptr;
    std::pmr::memory_resource* memory_;
};

}  // namespace uikit
