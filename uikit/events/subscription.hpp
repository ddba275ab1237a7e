#pragma once

#include <type_traits>
#include <vector>

namespace uikit {

namespace detail {
struct Listener;
class ListenerList;

/// Something to call with a `const Event&`, or with nothing when it has no use for the payload.
template <class F, class Event>
concept ListenerOf = std::is_invocable_v<F&, const Event&> || std::is_invocable_v<F&>;

template <class Event, class F>
void call_listener(F& listener, [[maybe_unused]] const Event& event) {
    if constexpr (std::is_invocable_v<F&, const Event&>) {
        listener(event);
    } else {
        listener();
    }
}
}  // namespace detail

struct SubscribeOptions {
    int priority = 0;   ///< Higher runs earlier. Equal priorities run in subscription order.
    bool once = false;  ///< End the subscription as its first event is delivered.
};

/// Keeps a listener subscribed, and unsubscribes it when destroyed or assigned over. Every
/// `subscribe` in the kit returns one. A subscription may outlive the source that it listens to.
/// Use it only on the thread that owns that source.
class [[nodiscard]] Subscription {
public:
    Subscription() noexcept = default;
    Subscription(Subscription&& other) noexcept;
    Subscription& operator=(Subscription&& other) noexcept;
    ~Subscription() { end(); }

    /// The listener is never called again, even by a publish that is under way. Safe inside the
    /// listener itself, and harmless on a subscription that has already ended. O(1).
    void end() noexcept;
    /// False once the subscription has ended, or its source has been destroyed.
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
    /// Adds a subscription, in amortised O(1). Subscriptions that have ended by themselves do not
    /// pile up.
    Subscriptions& operator+=(Subscription subscription);
    /// Ends every subscription, newest first. The set can be filled again, and keeps its capacity.
    void end() noexcept;

private:
    std::vector<Subscription> subscriptions_;
};

}  // namespace uikit
