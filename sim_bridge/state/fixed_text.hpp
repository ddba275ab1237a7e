#pragma once

#include <uikit/text/decimal.hpp>

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>

// Internal: the text of integers and of fixed-point numbers, which are counts of steps of
// 1 / `scale`. A scale is from 1 to 2^32.
namespace sim_bridge::detail {

/// All of `text` as an integer of that type, if it is one.
template <class Integer>
std::optional<Integer> parse_digits(std::string_view text, int base = 10) {
    Integer number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// Appends the shortest decimal that reads back as the same steps.
void append_fixed(std::string& out, bool negative, std::uint64_t steps, std::uint64_t scale);

/// The steps nearest to the magnitude of `number`, with ties rounded up. Empty above `max_steps`.
std::optional<std::uint64_t> to_steps(const uikit::detail::Decimal& number, std::uint64_t scale,
                                      std::uint64_t max_steps);

}  // namespace sim_bridge::detail
