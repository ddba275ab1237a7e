#include <sim_bridge/sim/space/detail/barrier.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

namespace sim_bridge::detail {
namespace {

constexpr std::int32_t shortest_barrier_wall = 6;

/// Empty for a line with no long wall, no gap or too many gaps.
std::optional<Barrier> barrier_on(const TileMap& map, bool is_column, std::int32_t line) {
    Barrier barrier{.is_column = is_column, .line = line};
    const std::int32_t length = is_column ? map.height() : map.width();
    for (std::int32_t at = 0; at < length; ++at) {
        if (map.blocked(is_column ? Tile{line, at} : Tile{at, line})) continue;
        if (barrier.gap_count == 0 ||
            at - barrier.gaps[barrier.gap_count - 1].last > shortest_barrier_wall) {
            if (barrier.gap_count == barrier.gaps.size()) return std::nullopt;
            barrier.gaps[barrier.gap_count++].first = at;
        }
        barrier.gaps[barrier.gap_count - 1].last = at;
    }
    const std::int32_t beside_first_gap = length - 1 - barrier.gaps[0].last + barrier.gaps[0].first;
    if (barrier.gap_count == 0 || beside_first_gap < shortest_barrier_wall) return std::nullopt;
    return barrier;
}

}  // namespace

std::int64_t Barrier::least_cost(Tile from, Tile to) const noexcept {
    if (!is_column) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    if (from.x > to.x) std::swap(from, to);
    if (line <= from.x || line >= to.x) return octile_cost(from, to);
    // The cost through a tile of the line is convex, and least where the straight way crosses it.
    const std::int32_t width = to.x - from.x;
    const std::int32_t crossing = from.y * width + (to.y - from.y) * (line - from.x);
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (const Gap& gap : std::span(gaps).first(gap_count)) {
        const bool is_before = crossing < gap.first * width;
        if (!is_before && crossing <= gap.last * width) return octile_cost(from, to);
        const Tile door{line, is_before ? gap.first : gap.last};
        least = std::min(least, octile_cost(from, door) + octile_cost(door, to));
    }
    return least;
}

void find_barriers(const TileMap& map, std::vector<Barrier>& barriers) {
    barriers.clear();
    for (const bool is_column : {true, false}) {
        for (std::int32_t line = 0; line < (is_column ? map.width() : map.height()); ++line) {
            if (const auto barrier = barrier_on(map, is_column, line)) barriers.push_back(*barrier);
        }
    }
}

const Barrier* worst_barrier(std::span<const Barrier> barriers, Tile from, Tile to) noexcept {
    const Barrier* worst = nullptr;
    std::int64_t most = octile_cost(from, to) + 2 * straight_cost;
    for (const Barrier& barrier : barriers) {
        const std::int64_t cost = barrier.least_cost(from, to);
        if (cost <= most) continue;
        most = cost;
        worst = &barrier;
    }
    return worst;
}

}  // namespace sim_bridge::detail
