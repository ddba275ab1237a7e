#pragma once

#include <uikit/core/result.hpp>

#include <optional>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace uikit::detail {

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

/// Finds the failed results in a task's value, also inside what `when_all`, `when_any` and
/// `with_timeout` wrap them in.
template <class T>
void collect_failures([[maybe_unused]] const T& value, std::vector<Problem>& found) {
    [[maybe_unused]] const auto look_in = [&](const auto&... parts) {
        (detail::collect_failures(parts, found), ...);
    };
    if constexpr (is_instance<T, Result>) {
        if (value) return;
        if constexpr (requires { static_cast<const Error*>(&value.error()); }) {
            for (const Problem& problem : value.error().problems()) found.push_back(problem);
        } else {
            found.push_back({.cause = value.error().message(), .code = ErrorCode::other});
        }
    } else if constexpr (is_instance<T, std::optional>) {
        if (value) look_in(*value);
    } else if constexpr (is_instance<T, std::vector>) {
        for (const auto& element : value) look_in(element);
    } else if constexpr (is_instance<T, std::pair> || is_instance<T, std::tuple>) {
        std::apply(look_in, value);
    } else if constexpr (is_instance<T, std::variant>) {
        if (!value.valueless_by_exception()) std::visit(look_in, value);
    }
}

}  // namespace uikit::detail
