#include <sim_bridge/sim/math/angle.hpp>
#include <sim_bridge/sim/math/decimal.hpp>

#include <cstdio>

using namespace sim_bridge;

int main() {
    const Fixed speed = 100;
    std::puts(to_string(speed + speed * Percent::whole(20)).c_str());  // 120

    const Vec2 archer{1, 1};
    const Vec2 wolf{4, 5};
    std::puts(to_string(distance(archer, wolf)).c_str());                         // 5
    std::puts(to_string(move_toward(archer, wolf, Fixed::ratio(5, 2))).c_str());  // (2.5, 3)
    std::puts(to_string(sin(Angle::from_degrees(30))).c_str());                   // 0.5

    const uikit::Result<Fixed> range = parse_fixed("7,5");
    if (!range) std::puts(range.error().message().c_str());
}
