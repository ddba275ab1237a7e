#pragma once

#include <uikit/events/subscription.hpp>
#include <uikit/red_dot/detail/dot_parts.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace uikit::detail {

/// Something to call with a node's value, with its `DotTop`, or with nothing.
template <class F>
concept DotListener = ListenerOf<F, std::int64_t> || ListenerOf<F, DotTop>;

/// The part of a node's state that a listener of type `F` takes.
template <class F>
auto part_heard(const DotState& state) {
    if constexpr (std::is_invocable_v<F&, const std::int64_t&>) {
        return state.value;
    } else if constexpr (std::is_invocable_v<F&, const DotTop&>) {
        return state.top;
    } else {
        return state;
    }
}

template <class F>
void tell_dot_listener(F& listener, const DotState& state) {
    detail::call_listener(listener, part_heard<F>(state));
}

/// Wraps a listener, so that it hears only of what differs from what it last heard.
template <class F>
auto hearing_changes(F listener, const DotState& first) {
    return [listener = std::move(listener),
            last = part_heard<F>(first)](const DotState& state) mutable {
        const auto now = part_heard<F>(state);
        if (std::exchange(last, now) != now) detail::call_listener(listener, now);
    };
}

}  // namespace uikit::detail
