#include <sim_bridge/sim/math/angle.hpp>
#include <sim_bridge/sim/math/vec2.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/sim_bridge/sim/math/numbers.hpp>
#include <tests/support/checks.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

using sim_bridge::Angle;
using sim_bridge::Fixed;
using sim_bridge::Vec2;

namespace {

double radians_of(Angle angle) {
    return angle.raw * std::numbers::pi / 2147483648.0;
}

double steps_off(Fixed value, double truth) {
    return std::abs(to_double(value) - truth) * Fixed::scale;
}

}  // namespace

TEST_CASE("distances are exact at the smallest and the largest scale") {
    for (const Fixed unit : {Fixed::from_raw(1), Fixed(1), Fixed(20'000'000'000'000)}) {
        const Vec2 corner{unit * 3, unit * -4};
        CHECK(length(corner) == unit * 5);
        CHECK(within(corner, {}, unit * 5));
        CHECK_FALSE(within(corner, {}, unit * 5 - Fixed::from_raw(1)));
    }
    const Vec2 far{Fixed::highest(), Fixed::highest()};
    CHECK(distance(far, -far) == Fixed::highest());
    CHECK_FALSE(within(far, {Fixed::lowest(), far.y}, Fixed::highest()));
    CHECK_FALSE(within(far, far, -1));
}

TEST_CASE("dot, cross and perpendicular agree on which way is which") {
    const Vec2 v{2, 1};
    CHECK(dot(v, {3, -4}) == 2);
    CHECK(dot(v, perpendicular(v)) == 0);
    CHECK(cross(v, perpendicular(v)) == 5);
    CHECK(rotated(v, Angle::from_degrees(90)) == perpendicular(v));
}

TEST_CASE("a vector of any size is scaled to within a step") {
    uikit::Random random(3);
    double worst = 0;
    for (int i = 0; i < 20'000; ++i) {
        const Vec2 v{test::any_fixed(random), test::any_fixed(random)};
        if (v == Vec2{}) continue;
        const Fixed wanted = Fixed::from_raw(random.between(0, 1000 * Fixed::scale));
        const Vec2 scaled = with_length(v, wanted);
        const double factor = to_double(wanted) / std::hypot(to_double(v.x), to_double(v.y));
        worst = std::max({worst, steps_off(scaled.x, to_double(v.x) * factor),
                          steps_off(scaled.y, to_double(v.y) * factor)});
        REQUIRE(with_length(-v, wanted) == -scaled);
    }
    CHECK(worst < 1);
    CHECK(with_length(Vec2{}, 5) == Vec2{});
}

TEST_CASE("moving toward a point ends exactly on it") {
    Vec2 at{1, 1};
    const Vec2 goal{4, 5};
    for (int step = 0; step < 16; ++step) at = move_toward(at, goal, Fixed::ratio(3, 10));
    CHECK(at != goal);
    CHECK(move_toward(at, goal, Fixed::ratio(3, 10)) == goal);
}

TEST_CASE("sine and cosine are within 0.501 of a step") {
    double worst = 0;
    for (std::uint32_t i = 0; i < 50'000; ++i) {
        const Angle angle{i * 85'903U};
        worst = std::max({worst, steps_off(sin(angle), std::sin(radians_of(angle))),
                          steps_off(cos(angle), std::cos(radians_of(angle)))});
        REQUIRE(sin(-angle) == -sin(angle));
    }
    CHECK(worst < 0.501);
}

TEST_CASE("atan2 is within a millionth of a degree at any length") {
    uikit::Random random(4);
    double worst = 0;
    for (int i = 0; i < 40'000; ++i) {
        const Fixed x = test::any_fixed(random);
        const Fixed y = i % 2 == 0 ? test::any_fixed(random) : x * test::any_fixed(random, 18);
        const double off = radians_of(atan2(y, x)) - std::atan2(to_double(y), to_double(x));
        worst = std::max(worst, std::abs(std::remainder(off, 2 * std::numbers::pi)));
    }
    CHECK(worst * 180 / std::numbers::pi < 1e-6);
}

TEST_CASE("right angles and diagonals are exact, and angles wrap") {
    CHECK(sin(Angle::from_degrees(90)) == 1);
    CHECK(cos(Angle::from_degrees(-540)) == -1);
    CHECK(cos(Angle::from_degrees(270)) == 0);
    CHECK(rotated(Vec2{1'000'000, 0}, Angle::from_degrees(180)) == Vec2{-1'000'000, 0});
    CHECK(to_degrees(atan2(Fixed(7), Fixed(-7))) == 135);
    CHECK(to_degrees(atan2(Fixed(-7), Fixed(0))) == -90);
    CHECK(atan2(Fixed(0), Fixed(0)) == Angle{});
    CHECK(to_degrees(Angle::from_degrees(10) - Angle::from_degrees(350)) == 20);
}

TEST_CASE("numbers, vectors and angles are state, shown in their own units") {
    using Pose = std::pair<Vec2, std::pair<Angle, sim_bridge::Percent>>;
    const Pose pose{{Fixed::ratio(3, 2), -2}, {Angle::from_degrees(90), {1250}}};
    const auto snapshot = sim_bridge::Snapshot::of(pose);
    CHECK(snapshot.find("first.x").to_string() == "1.5");
    CHECK(snapshot.find("second.first").to_string() == "0.25");
    CHECK(snapshot.find("second.second").to_string() == "0.125");
    Pose restored;
    test::ok(snapshot.restore(restored));
    CHECK(restored == pose);
}
