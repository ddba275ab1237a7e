#include <sim_bridge/battle/detail/perception.hpp>

#include <sim_bridge/sim/prefetch.hpp>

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

NearestEnemy find_enemy(const SpatialGrid& grid, const Terrain& terrain,
                        const EnemySearch& search) {
    if (search.enemies == 0) return {};
    const auto nearest_in = [&](const Circle& circle) {
        if (search.over_walls || !terrain.hides()) return grid.nearest(circle, search.enemies);
        return grid.nearest(circle, search.enemies, [&](const GridPoint& point) {
            return terrain.sees(circle.center, point.position);
        });
    };
    const Circle first = first_circle(search);
    std::optional<GridPoint> enemy = nearest_in(first);
    if (!enemy && first.radius < search.sight.radius) enemy = nearest_in(search.sight);
    if (!enemy) return {};
    return {enemy->id, guess_from(first.center, enemy->position)};
}

}  // namespace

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

void Perception::look(const SpatialGrid& grid, std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end; ++at) {
        if (at + ahead < searches_.size()) {
            GridPrefetch::cells(grid, first_circle(searches_[at + ahead]));
            GridPrefetch::points(grid, first_circle(searches_[at + ahead / 2]));
        }
        enemies_[at] = find_enemy(grid, terrain_, searches_[at]);
    }
}

// All the looking comes before all the steering, so that the cache holds one grid at a time.
void Perception::start(uikit::Executor& executor, const SpatialGrid& grid) {
    const auto start_waves = [&](uikit::ParallelFor Wave::* loop, std::size_t count, auto body) {
        constexpr std::size_t slice_size = 128;
        std::size_t first = 0;
        for (Wave& wave : waves_) {
            const std::size_t size = std::min(wave_size, count - first);
            (wave.*loop)
                .start(executor, size, slice_size,
                       [body, first](std::size_t begin, std::size_t end) {
                           body(first + begin, first + end);
                       });
            first += size;
        }
    };
    reserve(searches_.capacity());
    enemies_.resize(searches_.size());
    start_waves(&Wave::looking, searches_.size(),
                [this, &grid](std::size_t first, std::size_t end) { look(grid, first, end); });

    crowd_.build();
    next_positions_.resize(walkers_);
    start_waves(&Wave::steering, walkers_, [this](std::size_t first, std::size_t end) {
        for (std::size_t at = first; at < end; ++at)
            next_positions_[at] = terrain_.out_of_image(crowd_.next_position(at, terrain_.image()));
    });
}

}  // namespace sim_bridge::battle::detail
