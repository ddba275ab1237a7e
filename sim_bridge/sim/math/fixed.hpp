#pragma once

#include <sim_bridge/sim/math/detail/wide.hpp>
#include <sim_bridge/state/fields.hpp>

#include <compare>
#include <concepts>
#include <cstdint>
#include <type_traits>

namespace sim_bridge {

/// The sim's number: signed 64 bits, 16 of them fraction. It spans +-1.4e14 in steps of 1/65,536
/// and gives the same bits on every platform.
///
/// A result is the exact one rounded once: to the nearest step, and away from zero on a tie, so a
/// mirrored battle stays mirrored. One that does not fit saturates at `highest()` or `lowest()`. So
/// does x / 0, except that 0 / 0 is 0.
struct Fixed {
    static constexpr int fraction_bits = 16;
    static constexpr std::int64_t scale = std::int64_t{1} << fraction_bits;

    std::int64_t raw = 0;  ///< The value times `scale`.

    constexpr Fixed() noexcept = default;
    /// Integers convert; floats do not. Write 1.5 as `Fixed::ratio(3, 2)`.
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    constexpr Fixed(Integer whole) noexcept {  // NOLINT(google-explicit-constructor)
        if constexpr (sizeof(Integer) <= sizeof(std::int32_t)) {
            raw = std::int64_t{whole} * scale;
        } else if constexpr (std::is_signed_v<Integer>) {
            raw = detail::multiply_divide(whole, scale, 1);
        } else {
            raw = detail::multiply_divide(detail::saturate(whole, false), scale, 1);
        }
    }

    static constexpr Fixed from_raw(std::int64_t steps) noexcept {
        Fixed value;
        value.raw = steps;
        return value;
    }
    static constexpr Fixed ratio(std::int64_t numerator, std::int64_t denominator) noexcept {
        return from_raw(detail::multiply_divide(numerator, scale, denominator));
    }
    static constexpr Fixed highest() noexcept { return from_raw(detail::largest_raw); }
    static constexpr Fixed lowest() noexcept { return from_raw(-detail::largest_raw); }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;

    friend constexpr Fixed operator-(Fixed a) noexcept {
        return from_raw(detail::saturating_negate(a.raw));
    }
    friend constexpr Fixed operator+(Fixed a, Fixed b) noexcept {
        return from_raw(detail::saturating_add(a.raw, b.raw));
    }
    friend constexpr Fixed operator-(Fixed a, Fixed b) noexcept { return a + -b; }
    friend constexpr Fixed operator*(Fixed a, Fixed b) noexcept {
        return from_raw(detail::multiply_divide(a.raw, b.raw, scale));
    }
    friend constexpr Fixed operator/(Fixed a, Fixed b) noexcept {
        return from_raw(detail::multiply_divide(a.raw, scale, b.raw));
    }

    constexpr Fixed& operator+=(Fixed other) noexcept { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) noexcept { return *this = *this - other; }
    constexpr Fixed& operator*=(Fixed other) noexcept { return *this = *this * other; }
    constexpr Fixed& operator/=(Fixed other) noexcept { return *this = *this / other; }
};

constexpr Fixed abs(Fixed value) noexcept {
    return value.raw < 0 ? -value : value;
}

constexpr std::int64_t floor_to_int(Fixed value) noexcept {
    return value.raw >> Fixed::fraction_bits;
}
constexpr std::int64_t ceil_to_int(Fixed value) noexcept {
    return floor_to_int(value) + (value.raw % Fixed::scale != 0 ? 1 : 0);
}
/// The nearest integer. Halves go away from zero.
constexpr std::int64_t round_to_int(Fixed value) noexcept {
    return detail::multiply_divide(value.raw, 1, Fixed::scale);
}

/// a * b / c with one rounding, and no overflow on the way.
constexpr Fixed multiply_divide(Fixed a, Fixed b, Fixed c) noexcept {
    return Fixed::from_raw(detail::multiply_divide(a.raw, b.raw, c.raw));
}

/// The square root, to the nearest step, so it never decreases. 0 for a negative value.
inline Fixed sqrt(Fixed value) noexcept {
    if (value.raw <= 0) return {};
    const detail::Wide scaled = detail::wide_product(detail::magnitude(value.raw), Fixed::scale);
    return Fixed::from_raw(static_cast<std::int64_t>(detail::nearest_root(scaled)));
}

/// Converts for drawing and plots. Nothing converts back, which keeps floats out of the sim.
constexpr double to_double(Fixed value) noexcept {
    return static_cast<double>(value.raw) / static_cast<double>(Fixed::scale);
}

/// An exact proportion. 20% has no exact `Fixed`, but 100 plus `Percent::whole(20)` of it is 120.
/// Sums saturate.
struct Percent {
    static constexpr std::int64_t scale = 10'000;

    std::int64_t ten_thousandths = 0;  ///< 2,000 is 20%.

    static constexpr Percent whole(std::int64_t percent) noexcept {
        return {detail::multiply_divide(percent, scale / 100, 1)};
    }

    friend constexpr auto operator<=>(Percent, Percent) = default;

    friend constexpr Percent operator-(Percent a) noexcept {
        return {detail::saturating_negate(a.ten_thousandths)};
    }
    friend constexpr Percent operator+(Percent a, Percent b) noexcept {
        return {detail::saturating_add(a.ten_thousandths, b.ten_thousandths)};
    }
    friend constexpr Percent operator-(Percent a, Percent b) noexcept { return a + -b; }
    constexpr Percent& operator+=(Percent other) noexcept { return *this = *this + other; }
    constexpr Percent& operator-=(Percent other) noexcept { return *this = *this - other; }

    /// That share of `value`, rounded once.
    friend constexpr Fixed operator*(Fixed value, Percent share) noexcept {
        return Fixed::from_raw(detail::multiply_divide(value.raw, share.ten_thousandths, scale));
    }
};

template <>
struct Stored<Fixed> {
    static constexpr std::int64_t scale = Fixed::scale;
    static std::int64_t get(Fixed value) noexcept { return value.raw; }
    static void set(Fixed& value, std::int64_t raw) noexcept { value.raw = raw; }
};

template <>
struct Stored<Percent> {
    static constexpr std::int64_t scale = Percent::scale;
    static std::int64_t get(Percent value) noexcept { return value.ten_thousandths; }
    static void set(Percent& value, std::int64_t raw) noexcept { value.ten_thousandths = raw; }
};

}  // namespace sim_bridge
