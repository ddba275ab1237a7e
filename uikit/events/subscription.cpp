// Both ends of a subscription: the handle, and the list that holds its listener.

#include <uikit/events/subscription.hpp>

#include <uikit/events/detail/listener_list.hpp>

#include <map>
#include <utility>

namespace uikit {

Subscription::Subscription(Subscription&& other) noexcept {
    hold(std::exchange(other.listener_, nullptr));
}

Subscription& Subscription::operator=(Subscription&& other) noexcept {
    if (this != &other) {
        // The old listener ends last, since its captures may own `other`.
        const Subscription old(std::move(*this));
        hold(std::exchange(other.listener_, nullptr));
    }
    return *this;
}

void Subscription::end() noexcept {
    if (listener_ != nullptr) listener_->list->remove(*listener_);
}

void Subscription::hold(detail::Listener* listener) noexcept {
    listener_ = listener;
    if (listener != nullptr) listener->subscription = this;
}

Subscriptions& Subscriptions::operator+=(Subscription subscription) {
    if (subscriptions_.size() == subscriptions_.capacity()) {
        std::erase_if(subscriptions_, [](const Subscription& s) { return !s.active(); });
        subscriptions_.reserve(2 * subscriptions_.size());  // or each add could sweep again
    }
    subscriptions_.push_back(std::move(subscription));
    return *this;
}

void Subscriptions::end() noexcept {
    while (!subscriptions_.empty()) {
        const Subscription last = std::move(subscriptions_.back());
        subscriptions_.pop_back();
    }
}

}  // namespace uikit

// Destroying a callback runs the user's destructors, which may end subscriptions, add some, publish
// or destroy the list. So a callback is only ever destroyed once the list is consistent again.

