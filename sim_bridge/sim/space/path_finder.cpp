#include <sim_bridge/sim/space/path_finder.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace sim_bridge {
namespace {

using detail::cost_bits;
using detail::diagonal_cost;
using detail::octile_cost;
using detail::straight_cost;

constexpr std::array<Tile, 8> directions = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

Tile beside(Tile tile, Tile direction) {
    return {tile.x + direction.x, tile.y + direction.y};
}

}  // namespace

void PathFinder::reserve(const TileMap& map) {
    const std::size_t count = map.index_of({0, map.height()});
    labelled_.reserve(map.words_.size());
    nodes_.reserve(count);
    open_.reserve(count);
    tiles_.reserve(count);
    barriers_.reserve(static_cast<std::size_t>(map.width()) +
                      static_cast<std::size_t>(map.height()));
}

// The tiles themselves are compared: after a rewind, one revision can stand for two maps.
void PathFinder::label_regions(const TileMap& map) {
    const Tile size{map.width(), map.height()};
    if (labelled_size_ == size && labelled_ == map.words_) return;
    reserve(map);
    labelled_size_ = size;
    labelled_ = map.words_;
    nodes_.assign(map.index_of({0, size.y}), {});
    detail::find_barriers(map, barriers_);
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

    // A barrier gives a least cost that is usually close. A search that allows too little fails
    // soon, having seen only a narrow band of tiles.
    const detail::Barrier* barrier = detail::worst_barrier(barriers_, from, to);
    const std::int64_t least = barrier != nullptr ? barrier->least_cost(from, to) : 0;
    for (std::int64_t slack = 2 * straight_cost;; slack *= 3) {
        if (slack > least) barrier = nullptr;
        if (search(map, from, {to, barrier, least + slack})) break;
    }

    tiles_.assign(1, to);
    while (tiles_.back() != from) {
        const Tile entry = directions[nodes_[map.index_of(tiles_.back())].entry];
        tiles_.push_back(beside(tiles_.back(), {-entry.x, -entry.y}));
    }
    std::reverse(tiles_.begin(), tiles_.end());
    return Path{tiles_, Fixed::ratio(nodes_[goal].cost, straight_cost)};
}

// Leaving out tiles that are on no shortest path changes neither the order in which the others are
// taken nor how they were entered. So any limit that lets the goal be found gives the same path.
bool PathFinder::search(const TileMap& map, Tile from, const Query& query) {
    if (++search_ == 0) {
        for (Node& node : nodes_) node.search = 0;
        search_ = 1;
    }
    open_.clear();
    reach(static_cast<std::uint32_t>(map.index_of(from)), from, query, 0, 0);
    const auto width = static_cast<std::uint32_t>(map.width());
    const std::size_t goal = map.index_of(query.goal);
    while (!open_.empty()) {
        const std::uint32_t at = take_best();
        if (at == goal) return true;
        const Tile tile{static_cast<std::int32_t>(at % width),
                        static_cast<std::int32_t>(at / width)};
        const Node node = nodes_[at];
        for (unsigned exits = node.exits; exits != 0; exits &= exits - 1) {
            const auto way = static_cast<std::uint8_t>(std::countr_zero(exits));
            const Tile next = beside(tile, directions[way]);
            const auto index = static_cast<std::uint32_t>(map.index_of(next));
            const std::int64_t cost = node.cost + (way < 4 ? straight_cost : diagonal_cost);
            if (nodes_[index].search != search_ || cost < nodes_[index].cost)
                reach(index, next, query, cost, way);
        }
    }
    return false;
}

// The estimate is consistent, so a tile that has left the heap is never reached more cheaply.
void PathFinder::reach(std::uint32_t index, Tile tile, const Query& query, std::int64_t cost,
                       std::uint8_t entry) {
    if (query.barrier != nullptr &&
        cost + query.barrier->least_cost(tile, query.goal) > query.limit) {
        return;
    }
    Node& node = nodes_[index];
    if (std::exchange(node.search, search_) != search_) {
        node.place = static_cast<std::uint32_t>(open_.size());
        open_.emplace_back();
    }
    node.cost = cost;
    node.entry = entry;
    const std::int64_t remaining = octile_cost(tile, query.goal);
    const auto rounded = static_cast<std::uint64_t>(remaining >> (cost_bits - 16));
    rise(node.place, {cost + remaining, rounded << 32U | index});
}

void PathFinder::rise(std::size_t place, Candidate candidate) noexcept {
    for (; place > 0 && candidate.before(open_[(place - 1) / 2]); place = (place - 1) / 2) {
        open_[place] = open_[(place - 1) / 2];
        nodes_[open_[place].node()].place = static_cast<std::uint32_t>(place);
    }
    open_[place] = candidate;
    nodes_[candidate.node()].place = static_cast<std::uint32_t>(place);
}

std::uint32_t PathFinder::take_best() noexcept {
    const std::uint32_t best = open_.front().node();
    const Candidate last = open_.back();
    open_.pop_back();
    if (open_.empty()) return best;
    // The hole sinks to a leaf, and the last candidate rises from there.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < open_.size(); child = 2 * hole + 1) {
        if (child + 1 < open_.size()) child += open_[child + 1].before(open_[child]) ? 1U : 0U;
        open_[hole] = open_[child];
        nodes_[open_[hole].node()].place = static_cast<std::uint32_t>(hole);
        hole = child;
    }
    rise(hole, last);
    return best;
}

}  // namespace sim_bridge
