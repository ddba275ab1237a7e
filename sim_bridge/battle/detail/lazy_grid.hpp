#pragma once

#include <sim_bridge/sim/space/spatial_grid.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sim_bridge::battle::detail {

/// A grid that is built when it is first searched, since many ticks have no blast, straight shot or
/// order that needs it. Only the thread that steps the battle may search it.
class LazyGrid {
public:
    explicit LazyGrid(std::uint32_t tie_seed = 0) : grid_({.tie_seed = tie_seed}) {}

    void clear() noexcept {
        points_.clear();
        is_built_ = false;
    }
    void add(Vec2 position, std::uint32_t id, std::uint32_t layers) {
        points_.emplace_back(position, id, layers);
    }
    /// Call it after the last `add`. It builds at once if there are more points than ever before,
    /// so that a later search allocates nothing.
    void finish() {
        if (points_.size() <= most_points_) return;
        most_points_ = points_.size();
        build();
    }

    const SpatialGrid& operator*() const {
        if (!is_built_) build();
        return grid_;
    }
    const SpatialGrid* operator->() const { return &**this; }
    [[nodiscard]] std::uint32_t tie_rank(std::uint32_t id) const { return grid_.tie_rank(id); }

private:
    void build() const {
        for (const GridPoint& point : points_) grid_.add(point);
        grid_.build();
        is_built_ = true;
    }

    std::vector<GridPoint> points_;
    std::size_t most_points_ = 0;
    mutable SpatialGrid grid_;
    mutable bool is_built_ = true;
};

}  // namespace sim_bridge::battle::detail
