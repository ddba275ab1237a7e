#include <sim_bridge/battle/detail/viewpoint.hpp>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

namespace sim_bridge::battle::detail {

Viewpoint::Viewpoint(const Terrain& terrain, const Circle& sight) noexcept
    : terrain_(terrain),
      eye_(sight.center),
      image_eye_(terrain.into_image(sight.center)),
      reach_(static_cast<std::int32_t>(
          std::clamp<std::int64_t>(2 * ceil_to_int(sight.radius), 0, TileMap::max_side))) {}

bool Viewpoint::Wall::hides(std::int64_t x, std::int64_t y) const noexcept {
    const std::int64_t across = upright ? x : y;
    const std::int64_t along = upright ? y : x;
    const std::int64_t beyond = depth < 0 ? -across : across;
    const std::int64_t crossing = along * std::abs(depth);
    return beyond > std::abs(depth) && crossing >= first * beyond && crossing <= last * beyond;
}

bool Viewpoint::sees(Vec2 target) noexcept {
    const Vec2 there = terrain_.into_image(target);
    // One who is in a wall is seen from that wall's near side, so another line decides.
    if (terrain_.image().blocked(tile_at(there))) return terrain_.sees(eye_, target);
    for (std::size_t i = 0; i < std::min(walls_found_, walls_.size()); ++i) {
        if (walls_[i].hides(there.x.raw - image_eye_.x.raw, there.y.raw - image_eye_.y.raw))
            return false;
    }
    const std::optional<Tile> wall = plain_obstacle(terrain_.image(), image_eye_, there);
    if (!wall) return terrain_.sees(eye_, target);
    remember_wall_at(*wall);
    return false;
}

void Viewpoint::remember_wall_at(Tile tile) noexcept {
    const TileMap& map = terrain_.image();
    const auto is_wall = [&](bool upright, std::int32_t offset) {
        return map.blocked(upright ? Tile{tile.x, tile.y + offset} : Tile{tile.x + offset, tile.y});
    };
    const auto run = [&](bool upright) {
        std::pair<std::int32_t, std::int32_t> ends{0, 0};
        while (ends.first > -reach_ && is_wall(upright, ends.first - 1)) --ends.first;
        while (ends.second < reach_ && is_wall(upright, ends.second + 1)) ++ends.second;
        return ends;
    };
    const auto down = run(true);
    const auto sideways = run(false);
    const bool upright = down.second - down.first >= sideways.second - sideways.first;
    const auto [first, last] = upright ? down : sideways;
    const Vec2 middle = center_of(tile) - image_eye_;
    const std::int64_t depth = (upright ? middle.x : middle.y).raw;
    const std::int64_t along = (upright ? middle.y : middle.x).raw;
    if (first == last || std::abs(depth) < Fixed::scale / 2) return;
    // The exact test may move a line's ends by 1/64 of a tile, so the wall's very ends are left
    // out.
    constexpr std::int64_t half = Fixed::scale / 2 - Fixed::scale / 32;
    walls_[walls_found_++ % walls_.size()] = {upright, depth, along + first * Fixed::scale - half,
                                              along + last * Fixed::scale + half};
}

}  // namespace sim_bridge::battle::detail
