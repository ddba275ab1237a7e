#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/events/detail/listener_list.hpp>
#include <uikit/events/subscription.hpp>

#include <cstddef>
#include <memory_resource>
#include <utility>

namespace uikit {

/// Delivers one kind of event from one sender. A model keeps a signal as a member when a bus is
/// more than it needs. The delivery rules are those of `EventBus`. Use a signal on one thread only.
///
/// A listener may subscribe, unsubscribe, publish, and even move or destroy the signal. Moving a
/// signal takes its listeners along.
template <class Event>
class Signal {
public:
    Signal() noexcept : Signal(std::pmr::get_default_resource()) {}
    /// `memory` must outlive the signal. Nothing is allocated before the first subscription.
    explicit Signal(std::pmr::memory_resource* memory) noexcept : listeners_(memory) {}

    /// Adds `listener`, which takes a `const Event&` or nothing. A listener that is added during a
    /// publish first hears the next one.
    template <detail::ListenerOf<Event> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) {
        return listeners_.add(detail::erase_listener<Event>(std::move(listener)), options);
    }

    /// Calls every listener with `event` before returning. Allocates nothing.
    void publish(const Event& event) {
        if (!listeners_.too_deep()) [[likely]] {
            listeners_.publish(&event);
        } else if (listeners_.stop_recursion()) {
            UIKIT_MISTAKE(
                "Signal::publish: runaway recursion: a listener keeps publishing the signal that "
                "calls it. Publish only when something has changed");
        }
    }

    [[nodiscard]] std::size_t listener_count() const noexcept { return listeners_.size(); }

private:
    detail::ListenerList listeners_;
};

}  // namespace uikit
