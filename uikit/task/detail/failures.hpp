#pragma once

#include <uikit/core/result.hpp>

#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace uikit::detail {

/// Finds the failed results in a task's value, also inside what `when_all`, `when_any` and
/// `with_timeout` wrap them in.
template <class T>
struct Failures {
    static constexpr bool possible = false;
};

template <class T>
void collect_failures([[maybe_unused]] const T& value,
                      [[maybe_unused]] std::vector<Problem>& found) {
    if constexpr (Failures<T>::possible) Failures<T>::collect(value, found);
}

template <class T, class E>
struct Failures<Result<T, E>> {
    static constexpr bool possible = true;
    static void collect(const Result<T, E>& result, std::vector<Problem>& found) {
        if (result) return;
        if constexpr (std::is_base_of_v<Error, E>) {
            for (const Problem& problem : result.error().problems()) found.push_back(problem);
        } else {
            found.push_back({.cause = result.error().message(), .code = ErrorCode::other});
        }
    }
};

template <class T>
struct Failures<std::optional<T>> : Failures<T> {
    static void collect(const std::optional<T>& value, std::vector<Problem>& found) {
        if (value) collect_failures(*value, found);
    }
};

template <class T>
struct Failures<std::vector<T>> : Failures<T> {
    static void collect(const std::vector<T>& values, std::vector<Problem>& found) {
        for (const T& value : values) collect_failures(value, found);
    }
};

template <class Index, class T>
struct Failures<std::pair<Index, T>> : Failures<T> {
    static void collect(const std::pair<Index, T>& value, std::vector<Problem>& found) {
        collect_failures(value.second, found);
    }
};

template <class... T>
struct Failures<std::tuple<T...>> {
    static constexpr bool possible = (Failures<T>::possible || ...);
    static void collect(const std::tuple<T...>& values, std::vector<Problem>& found) {
        std::apply([&](const T&... value) { (collect_failures(value, found), ...); }, values);
    }
};

template <class... T>
struct Failures<std::variant<T...>> {
    static constexpr bool possible = (Failures<T>::possible || ...);
    static void collect(const std::variant<T...>& value, std::vector<Problem>& found) {
        std::visit([&](const auto& held) { collect_failures(held, found); }, value);
    }
};

}  // namespace uikit::detail
