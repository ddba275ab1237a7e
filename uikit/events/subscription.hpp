#pragma once

#include <cstddef>
#include <vector>

namespace uikit {

namespace detail {
struct Listener;
class ListenerList;
}  // namespace detail

struct SubscribeOptions {
    int priority = 0;   ///< Higher runs earlier. Equal priorities run in subscription order.
    bool once = false;  ///< End the subscription as its first event is delivered.
};

/// Keeps a listener subscribed, and ends it when destroyed or assigned over. Everything in the kit
/// that notifies hands out one of these. It may outlive what it subscribed to, and belongs to the
/// same thread.
class [[nodiscard]] Subscription {
public:
    Subscription() noexcept = default;
    Subscription(Subscription&& other) noexcept;
    Subscription& operator=(Subscription&& other) noexcept;
    ~Subscription() { end(); }

    /// The listener is never called again, even by a publish that is under way. Safe inside the
    /// listener itself, and harmless on a subscription that has already ended. O(1).
    void end() noexcept;
    [[nodiscard]] bool active() const noexcept { return listener_ != nullptr; }

private:
    friend class detail::ListenerList;
    explicit Subscription(detail::Listener* listener) noexcept { hold(listener); }
    void hold(detail::Listener* listener) noexcept;

    detail::Listener* listener_ = nullptr;
};

/// Subscriptions that end together, such as those of one screen.
class Subscriptions {
public:
    /// Amortised O(1). Subscriptions that have ended by themselves do not pile up.
    Subscriptions& operator+=(Subscription subscription);
    /// Ends them all. The set can be filled again, and keeps its capacity.
    void end() noexcept;

private:
    std::vector<Subscription> subscriptions_;
};

}  // namespace uikit
