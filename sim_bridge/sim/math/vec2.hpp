#pragma once

#include <sim_bridge/sim/math/detail/wide.hpp>
#include <sim_bridge/sim/math/fixed.hpp>

#include <cstdint>

namespace sim_bridge {

/// A point or a displacement on the battlefield.
struct Vec2 {
    Fixed x{};
    Fixed y{};
    SIM_BRIDGE_FIELDS(Vec2, x, y)

    friend constexpr bool operator==(Vec2, Vec2) = default;

    friend constexpr Vec2 operator-(Vec2 v) noexcept { return {-v.x, -v.y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) noexcept { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) noexcept { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, Fixed by) noexcept { return {v.x * by, v.y * by}; }
    friend constexpr Vec2 operator/(Vec2 v, Fixed by) noexcept { return {v.x / by, v.y / by}; }
    constexpr Vec2& operator+=(Vec2 other) noexcept { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) noexcept { return *this = *this - other; }
};

namespace detail {

/// In raw steps squared, with no rounding. A side longer than `Fixed::highest()` counts as 2^63.
constexpr Wide squared_distance(Vec2 a, Vec2 b) noexcept {
    constexpr std::uint64_t longest = std::uint64_t{1} << 63U;
    const auto square = [](std::uint64_t side) {
        return side < longest ? wide_product(side, side) : wide_product(longest, longest);
    };
    const std::uint64_t dx = gap(a.x.raw, b.x.raw);
    const std::uint64_t dy = gap(a.y.raw, b.y.raw);
    if ((dx | dy) >> 31U == 0) [[likely]] {
        return {0, dx * dx + dy * dy};
    }
    return square(dx) + square(dy);
}

}  // namespace detail

/// The dot product. Each of its two products is rounded.
constexpr Fixed dot(Vec2 a, Vec2 b) noexcept {
    return a.x * b.x + a.y * b.y;
}
/// The cross product: positive when `b` lies on the side of `a` that `perpendicular(a)` points to.
constexpr Fixed cross(Vec2 a, Vec2 b) noexcept {
    return a.x * b.y - a.y * b.x;
}
/// A quarter turn, from +x toward +y.
constexpr Vec2 perpendicular(Vec2 v) noexcept {
    return {-v.y, v.x};
}

/// Whether the distance is at most `range`. Exact, and much cheaper than `distance`.
constexpr bool within(Vec2 a, Vec2 b, Fixed range) noexcept {
    const std::uint64_t dx = detail::gap(a.x.raw, b.x.raw);
    const std::uint64_t dy = detail::gap(a.y.raw, b.y.raw);
    const auto most = static_cast<std::uint64_t>(range.raw);
    if ((dx | dy | most) >> 31U == 0) [[likely]] {
        return dx * dx + dy * dy <= most * most;
    }
    return range.raw >= 0 &&
           detail::squared_distance(a, b) <= detail::squared_distance({range, 0}, {});
}

/// The distance, to the nearest step. The squares cannot overflow or underflow.
inline Fixed distance(Vec2 a, Vec2 b) noexcept {
    return Fixed::from_raw(
        detail::saturate(detail::nearest_root(detail::squared_distance(a, b)), false));
}
inline Fixed length(Vec2 v) noexcept {
    return distance(v, {});
}

/// `v` scaled to the length `wanted`. The zero vector stays zero. For lengths up to 1,000, each
/// part is within one step of the true value, however short `v` is.
Vec2 with_length(Vec2 v, Fixed wanted) noexcept;

/// `from` moved toward `to` by `step`, or exactly `to` when that is within reach.
Vec2 move_toward(Vec2 from, Vec2 to, Fixed step) noexcept;

}  // namespace sim_bridge
