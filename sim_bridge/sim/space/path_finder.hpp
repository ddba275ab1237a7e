#pragma once

#include <sim_bridge/sim/space/detail/barrier.hpp>
#include <sim_bridge/sim/space/tile_map.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace sim_bridge {

struct Path {
    std::span<const Tile>
        tiles{};  ///< From the start to the goal. Valid until its finder's next call.
    Fixed length{};
};

/// A* over eight neighbours, with sqrt(2) diagonals that cut no corner. Paths are the shortest
/// there are, and a tie is broken the same way on every platform. Past a long, straight wall a
/// search heads for the wall's gaps, and does not fill the room in front of it.
///
/// A finder is only working memory, 48 bytes a tile, and never changes a result. Keep one for each
/// thread: it allocates only when it first sees a larger map.
class PathFinder {
public:
    /// Allocates now what searches on this map need.
    void reserve(const TileMap& map);

    /// The shortest path. Empty when either end is blocked or there is no way, which is known
    /// without a search.
    std::optional<Path> find(const TileMap& map, Tile from, Tile to);

    /// `to` if it can be reached from `from`, or else the reachable tile that is nearest to it.
    /// Empty when `from` is blocked.
    std::optional<Tile> nearest_reachable(const TileMap& map, Tile from, Tile to);

private:
    struct Node {
        std::int64_t cost = 0;
        std::uint32_t search = 0;  ///< The rest is stale unless this is `search_`.
        std::uint32_t place = 0;   ///< In `open_`.
        std::uint32_t region = 0;  ///< Tiles of one region reach each other. 0 is blocked.
        std::uint8_t exits = 0;    ///< A bit for each direction that can be taken.
        std::uint8_t entry = 0;    ///< The direction that led here.
    };
    struct Candidate {
        std::int64_t total;
        std::uint64_t tie;  ///< The estimate of what remains, and in the low half the node.

        [[nodiscard]] std::uint32_t node() const noexcept {
            return static_cast<std::uint32_t>(tie);
        }
        /// A total order, so the heap's shape never decides. Nearer the goal first saves most of
        /// the search.
        [[nodiscard]] bool before(const Candidate& other) const noexcept {
            return total < other.total + (tie < other.tie ? 1 : 0);
        }
    };
    struct Query {
        Tile goal;
        const detail::Barrier* barrier;  ///< If set, paths through it may cost at most `limit`.
        std::int64_t limit;
    };

    void label_regions(const TileMap& map);
    void flood(const TileMap& map, Tile seed, std::uint32_t region);
    bool search(const TileMap& map, Tile from, const Query& query);
    void reach(std::uint32_t index, Tile tile, const Query& query, std::int64_t cost,
               std::uint8_t entry);
    void rise(std::size_t place, Candidate candidate) noexcept;
    std::uint32_t take_best() noexcept;

    std::vector<std::uint64_t> labelled_;  // the tiles that regions and exits were found for
    Tile labelled_size_{};
    std::vector<Node> nodes_;
    std::vector<detail::Barrier> barriers_;
    std::vector<Candidate> open_;  // a binary heap
    std::vector<Tile> tiles_;
    std::uint32_t search_ = 0;
};

}  // namespace sim_bridge
