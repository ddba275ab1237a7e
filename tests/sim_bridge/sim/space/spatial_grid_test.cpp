#include <sim_bridge/sim/space/spatial_grid.hpp>

#include <tests/sim_bridge/sim/math/numbers.hpp>
#include <tests/support/allocations.hpp>

#include <algorithm>
#include <vector>

using namespace sim_bridge;

namespace {

using Ids = std::vector<std::uint32_t>;

template <class Shape>
Ids found_in(const SpatialGrid& grid, const Shape& shape, std::uint32_t layers = all_layers) {
    Ids ids;
    grid.each_in(shape, layers, [&](const GridPoint& point) { ids.push_back(point.id); });
    std::sort(ids.begin(), ids.end());
    return ids;
}

template <class Test>
Ids ids_where(std::span<const GridPoint> points, Test wanted) {
    Ids ids;
    for (const GridPoint& point : points) {
        if (wanted(point)) ids.push_back(point.id);
    }
    return ids;
}

}  // namespace

TEST_CASE("queries agree with checking every point, at every scale and cell size") {
    uikit::Random random(21);
    for (int round = 0; round < 120; ++round) {
        const int bits = std::array{4, 20, 24, 32, 45, 63}[random.next() % 6];
        const auto anywhere = [&] {
            return Vec2{test::any_fixed(random, bits), test::any_fixed(random, bits)};
        };
        SpatialGrid grid({.cell_size = abs(test::any_fixed(random, bits)) + Fixed::from_raw(1)});
        std::vector<GridPoint> points;
        for (std::uint32_t id = 0, count = random.next() % 250; id < count; ++id) {
            grid.add(points.emplace_back(GridPoint{anywhere(), id, 1U << random.next() % 3}));
        }
        grid.build();
        for (int query = 0; query < 10; ++query) {
            const Circle circle{anywhere(), test::any_fixed(random, bits)};
            const Box box{anywhere(), anywhere()};
            const std::uint32_t layers = random.next() % 8;
            const auto in_circle = [&](const GridPoint& p) {
                return (p.layers & layers) != 0 && within(p.position, circle.center, circle.radius);
            };
            REQUIRE(found_in(grid, circle, layers) == ids_where(points, in_circle));
            REQUIRE(found_in(grid, box) == ids_where(points, [&](const GridPoint& p) {
                        return box.min.x <= p.position.x && p.position.x <= box.max.x &&
                               box.min.y <= p.position.y && p.position.y <= box.max.y;
                    }));

            const auto odd = [](const GridPoint& p) { return p.id % 2 == 1; };
            Ids expected =
                ids_where(points, [&](const GridPoint& p) { return in_circle(p) && odd(p); });
            std::sort(expected.begin(), expected.end(), [&](auto a, auto b) {
                return std::pair(detail::squared_distance(points[a].position, circle.center), a) <
                       std::pair(detail::squared_distance(points[b].position, circle.center), b);
            });
            std::array<GridPoint, 5> out;
            expected.resize(std::min(expected.size(), out.size()));
            REQUIRE(ids_where(grid.nearest(circle, out, layers, odd), odd) == expected);
        }
    }
}

TEST_CASE("of 40 equally distant targets the lowest id wins") {
    std::vector<Vec2> ring;
    for (int x = -325; x <= 325 && ring.size() < 40; ++x) {
        const Fixed y = sqrt(Fixed(325 * 325 - x * x));
        if (y != 0 && y == floor_to_int(y)) ring.insert(ring.end(), {{x, y}, {x, -y}});
    }
    REQUIRE(ring.size() == 40);
    SpatialGrid grid;
    for (std::uint32_t first = 0; first < 40; ++first) {
        for (std::uint32_t i = 0; i < 40; ++i) grid.add({ring[i], 100 + (i + first) % 40});
        grid.build();
        CHECK(grid.nearest({{}, 325}).value().id == 100);
        CHECK_FALSE(grid.nearest({{}, 325 - Fixed::from_raw(1)}));
    }
}

TEST_CASE("an empty grid finds nothing, also after it held points") {
    SpatialGrid grid;
    CHECK_FALSE(grid.nearest({{}, Fixed::highest()}));
    grid.add({{1, 1}, 5});
    grid.build();
    CHECK(found_in(grid, Box{{1, 1}, {1, 1}}) == Ids{5});
    grid.build();
    CHECK(found_in(grid, Circle{{1, 1}, 9}).empty());
}

TEST_CASE("a warm grid is rebuilt and searched without allocating, however its points spread") {
    SpatialGrid grid;
    std::size_t found = 0;
    const auto tick = [&](int spacing) {
        for (std::uint32_t i = 0; i < 400; ++i) grid.add({Vec2{i % 20, i / 20} * spacing, i});
        grid.build();
        grid.each_in(Circle{{}, spacing}, all_layers, [&](const GridPoint&) { ++found; });
        found += grid.nearest({{}, 50}).has_value() ? 1U : 0U;
    };
    tick(1);
    const test::Allocations allocations;
    for (const int spacing : {3, 16, 100'000}) tick(spacing);
    CHECK(allocations.count() == 0);
    CHECK(found == 16);
}
