#pragma once

#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/sim/math/vec2.hpp>
#include <uikit/core/random.hpp>

#include <doctest/doctest.h>

template <>
struct doctest::StringMaker<sim_bridge::Fixed> {
    static String convert(sim_bridge::Fixed value) { return to_string(value).c_str(); }
};
template <>
struct doctest::StringMaker<sim_bridge::Vec2> {
    static String convert(sim_bridge::Vec2 value) { return to_string(value).c_str(); }
};

namespace test {

/// Every order of magnitude, up to `bits` raw bits, is as likely as any other.
inline sim_bridge::Fixed any_fixed(uikit::Random& random, int bits = 63) {
    const std::int64_t most = sim_bridge::Fixed::highest().raw >> random.between(63 - bits, 62);
    return sim_bridge::Fixed::from_raw(random.between(-most, most));
}

}  // namespace test
