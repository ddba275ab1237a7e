#pragma once

#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/sim/math/vec2.hpp>

#include <cstdint>

namespace sim_bridge {

/// A direction, measured from +x toward +y. A full turn is 2^32 steps, so angles wrap exactly and
/// right angles have no error.
struct Angle {
    std::uint32_t raw = 0;

    /// Takes any number of degrees, also negative or beyond a turn.
    static constexpr Angle from_degrees(Fixed degrees) noexcept {
        constexpr std::int64_t turn = 360 * Fixed::scale;
        return {static_cast<std::uint32_t>(
            detail::multiply_divide(degrees.raw % turn, Fixed::scale, 360))};
    }

    friend constexpr bool operator==(Angle, Angle) = default;
    friend constexpr Angle operator-(Angle a) noexcept { return {0U - a.raw}; }
    friend constexpr Angle operator+(Angle a, Angle b) noexcept { return {a.raw + b.raw}; }
    friend constexpr Angle operator-(Angle a, Angle b) noexcept { return {a.raw - b.raw}; }
};

/// An angle is stored as its raw steps, and shown in turns.
template <>
struct Stored<Angle> {
    static constexpr std::int64_t scale = std::int64_t{1} << 32U;
    static std::uint32_t get(Angle angle) noexcept { return angle.raw; }
    static void set(Angle& angle, std::uint32_t raw) noexcept { angle.raw = raw; }
};

/// The angle in degrees, in [-180, 180], so `to_degrees(b - a)` is the shorter turn from `a` to
/// `b`.
constexpr Fixed to_degrees(Angle angle) noexcept {
    return Fixed::from_raw(
        detail::multiply_divide(static_cast<std::int32_t>(angle.raw), 360, Fixed::scale));
}

/// Sine and cosine are within 0.501 of a step (7.7e-6) of the true value, and exact at right
/// angles.
Fixed sin(Angle angle) noexcept;
Fixed cos(Angle angle) noexcept;

/// The direction of (x, y), within 1e-6 degrees at any length. Exact along the axes and diagonals,
/// and 0 for (0, 0).
Angle atan2(Fixed y, Fixed x) noexcept;

/// `v` turned by `angle`. `rotated({1, 0}, angle)` is the angle's unit vector.
Vec2 rotated(Vec2 v, Angle angle) noexcept;

}  // namespace sim_bridge
