#include <sim_bridge/sim/space/path_finder.hpp>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace sim_bridge {
namespace {

// With 36 fraction bits, rounding √2 cannot reorder two paths of under 100,000 steps.
constexpr int cost_bits = 36;
constexpr std::int64_t straight_cost = std::int64_t{1} << cost_bits;
constexpr std::int64_t diagonal_cost = 97'184'015'999;

constexpr std::array<Tile, 8> directions = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

Tile beside(Tile tile, Tile direction) {
    return {tile.x + direction.x, tile.y + direction.y};
}

std::int64_t octile_cost(Tile from, Tile to) {
    const std::int64_t dx = std::abs(from.x - to.x);
    const std::int64_t dy = std::abs(from.y - to.y);
    return std::min(dx, dy) * diagonal_cost + std::abs(dx - dy) * straight_cost;
}

/// A total order, so the heap's shape never decides. Nearer the goal first saves most of the
/// search.
bool comes_before(const auto& a, const auto& b) {
    return std::tie(a.total, a.remaining, a.node) < std::tie(b.total, b.remaining, b.node);
}

}  // namespace

void PathFinder::reserve(const TileMap& map) {
    const std::size_t count = map.index_of({0, map.height()});
    labelled_.reserve(map.words_.size());
    nodes_.reserve(count);
    open_.reserve(count);
    tiles_.reserve(count);
}

// The tiles themselves are compared: after a rewind, one revision can stand for two maps.
void PathFinder::label_regions(const TileMap& map) {
    const Tile size{map.width(), map.height()};
    if (labelled_size_ == size && labelled_ == map.words_) return;
    reserve(map);
    labelled_size_ = size;
    labelled_ = map.words_;
    nodes_.assign(map.index_of({0, size.y}), {});
    std::uint32_t regions = 0;
    for (Tile tile; tile.y < size.y; ++tile.y) {
        for (tile.x = 0; tile.x < size.x; ++tile.x) {
            if (!map.blocked(tile) && nodes_[map.index_of(tile)].region == 0) {
                flood(map, tile, ++regions);
            }
        }
    }
}

void PathFinder::flood(const TileMap& map, Tile seed, std::uint32_t region) {
    nodes_[map.index_of(seed)].region = region;
    tiles_.assign(1, seed);
    while (!tiles_.empty()) {
        const Tile tile = tiles_.back();
        tiles_.pop_back();
        unsigned exits = 0;
        for (unsigned way = 0; way < directions.size(); ++way) {
            const Tile next = beside(tile, directions[way]);
            // Diagonal n lies between the straight directions n and n + 1.
            const unsigned flanks = way < 4 ? 0 : 1U << way % 4 | 1U << (way + 1) % 4;
            if ((exits & flanks) != flanks || map.blocked(next)) continue;
            exits |= 1U << way;
            if (std::exchange(nodes_[map.index_of(next)].region, region) == 0) {
                tiles_.push_back(next);
            }
        }
        nodes_[map.index_of(tile)].exits = static_cast<std::uint8_t>(exits);
    }
}

std::optional<Tile> PathFinder::nearest_reachable(const TileMap& map, Tile from, Tile to) {
    if (map.blocked(from)) return std::nullopt;
    label_regions(map);
    const std::uint32_t region = nodes_[map.index_of(from)].region;
    const Tile around{std::clamp(to.x, 0, map.width() - 1), std::clamp(to.y, 0, map.height() - 1)};
    return map.nearest_tile(around, from,
                            [&](Tile tile) { return nodes_[map.index_of(tile)].region == region; });
}

std::optional<Path> PathFinder::find(const TileMap& map, Tile from, Tile to) {
    if (map.blocked(from) || map.blocked(to)) return std::nullopt;
    label_regions(map);
    const std::size_t goal = map.index_of(to);
    if (nodes_[map.index_of(from)].region != nodes_[goal].region) return std::nullopt;
    if (++search_ == 0) {
        for (Node& node : nodes_) node.search = 0;
        search_ = 1;
    }

    open_.clear();
    reach(map, from, to, 0, 0);
    const auto width = static_cast<std::uint32_t>(map.width());
    for (std::uint32_t at = take_best(); at != goal; at = take_best()) {
        const Tile tile{static_cast<std::int32_t>(at % width),
                        static_cast<std::int32_t>(at / width)};
        const Node node = nodes_[at];
        for (std::uint8_t way = 0; way < 8; ++way) {
            if ((node.exits & 1U << way) == 0) continue;
            reach(map, beside(tile, directions[way]), to,
                  node.cost + (way < 4 ? straight_cost : diagonal_cost), way);
        }
    }

    tiles_.assign(1, to);
    while (tiles_.back() != from) {
        const Tile entry = directions[nodes_[map.index_of(tiles_.back())].entry];
        tiles_.push_back(beside(tiles_.back(), {-entry.x, -entry.y}));
    }
    std::reverse(tiles_.begin(), tiles_.end());
    return Path{tiles_, Fixed::ratio(nodes_[goal].cost, straight_cost)};
}

// The estimate is consistent, so a tile that has left the heap is never reached more cheaply.
void PathFinder::reach(const TileMap& map, Tile tile, Tile goal, std::int64_t cost,
                       std::uint8_t entry) {
    const auto index = static_cast<std::uint32_t>(map.index_of(tile));
    Node& node = nodes_[index];
    if (node.search != search_) {
        node.search = search_;
        node.place = static_cast<std::uint32_t>(open_.size());
        open_.emplace_back();
    } else if (node.cost <= cost) {
        return;
    }
    node.cost = cost;
    node.entry = entry;
    const std::int64_t remaining = octile_cost(tile, goal);
    rise(node.place,
         {cost + remaining, static_cast<std::uint32_t>(remaining >> (cost_bits - 16)), index});
}

void PathFinder::rise(std::size_t place, Candidate candidate) noexcept {
    for (; place > 0 && comes_before(candidate, open_[(place - 1) / 2]); place = (place - 1) / 2) {
        open_[place] = open_[(place - 1) / 2];
        nodes_[open_[place].node].place = static_cast<std::uint32_t>(place);
    }
    open_[place] = candidate;
    nodes_[candidate.node].place = static_cast<std::uint32_t>(place);
}

std::uint32_t PathFinder::take_best() noexcept {
    const std::uint32_t best = open_.front().node;
    const Candidate last = open_.back();
    open_.pop_back();
    if (open_.empty()) return best;
    // The hole sinks to a leaf, and the last candidate rises from there.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < open_.size(); child = 2 * hole + 1) {
        if (child + 1 < open_.size() && comes_before(open_[child + 1], open_[child])) ++child;
        open_[hole] = open_[child];
        nodes_[open_[hole].node].place = static_cast<std::uint32_t>(hole);
        hole = child;
    }
    rise(hole, last);
    return best;
}

}  // namespace sim_bridge
