#pragma once

#include <uikit/core/compiler_hints.hpp>

#include <compare>
#include <cstdint>

// 128-bit intermediates from 64-bit halves, because 32-bit targets and MSVC have no `__int128`.
namespace sim_bridge::detail {

inline constexpr std::int64_t largest_raw = INT64_MAX;

struct Wide {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend constexpr auto operator<=>(Wide, Wide) = default;
    friend constexpr Wide operator+(Wide a, Wide b) noexcept {
        const std::uint64_t sum = a.low + b.low;
        return {a.high + b.high + (sum < a.low ? 1U : 0U), sum};
    }
};

constexpr std::uint64_t magnitude(std::int64_t value) noexcept {
    const auto bits = static_cast<std::uint64_t>(value);
    return value < 0 ? 0 - bits : bits;
}

/// |a - b|, which always fits.
constexpr std::uint64_t gap(std::int64_t a, std::int64_t b) noexcept {
    const std::uint64_t bits = static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b);
    return a < b ? 0 - bits : bits;
}

constexpr std::int64_t saturate(std::uint64_t size, bool negative) noexcept {
    const std::int64_t value = size >> 63U != 0 ? largest_raw : static_cast<std::int64_t>(size);
    return negative ? -value : value;
}

constexpr std::int64_t saturating_add(std::int64_t a, std::int64_t b) noexcept {
    const auto sum =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
    if (((a ^ sum) & (b ^ sum)) < 0) [[unlikely]] {
        return a < 0 ? -largest_raw : largest_raw;
    }
    return sum < -largest_raw ? -largest_raw : sum;
}

constexpr std::int64_t saturating_negate(std::int64_t value) noexcept {
    return value < -largest_raw ? largest_raw : -value;
}

constexpr Wide wide_product(std::uint64_t a, std::uint64_t b) noexcept {
    constexpr std::uint64_t half = 0xFFFF'FFFF;
    const std::uint64_t low = (a & half) * (b & half);
    const std::uint64_t middle = (a >> 32U) * (b & half) + (low >> 32U);
    const std::uint64_t crossed = (a & half) * (b >> 32U) + (middle & half);
    return {(a >> 32U) * (b >> 32U) + (middle >> 32U) + (crossed >> 32U), a * b};
}

/// Rounded down, and all ones when it does not fit. `divisor` is in [1, 2^63].
constexpr std::uint64_t wide_quotient(Wide value, std::uint64_t divisor) noexcept {
    if (value.high == 0) return value.low / divisor;
    if (value.high >= divisor) return UINT64_MAX;
    for (int bit = 0; bit < 64; ++bit) {
        value = value + value;
        if (value.high >= divisor) {
            value.high -= divisor;
            value.low |= 1U;
        }
    }
    return value.low;
}

/// x * y / divisor to the nearest, and all ones when that does not fit. 0 / 0 is 0.
UIKIT_NOINLINE constexpr std::uint64_t wide_ratio(std::uint64_t x, std::uint64_t y,
                                                  std::uint64_t divisor) noexcept {
    if (divisor == 0) return x == 0 || y == 0 ? 0 : UINT64_MAX;
    return wide_quotient(wide_product(x, y) + Wide{0, divisor / 2}, divisor);
}

/// a * b / c, rounded once as `Fixed` describes. Inlined, a constant `c` needs no division.
UIKIT_ALWAYS_INLINE constexpr std::int64_t multiply_divide(std::int64_t a, std::int64_t b,
                                                           std::int64_t c) noexcept {
    const bool negative = (a ^ b ^ c) < 0;
    const std::uint64_t x = magnitude(a);
    const std::uint64_t y = magnitude(b);
    const std::uint64_t divisor = magnitude(c);
    if ((x | y) >> 31U == 0 && divisor != 0) [[likely]] {
        const auto size = static_cast<std::int64_t>((x * y + divisor / 2) / divisor);
        return negative ? -size : size;
    }
    return saturate(wide_ratio(x, y, divisor), negative);
}

/// The integer nearest to the square root. `value` is at most 2^127.
std::uint64_t nearest_root(Wide value) noexcept;

}  // namespace sim_bridge::detail
