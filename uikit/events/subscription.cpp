#include <uikit/events/subscription.hpp>

#include <uikit/events/detail/listener_list.hpp>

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
