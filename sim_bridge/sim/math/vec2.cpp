#include <sim_bridge/sim/math/vec2.hpp>

#include <bit>

namespace sim_bridge {

Vec2 with_length(Vec2 v, Fixed wanted) noexcept {
    const std::uint64_t bits = detail::magnitude(v.x.raw) | detail::magnitude(v.y.raw);
    if (bits == 0) return {};
    // At 30 bits the rounding of the length is negligible, and every product stays narrow.
    const int shift = std::countl_zero(bits) - 34;
    const auto rescaled = [shift](Fixed part) {
        return Fixed::from_raw(shift >= 0 ? part.raw << shift
                                          : part.raw / (std::int64_t{1} << -shift));
    };
    const Vec2 scaled{rescaled(v.x), rescaled(v.y)};
    const Fixed size = length(scaled);
    return {multiply_divide(scaled.x, wanted, size), multiply_divide(scaled.y, wanted, size)};
}

Vec2 move_toward(Vec2 from, Vec2 to, Fixed step) noexcept {
    return within(from, to, step) ? to : from + with_length(to - from, step);
}

}  // namespace sim_bridge
