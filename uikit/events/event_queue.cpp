#include <uikit/events/event_queue.hpp>

#include <uikit/core/scope_exit.hpp>
#include <uikit/events/event_bus.hpp>

#include <atomic>
#include <mutex>
#include <new>
#include <unordered_set>
#include <utility>

namespace uikit {

using detail::QueuedEvent;

detail::EventStore::~EventStore() {
    for (QueuedEvent* chain : spare_) {
        while (chain != nullptr) {
            QueuedEvent* event = std::exchange(chain, chain->next);
            memory_->deallocate(event, std::size_t{1} << event->size_class, alignof(QueuedEvent));
        }
    }
}

QueuedEvent* detail::EventStore::allocate(std::uint8_t size_class) {
    return ::new (memory_->allocate(std::size_t{1} << size_class, alignof(QueuedEvent)))
        QueuedEvent{.size_class = size_class};
}

struct EventQueue::State {
    struct SameAddress {
        std::size_t operator()(const QueuedEvent* event) const noexcept {
            return static_cast<std::size_t>(event->address.hash());
        }
        bool operator()(const QueuedEvent* a, const QueuedEvent* b) const noexcept {
            return a->address == b->address;
        }
    };

    State(Store& queue_store, std::pmr::memory_resource* upstream)
        : store(&queue_store), index_memory(upstream) {}

    /// Runs the user's destructor, so the queue must be consistent by now.
    void discard(QueuedEvent& event) noexcept {
        if (event.destroy != nullptr) event.destroy(event.payload());
        if (event.posted) [[unlikely]] {
            const std::lock_guard lock(mutex);
            posted_store.recycle(event);
        } else if (store != nullptr) [[likely]] {
            store->recycle(event);
        } else {
            Store(index_memory.upstream_resource()).recycle(event);  // which frees it
        }
    }

    Store* store;  // null once the queue is destroyed
    bool draining = false;
    std::uint64_t drains = 0;
    std::pmr::unsynchronized_pool_resource index_memory;
    std::pmr::unordered_set<QueuedEvent*, SameAddress, SameAddress> latest{&index_memory};

    std::mutex mutex;  // guards the next two
    detail::EventStore posted_store{std::pmr::new_delete_resource()};
    detail::EventChain posted;
    std::atomic<std::size_t> posted_count = 0;  // lets a drain skip the lock
};

EventQueue::EventQueue(EventBus& bus, std::pmr::memory_resource* memory)
    : bus_(bus),
      store_(memory),
      state_(
          std::allocate_shared<State>(std::pmr::polymorphic_allocator<>(memory), store_, memory)) {}

EventQueue::~EventQueue() {
    for (take_posted(); waiting_.first != nullptr; take_posted()) state_->discard(take_first());
    state_->store = nullptr;
}

inline QueuedEvent& EventQueue::take_first() noexcept {
    QueuedEvent& event = waiting_.take_first();
    if (event.latest_only) [[unlikely]] {
        state_->latest.erase(&event);
    }
    return event;
}

void EventQueue::drop_older() {
    QueuedEvent& event = *waiting_.last;
    const auto [entry, is_first] = state_->latest.insert(&event);
    event.latest_only = true;
    event.waiting_since = state_->drains;
    event.kept_before = 0;
    if (is_first) return;

    QueuedEvent& older = **entry;
    older.latest_only = false;
    state_->latest.erase(entry);
    state_->latest.insert(&event);
    // A key that always went to the back might never arrive, so one overdue event keeps its place.
    const bool overdue = state_->drains - older.waiting_since >= 2;
    if (overdue && waiting_.first->serial >= older.kept_before) {
        event.kept_before = older.serial + 1;
        return;
    }
    event.waiting_since = older.waiting_since;
    event.kept_before = older.kept_before;
    waiting_.unlink(older);
    state_->discard(older);
}

void EventQueue::add_posted(CallbackRef<QueuedEvent*(Store&)> make) {
    const std::lock_guard lock(state_->mutex);
    QueuedEvent& event = *make(state_->posted_store);
    event.posted = true;
    state_->posted.append(event);
    state_->posted_count.store(state_->posted.size, std::memory_order_relaxed);
}

void EventQueue::take_posted() noexcept {
    if (state_->posted_count.load(std::memory_order_relaxed) == 0) return;
    const std::lock_guard lock(state_->mutex);
    for (QueuedEvent* event = std::exchange(state_->posted, {}).first; event != nullptr;) {
        waiting_.append(*std::exchange(event, event->next));
    }
    state_->posted_count.store(0, std::memory_order_relaxed);
}

std::size_t EventQueue::drain(DrainOptions options) {
    if (std::exchange(state_->draining, true)) return 0;
    const std::shared_ptr<State> state = state_;
    const detail::ScopeExit done([&] { state->draining = false; });
    ++state->drains;
    take_posted();

    const std::uint64_t end = waiting_.next_serial;
    // Events tend to come in runs of one type, and a run looks up its listeners once.
    const detail::TypeId* type = nullptr;
    detail::ListenerList* listeners = nullptr;
    std::size_t delivered = 0;
    for (; delivered < options.budget && state->store != nullptr; ++delivered) {
        if (waiting_.first == nullptr || waiting_.first->serial >= end) [[unlikely]] {
            break;
        }
        QueuedEvent* event = &take_first();
        const detail::ScopeExit finish([&] { state->discard(*event); });
        if (event->address.key_type != nullptr) [[unlikely]] {
            bus_.deliver(event->address, event->payload());
            continue;
        }
        if (event->address.event != type) [[unlikely]] {
            type = event->address.event;
            listeners = bus_.find_fast(*type);
        }
        bus_.deliver_unkeyed(listeners, *type, event->payload());
    }
    return delivered;
}

std::size_t EventQueue::size() const noexcept {
    return waiting_.size + state_->posted_count.load(std::memory_order_relaxed);
}

}  // namespace uikit
