#include <sim_bridge/sim/space/spatial_grid.hpp>
#include <tests/bench/bench.hpp>
#include <tests/bench/kd_search.hpp>
#include <uikit/core/random.hpp>

#include <vector>

namespace {

/// A batch builds the index, and has each unit find all that are within 10.
class Neighbours : public bench::Contest {
public:
    Neighbours(int count, int side) : units_(scattered(count, side)), kd_tree_(units_) {}

    std::uint64_t ours() override {
        for (std::uint32_t id = 0; id < units_.size(); ++id) grid_.add({units_[id], id});
        grid_.build();
        std::uint64_t digest = 0;
        for (const sim_bridge::Vec2 unit : units_) {
            grid_.each_in(sim_bridge::Circle{unit, 10}, sim_bridge::all_layers,
                          [&](const sim_bridge::GridPoint& found) { digest += found.id + 1; });
        }
        return digest;
    }
    std::uint64_t baseline() override { return kd_tree_.all_within(10); }

private:
    static std::vector<sim_bridge::Vec2> scattered(int count, int side) {
        using sim_bridge::Fixed;
        uikit::Random random(1);
        const auto anywhere = [&] { return Fixed::from_raw(random.between(0, Fixed(side).raw)); };
        std::vector<sim_bridge::Vec2> units(static_cast<std::size_t>(count));
        for (sim_bridge::Vec2& unit : units) unit = {anywhere(), anywhere()};
        return units;
    }

    std::vector<sim_bridge::Vec2> units_;
    sim_bridge::SpatialGrid grid_;
    bench::KdSearch kd_tree_;
};

const bench::Enter grid_row({.name = "grid", .baseline = "nanoflann", .target = 4, .set_up = [] {
                                 return std::make_unique<Neighbours>(1000, 200);
                             }});

// On 140 by 140, each unit finds about 150.
const bench::Enter grid_clustered_row(
    {.name = "grid_clustered", .baseline = "nanoflann", .target = 2, .set_up = [] {
         return std::make_unique<Neighbours>(10'000, 140);
     }});

}  // namespace
