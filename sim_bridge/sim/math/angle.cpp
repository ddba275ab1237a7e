#include <sim_bridge/sim/math/angle.hpp>

#include <algorithm>
#include <bit>

namespace sim_bridge {
namespace {

// The series run on 30 fraction bits, where every product fits in 64 bits.
constexpr std::int64_t series_one = std::int64_t{1} << 30U;
constexpr std::int64_t half_pi = 1'686'629'713;
constexpr std::uint32_t quarter_turn = 1U << 30U;

constexpr std::int64_t series_product(std::int64_t a, std::int64_t b) {
    return detail::multiply_divide(a, b, series_one);
}

/// The Taylor series up to x^15, whose next term is below 1e-11.
std::int64_t series_sin(Angle angle) {
    const std::uint32_t in_half = angle.raw % (2 * quarter_turn);
    const std::int64_t x = series_product(std::min(in_half, 2 * quarter_turn - in_half), half_pi);
    const std::int64_t square = series_product(x, x);
    std::int64_t sum = series_one;
    for (std::int64_t n = 14; n > 0; n -= 2) {
        sum = series_one - (square * sum >> 30U) / (n * (n + 1));
    }
    const std::int64_t sine = std::min(series_product(x, sum), series_one);
    return angle.raw == in_half ? sine : -sine;
}

std::int64_t series_cos(Angle angle) {
    return series_sin(angle + Angle{quarter_turn});
}

/// The angle whose tangent is rise / run, for a tangent of at most 1/2.
std::uint32_t series_atan(std::int64_t rise, std::int64_t run) {
    const std::int64_t tangent = detail::multiply_divide(rise, series_one, run);
    const std::int64_t square = series_product(tangent, tangent);
    std::int64_t sum = 0;
    for (std::int64_t n = 27; n > 0; n -= 2) sum = series_one / n - series_product(square, sum);
    return static_cast<std::uint32_t>(detail::multiply_divide(tangent, sum, half_pi));
}

/// For 0 <= rise <= run, with run above 0.
std::uint32_t octant_atan(std::uint64_t rise, std::uint64_t run) {
    const int excess = std::max(0, 32 - std::countl_zero(run));
    const auto y = static_cast<std::int64_t>(rise >> excess);
    const auto x = static_cast<std::int64_t>(run >> excess);
    return 2 * y <= x ? series_atan(y, x) : quarter_turn / 2 - series_atan(x - y, x + y);
}

Fixed scaled_by_series(Fixed value, std::int64_t factor) {
    return Fixed::from_raw(series_product(value.raw, factor));
}

}  // namespace

Fixed sin(Angle angle) noexcept {
    return scaled_by_series(1, series_sin(angle));
}

Fixed cos(Angle angle) noexcept {
    return scaled_by_series(1, series_cos(angle));
}

Angle atan2(Fixed y, Fixed x) noexcept {
    const std::uint64_t rise = detail::magnitude(y.raw);
    const std::uint64_t run = detail::magnitude(x.raw);
    if (rise == 0 && run == 0) return {};
    Angle angle{rise <= run ? octant_atan(rise, run) : quarter_turn - octant_atan(run, rise)};
    if (x < 0) angle = Angle{2 * quarter_turn} - angle;
    return y < 0 ? -angle : angle;
}

Vec2 rotated(Vec2 v, Angle angle) noexcept {
    const std::int64_t sine = series_sin(angle);
    const std::int64_t cosine = series_cos(angle);
    return {scaled_by_series(v.x, cosine) - scaled_by_series(v.y, sine),
            scaled_by_series(v.x, sine) + scaled_by_series(v.y, cosine)};
}

}  // namespace sim_bridge
