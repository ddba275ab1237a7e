#pragma once

#include <sim_bridge/sim/space/spatial_grid.hpp>
#include <sim_bridge/sim/space/tile_map.hpp>

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace sim_bridge {

struct Walker {
    Vec2 position{};
    Vec2 step{};  ///< The move that the walker wants to make this tick.
    Fixed radius = Fixed::ratio(1, 2);
    bool pinned = false;  ///< Others neither push nor deflect it: a rooted unit, a tower, a charge.
};

/// Keeps walkers out of one another and out of walls. It holds no state from tick to tick: add the
/// walkers, build, and ask where each ends up.
///
/// Walkers step around each other and nudge idle ones aside. Bodies give a little under pressure.
/// Beside a wall, where there may be no room to step aside, a walker always keeps part of its
/// step and squeezes past, so a gap never jams for good.
class Crowd {
public:
    explicit Crowd(std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Removes the walkers. It keeps the capacity, so a warm tick allocates nothing.
    void clear() noexcept { walkers_.clear(); }
    /// Walkers are numbered from 0 as they are added.
    void add(const Walker& walker) {
        built_ = false;
        walkers_.emplace_back(walker.position, walker.step, walker.radius, walker.pinned);
    }
    /// Prepares `next_position`. Call it after the last `add`. O(walkers).
    void build();

    /// Where a walker is after this tick. It reads only what was added, so walkers can be asked for
    /// in any order and on any threads. It moves at most its step's length or a quarter of its
    /// radius, whichever is more, unless a new wall has to put it out.
    [[nodiscard]] Vec2 next_position(std::size_t index, const TileMap& map) const;

private:
    std::pmr::vector<Walker> walkers_;
    std::pmr::vector<Fixed> reaches_;  // how far from its position each may touch another
    SpatialGrid grid_;
    Fixed longest_reach_{};
    bool built_ = false;
};

}  // namespace sim_bridge
