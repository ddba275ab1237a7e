#include <sim_bridge/battle/detail/perception.hpp>

#include <sim_bridge/battle/detail/viewpoint.hpp>
#include <sim_bridge/sim/prefetch.hpp>

#include <algorithm>
#include <optional>

namespace sim_bridge::battle::detail {
namespace {

using sim_bridge::detail::GridPrefetch;

/// A little over the distance, with no root taken, and room for both to take a step.
std::uint32_t guess_from(Vec2 a, Vec2 b) {
    const std::uint64_t dx = sim_bridge::detail::gap(a.x.raw, b.x.raw);
    const std::uint64_t dy = sim_bridge::detail::gap(a.y.raw, b.y.raw);
    return static_cast<std::uint32_t>((dx + dy + std::max(dx, dy)) / 2 + Fixed::scale / 4);
}

/// The nearest enemy is seldom much further off than a tick ago, so a small circle comes first.
Circle first_circle(const EnemySearch& search) {
    return {search.sight.center,
            Fixed::from_raw(std::min<std::int64_t>(search.guess, search.sight.radius.raw))};
}

/// The tiles from `own` to the first wall in the direction `way`, if that wall is too long to see
/// around within `reach` tiles. Otherwise `reach`.
std::int32_t depth_of_view(const TileMap& map, Tile own, Tile way, std::int32_t reach) {
    for (std::int32_t depth = 1; depth < reach; ++depth) {
        const Tile wall{own.x + way.x * depth, own.y + way.y * depth};
        if (!map.contains(wall)) break;
        if (!map.blocked(wall)) continue;
        for (std::int32_t aside = -reach; aside <= reach; ++aside) {
            if (!map.blocked({wall.x + way.y * aside, wall.y + way.x * aside})) return reach;
        }
        return depth;
    }
    return reach;
}

/// Whether any enemy is on this side of the long, straight walls around a unit. One test of that
/// spares an army at a wall from looking at each unit of the army behind it.
bool may_see_enemy(const SpatialGrid& grid, const Terrain& terrain, const EnemySearch& search) {
    const TileMap& map = terrain.image();
    const Tile own = tile_at(terrain.into_image(search.sight.center));
    // Sight's own part of a tile, and the tile beside a wall that one in the wall is seen in.
    constexpr std::int32_t spare = 2;
    const std::int32_t reach =
        spare + static_cast<std::int32_t>(std::min<std::int64_t>(
                    floor_to_int(search.sight.radius), std::max(map.width(), map.height())));
    const auto depth = [&](Tile way) { return depth_of_view(map, own, way, reach); };
    const Vec2 a = terrain.out_of_image({own.x - depth({-1, 0}), own.y - depth({0, -1})});
    const Vec2 b = terrain.out_of_image({own.x + 1 + depth({1, 0}), own.y + 1 + depth({0, 1})});
    const Box view{{std::min(a.x, b.x), std::min(a.y, b.y)},
                   {std::max(a.x, b.x), std::max(a.y, b.y)}};
    bool found = false;
    grid.each_in(view, all_layers, [&](const GridPoint& /*enemy*/) { found = true; });
    return found;
}

NearestEnemy find_enemy(const SpatialGrid& grid, const Terrain& terrain,
                        const EnemySearch& search) {
    if (!search.looks) return {};
    const bool sees_all = search.over_walls || !terrain.hides();
    const bool saw_nobody = search.guess == NearestEnemy{}.guess;
    if (!sees_all && saw_nobody && !may_see_enemy(grid, terrain, search)) return {};
    const auto nearest = [&](auto... filter) -> NearestEnemy {
        const Circle first = first_circle(search);
        std::optional<GridPoint> enemy = grid.nearest(first, all_layers, filter...);
        if (!enemy && first.radius < search.sight.radius)
            enemy = grid.nearest(search.sight, all_layers, filter...);
        if (!enemy) return {};
        return {enemy->id, guess_from(first.center, enemy->position)};
    };
    if (sees_all) return nearest();
    Viewpoint eye(terrain, search.sight);
    return nearest([&](const GridPoint& point) { return eye.sees(point.position); });
}

}  // namespace

void Perception::set_teams(std::size_t count, std::uint32_t tie_seed) {
    targets_.assign(count, SpatialGrid({.cell_size = 2, .tie_seed = tie_seed}));
}

void Perception::reserve(std::size_t units) {
    searches_.reserve(units);
    enemies_.reserve(units);
    next_positions_.reserve(units);
    waves_.resize(std::max(waves_.size(), (units + wave_size - 1) / wave_size));
}

void Perception::begin(const Terrain& terrain) {
    // Waves are still running here only if the last tick's checkpoint threw.
    for (Wave& wave : waves_) wave.wait();
    searches_.clear();
    crowd_.clear();
    walkers_ = 0;
    if (map_revision_ != terrain.image().revision()) terrain_ = terrain;
    map_revision_ = terrain.image().revision();
}

void Perception::look(std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end; ++at) {
        if (at + ahead < searches_.size()) {
            const EnemySearch& later = searches_[at + ahead];
            const EnemySearch& soon = searches_[at + ahead / 2];
            GridPrefetch::cells(targets_[later.team], first_circle(later));
            GridPrefetch::points(targets_[soon.team], first_circle(soon));
        }
        enemies_[at] = find_enemy(targets_[searches_[at].team], terrain_, searches_[at]);
    }
}

template <class Body>
void Perception::start_waves(uikit::Executor& executor, uikit::ParallelFor Wave::* loop,
                             std::size_t count, Body body) {
    constexpr std::size_t slice_size = 128;
    std::size_t first = 0;
    for (Wave& wave : waves_) {
        const std::size_t size = std::min(wave_size, count - first);
        (wave.*loop)
            .start(executor, size, slice_size, [body, first](std::size_t begin, std::size_t end) {
                body(first + begin, first + end);
            });
        first += size;
    }
}

void Perception::start_steering(uikit::Executor& executor) {
    reserve(searches_.capacity());
    crowd_.build();
    next_positions_.resize(walkers_);
    start_waves(executor, &Wave::steering, walkers_, [this](std::size_t first, std::size_t end) {
        for (std::size_t at = first; at < end; ++at)
            next_positions_[at] = terrain_.out_of_image(crowd_.next_position(at, terrain_.image()));
    });
}

void Perception::start_looking(uikit::Executor& executor) {
    for (SpatialGrid& grid : targets_) grid.build();
    enemies_.resize(searches_.size());
    start_waves(executor, &Wave::looking, searches_.size(),
                [this](std::size_t first, std::size_t end) { look(first, end); });
}

}  // namespace sim_bridge::battle::detail
