#include <sim_bridge/sim/math/fixed.hpp>

#include <tests/sim_bridge/sim/math/numbers.hpp>

#include <algorithm>
#include <limits>

using sim_bridge::Fixed;
using sim_bridge::Percent;

static_assert(!std::is_constructible_v<Fixed, double> && !std::is_constructible_v<Fixed, bool>);
static_assert(Fixed::ratio(3, 2) * 4 == 6);

TEST_CASE("squaring 100,000 gives 10,000,000,000") {
    CHECK(Fixed(100'000) * 100'000 == Fixed(10'000'000'000));
    CHECK(Fixed(10'000'000'000) / 100'000 == 100'000);
    CHECK(sqrt(Fixed(10'000'000'000)) == 100'000);
}

TEST_CASE("ties round away from zero, alike on both sides") {
    const Fixed step = Fixed::from_raw(1);
    CHECK(step / 2 == step);
    CHECK(-step / 2 == -step);
    CHECK(step / 3 == 0);
    CHECK(step * Fixed::ratio(-1, 2) == -step);
    CHECK(round_to_int(Fixed::ratio(5, 2)) == 3);
    CHECK(round_to_int(Fixed::ratio(-5, 2)) == -3);
    CHECK(floor_to_int(Fixed::ratio(-5, 2)) == -3);
    CHECK(ceil_to_int(Fixed::ratio(-5, 2)) == -2);
    CHECK(ceil_to_int(Fixed(-2)) == -2);
}

TEST_CASE("what does not fit saturates") {
    CHECK(Fixed::highest() + 1 == Fixed::highest());
    CHECK(Fixed::lowest() - Fixed::from_raw(1) == Fixed::lowest());
    CHECK(Fixed::highest() * -2 == Fixed::lowest());
    CHECK(Fixed(std::numeric_limits<std::uint64_t>::max()) == Fixed::highest());
    CHECK(Fixed(std::numeric_limits<std::int64_t>::min()) == Fixed::lowest());
    CHECK(abs(Fixed::from_raw(std::numeric_limits<std::int64_t>::min())) == Fixed::highest());
    CHECK(Fixed(3) / 0 == Fixed::highest());
    CHECK(Fixed(-3) / 0 == Fixed::lowest());
    CHECK(Fixed(0) / 0 == 0);
    CHECK(multiply_divide(Fixed::highest(), 1000, 1000) == Fixed::highest());
}

TEST_CASE("percentages are exact") {
    CHECK(100 + Fixed(100) * Percent::whole(20) == 120);
    CHECK(Fixed(100) * Percent::whole(120) * Percent::whole(50) == 60);
    CHECK(Fixed(1'000'000) * Percent{1} == 100);
    CHECK(Percent::whole(30) - Percent::whole(45) == Percent{-1500});
}

TEST_CASE("square roots never decrease, up to the largest input") {
    CHECK(sqrt(Fixed(-4)) == 0);
    CHECK(sqrt(Fixed::highest()).raw == 777'472'127'994);
    for (int bits = 1; bits <= 63; ++bits) {
        const std::int64_t edge = Fixed::highest().raw >> (63 - bits);
        for (std::int64_t below = -40; below < 40; ++below) {
            const Fixed value = Fixed::from_raw(edge) - Fixed::from_raw(below);
            REQUIRE(sqrt(value) <= sqrt(value + Fixed::from_raw(1)));
        }
    }
}

#ifdef __SIZEOF_INT128__
namespace {

using Exact = __int128_t;

Fixed rounded_quotient(Exact numerator, Exact denominator) {
    Exact quotient = numerator / denominator;
    quotient += 2 * (numerator % denominator) / denominator;
    const Exact most = Fixed::highest().raw;
    return Fixed::from_raw(static_cast<std::int64_t>(std::clamp(quotient, -most, most)));
}

}  // namespace

TEST_CASE("arithmetic agrees with the compiler's 128-bit integers") {
    uikit::Random random(1);
    for (int i = 0; i < 30'000; ++i) {
        const Fixed a = test::any_fixed(random);
        const Fixed b = test::any_fixed(random);
        const Fixed c = test::any_fixed(random);
        REQUIRE(a + b == rounded_quotient(Exact{a.raw} + b.raw, 1));
        REQUIRE(a - b == rounded_quotient(Exact{a.raw} - b.raw, 1));
        REQUIRE(a * b == rounded_quotient(Exact{a.raw} * b.raw, Fixed::scale));
        if (c == 0) continue;
        REQUIRE(a / c == rounded_quotient(Exact{a.raw} * Fixed::scale, c.raw));
        REQUIRE(multiply_divide(a, b, c) == rounded_quotient(Exact{a.raw} * b.raw, c.raw));
    }
}

TEST_CASE("a square root is within half a step") {
    uikit::Random random(2);
    for (int i = 0; i < 30'000; ++i) {
        const Fixed value = abs(test::any_fixed(random)) + Fixed::from_raw(1);
        const Exact twice = Exact{sqrt(value).raw} * 2;
        const Exact square = Exact{value.raw} * Fixed::scale * 4;
        REQUIRE(((twice - 1) * (twice - 1) < square && square < (twice + 1) * (twice + 1)));
    }
}
#endif
