#include <uikit/events/event_queue.hpp>

#include <uikit/core/detail/scope_exit.hpp>
#include <uikit/events/event_bus.hpp>

#include <atomic>
#include <mutex>
#include <unordered_set>
#include <utility>

namespace uikit {

using detail::EventAddress;
using detail::PayloadKind;
using detail::QueuedEvent;

struct EventQueue::State {
    struct SameAddress {
        std::size_t operator()(const QueuedEvent* event) const noexcept {
            return static_cast<std::size_t>(event->address.hash());
        }
        bool operator()(const QueuedEvent* a, const QueuedEvent* b) const noexcept {
            return a->address == b->address;
        }
    };

    State(EventBus& target, std::pmr::memory_resource* upstream)
        : bus(target), memory(upstream), store(upstream), index_memory(upstream) {}

    void append(QueuedEvent& event, bool was_posted) noexcept {
        event.serial = next_serial++;
        event.latest_only = false;
        event.posted = was_posted;
        waiting.append(event);
    }

    void unlink(QueuedEvent& event) noexcept {
        waiting.unlink(event);
        if (event.latest_only) latest.erase(&event);
    }

    /// Runs the user's destructor, so the queue must be consistent by now.
    void discard(QueuedEvent& event) noexcept {
        if (event.destroy != nullptr) event.destroy(event.payload());
        if (event.posted) {
            const std::lock_guard lock(mutex);
            posted_store.recycle(event);
        } else {
            store.recycle(event);
        }
    }

    void take_posted() noexcept {
        if (posted_count.load(std::memory_order_relaxed) == 0) return;
        const std::lock_guard lock(mutex);
        for (QueuedEvent* event = std::exchange(posted, {}).first; event != nullptr;) {
            append(*std::exchange(event, event->next), true);
        }
        posted_count.store(0, std::memory_order_relaxed);
    }

    EventBus& bus;
    std::pmr::memory_resource* memory;
    detail::EventStore store;
    detail::EventChain waiting;
    std::uint64_t next_serial = 0;
    bool draining = false;
    std::pmr::unsynchronized_pool_resource index_memory;
    std::pmr::unordered_set<QueuedEvent*, SameAddress, SameAddress> latest{&index_memory};

    std::mutex mutex;  // guards the next two
    detail::EventStore posted_store{std::pmr::new_delete_resource()};
    detail::EventChain posted;
    std::atomic<std::size_t> posted_count = 0;  // lets a drain skip the lock
};

EventQueue::EventQueue(EventBus& bus, std::pmr::memory_resource* memory)
    : state_(std::pmr::polymorphic_allocator<>(memory).new_object<State>(bus, memory)) {}

EventQueue::~EventQueue() {
    UIKIT_ASSERT(!state_->draining,
                 "an EventQueue was destroyed by one of its own handlers: do it after the drain");
    for (state_->take_posted(); state_->waiting.first != nullptr; state_->take_posted()) {
        QueuedEvent& event = *state_->waiting.first;
        state_->unlink(event);
        state_->discard(event);
    }
    std::pmr::polymorphic_allocator<>(state_->memory).delete_object(state_);
}

void EventQueue::add(const EventAddress& address, const PayloadKind& kind, void* payload) {
    state_->append(state_->store.make(address, kind, payload), false);
}

void EventQueue::add_latest(const EventAddress& address, const PayloadKind& kind, void* payload) {
    add(address, kind, payload);
    QueuedEvent& event = *state_->waiting.last;
    const auto [entry, is_first] = state_->latest.insert(&event);
    event.latest_only = true;
    if (is_first) return;

    QueuedEvent& older = **entry;
    state_->unlink(older);
    state_->latest.insert(&event);
    state_->discard(older);
}

void EventQueue::add_posted(const EventAddress& address, const PayloadKind& kind, void* payload) {
    const std::lock_guard lock(state_->mutex);
    state_->posted.append(state_->posted_store.make(address, kind, payload));
    state_->posted_count.store(state_->posted.size, std::memory_order_relaxed);
}

std::size_t EventQueue::drain(DrainOptions options) {
    State& state = *state_;
    if (std::exchange(state.draining, true)) return 0;
    const detail::ScopeExit done([&] { state.draining = false; });
    state.take_posted();

    const std::uint64_t end = state.next_serial;
    std::size_t delivered = 0;
    for (; delivered < options.budget; ++delivered) {
        QueuedEvent* event = state.waiting.first;
        if (event == nullptr || event->serial >= end) break;
        state.unlink(*event);
        const detail::ScopeExit discard([&] { state.discard(*event); });
        state.bus.deliver(event->address, event->payload());
    }
    return delivered;
}

std::size_t EventQueue::size() const noexcept {
    return state_->waiting.size + state_->posted_count.load(std::memory_order_relaxed);
}

}  // namespace uikit
