#pragma once

#include <uikit/core/result.hpp>

#include <doctest/doctest.h>

#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace test {

/// The value of a result that must have succeeded. Otherwise the test stops with its message.
template <class T, class E>
T ok(uikit::Result<T, E> result) {  // NOLINT(performance-unnecessary-value-param): it is moved
    if (!result) FAIL(result.error().message());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// The same for a result that carries more than success, such as a `TradeResult`.
template <class Outcome, class E = std::remove_cvref_t<decltype(std::declval<Outcome>().error())>>
    requires(std::derived_from<Outcome, uikit::Result<void, E>> &&
             !std::same_as<Outcome, uikit::Result<void, E>>)
void ok(const Outcome& result) {
    if (!result) FAIL(result.error().message());
}

/// The message of a result that must have failed.
template <class T, class E>
std::string refusal(const uikit::Result<T, E>& result) {
    REQUIRE_MESSAGE(!result, "the call was expected to fail");
    return result.error().message();
}

/// `CHECK(message == test::Containing{"line 3"})` shows both texts when it fails.
struct Containing {
    std::string part;

    friend bool operator==(std::string_view text, const Containing& wanted) {
        return text.find(wanted.part) != std::string_view::npos;
    }
    friend std::ostream& operator<<(std::ostream& out, const Containing& wanted) {
        return out << "text containing \"" << wanted.part << '"';
    }
};

}  // namespace test
