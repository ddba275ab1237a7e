#pragma once

#include <sim_bridge/battle/detail/terrain.hpp>
#include <sim_bridge/sim/space/spatial_grid.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace sim_bridge::battle::detail {

/// Answers as `Terrain::sees` does, for many targets of one viewer. It remembers the straight walls
/// that hid the last few, so an army behind a wall costs a few multiplications a unit.
class Viewpoint {
public:
    /// The terrain hides, and targets are within `sight`.
    Viewpoint(const Terrain& terrain, const Circle& sight) noexcept;

    [[nodiscard]] bool sees(Vec2 target) noexcept;

private:
    /// A straight run of blocked tiles in the terrain's image, in raw steps from the eye.
    struct Wall {
        bool upright;        ///< It runs along y.
        std::int64_t depth;  ///< To its middle line, at least half a tile either way.
        std::int64_t first;  ///< Its ends along that line.
        std::int64_t last;

        [[nodiscard]] bool hides(std::int64_t x, std::int64_t y) const noexcept;
    };

    void remember_wall_at(Tile tile) noexcept;

    const Terrain& terrain_;
    Vec2 eye_;
    Vec2 image_eye_;
    std::int32_t reach_;
    std::array<Wall, 3> walls_{};
    std::size_t walls_found_ = 0;
};

}  // namespace sim_bridge::battle::detail