namespace uikit::detail {

struct ListenerList::PriorityIndex {
    std::pmr::map<int, Listener*> last_of;
};

ListenerList::ListenerList(ListenerList&& other) noexcept {
    take(other);
}

ListenerList& ListenerList::operator=(ListenerList&& other) noexcept {
    if (this != &other) {
        const ListenerList old(std::move(*this));
        take(other);
    }
    return *this;
}

Subscription ListenerList::add(ErasedListener call, SubscribeOptions options) {
    if (spare_ == nullptr)
        spare_ = std::pmr::polymorphic_allocator<>(memory_).new_object<Listener>();
    Listener* previous = last_to_run_before(options.priority);
    if (index_ != nullptr) index_->last_of[options.priority] = spare_;
    Listener* listener = std::exchange(spare_, spare_->next);
    Listener*& link = previous != nullptr ? previous->next : first_;
    *listener = {.next = link,
                 .first_publish = options.once ? serial_ + Listener::once : serial_,
                 .call = std::move(call),
                 .priority = options.priority,
                 .previous = previous,
                 .list = this};
    (link != nullptr ? link->previous : last_) = listener;
    link = listener;
    ++size_;
    return Subscription(listener);
}

Listener* ListenerList::last_to_run_before(int priority) {
    constexpr int longest_walk = 32;
    if (index_ == nullptr) {
        Listener* listener = last_;
        for (int step = 0; step < longest_walk; ++step, listener = listener->previous) {
            if (listener == nullptr || listener->priority >= priority) return listener;
        }
        PriorityIndex index{decltype(index.last_of)(memory_)};
        for (listener = first_; listener != nullptr; listener = listener->next) {
            index.last_of[listener->priority] = listener;
        }
        index_ =
            std::pmr::polymorphic_allocator<>(memory_).new_object<PriorityIndex>(std::move(index));
    }
    const auto found = index_->last_of.lower_bound(priority);
    return found != index_->last_of.end() ? found->second : nullptr;
}

void ListenerList::remove(Listener& listener) noexcept {
    detach(listener);
    --size_;
    if (publish_ != nullptr) {
        needs_sweep_ = true;
    } else {
        const ErasedListener last_to_go = recycle(listener);
    }
}

bool ListenerList::stop_recursion() noexcept {
    constexpr std::uint32_t stopped = 2 * max_depth;
    if (depth() >= stopped) return false;
    for (Publish* publish = publish_; publish != nullptr; publish = publish->outer) {
        publish->depth = stopped;
    }
    return true;
}

void ListenerList::finish(const Publish& publish) noexcept {
    ListenerList* list = publish.list;
    if (list == nullptr) {
        if (publish.outer == nullptr) destroy(publish.orphans, publish.memory);
        return;
    }
    list->publish_ = publish.outer;
    if (list->needs_sweep_ && publish.outer == nullptr) list->sweep();
}

bool ListenerList::take_once(Listener& listener, std::uint64_t serial) noexcept {
    const bool due = listener.first_publish >= Listener::once &&
                     listener.first_publish - Listener::once <= serial;
    if (due) listener.list->remove(listener);
    return due;
}

void ListenerList::detach(Listener& listener) noexcept {
    listener.first_publish = Listener::ended;
    if (listener.subscription != nullptr) {
        std::exchange(listener.subscription, nullptr)->listener_ = nullptr;
    }
}

ErasedListener ListenerList::recycle(Listener& listener) noexcept {
    const auto is_peer = [&](const Listener* other) {
        return other != nullptr && other->priority == listener.priority;
    };
    if (index_ != nullptr && !is_peer(listener.next)) {
        const auto last = index_->last_of.find(listener.priority);
        last->second = listener.previous;
        if (!is_peer(listener.previous)) index_->last_of.erase(last);
    }
    (listener.previous != nullptr ? listener.previous->next : first_) = listener.next;
    (listener.next != nullptr ? listener.next->previous : last_) = listener.previous;
    listener.next = std::exchange(spare_, &listener);
    return std::move(listener.call);
}

void ListenerList::sweep() noexcept {
    // Counting as a publish keeps the listeners linked, whatever the destructors do.
    as_publish([](const Publish& publish) {
        while (publish.list != nullptr && std::exchange(publish.list->needs_sweep_, false)) {
            for (Listener* listener = publish.list->first_; listener != nullptr;) {
                if (listener->first_publish == Listener::ended) listener->call = {};
                if (publish.list == nullptr) return;
                Listener& current = *std::exchange(listener, listener->next);
                if (!current.call) static_cast<void>(publish.list->recycle(current));
            }
        }
    });
}

void ListenerList::take(ListenerList& other) noexcept {
    first_ = std::exchange(other.first_, nullptr);
    last_ = std::exchange(other.last_, nullptr);
    spare_ = std::exchange(other.spare_, nullptr);
    index_ = std::exchange(other.index_, nullptr);
    publish_ = std::exchange(other.publish_, nullptr);
    size_ = std::exchange(other.size_, 0);
    needs_sweep_ = std::exchange(other.needs_sweep_, false);
    serial_ = other.serial_;
    memory_ = other.memory_;
    for (Listener* listener = first_; listener != nullptr; listener = listener->next) {
        listener->list = this;
    }
    for (Publish* publish = publish_; publish != nullptr; publish = publish->outer) {
        publish->list = this;
    }
}

void ListenerList::release_all() noexcept {
    for (Listener* listener = first_; listener != nullptr; listener = listener->next) {
        detach(*listener);
    }
    destroy(std::exchange(spare_, nullptr), memory_);
    if (index_ != nullptr) {
        std::pmr::polymorphic_allocator<>(memory_).delete_object(std::exchange(index_, nullptr));
    }
    Listener* listeners = std::exchange(first_, nullptr);
    last_ = nullptr;
    size_ = 0;
    for (Publish* publish = publish_; publish != nullptr; publish = publish->outer) {
        publish->list = nullptr;
        if (publish->outer == nullptr) {
            publish->orphans = std::exchange(listeners, nullptr);
            publish->memory = memory_;
        }
    }
    destroy(listeners, memory_);
}

void ListenerList::destroy(Listener* chain, std::pmr::memory_resource* memory) noexcept {
    while (chain != nullptr) {
        std::pmr::polymorphic_allocator<>(memory).delete_object(std::exchange(chain, chain->next));
    }
}

}  // namespace uikit::detail
