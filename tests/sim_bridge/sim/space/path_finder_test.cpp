#include <sim_bridge/sim/space/path_finder.hpp>

#include <tests/sim_bridge/sim/space/maps.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/files.hpp>

#include <cmath>
#include <map>
#include <set>
#include <sstream>
#include <tuple>

using namespace sim_bridge;

namespace {

bool is_legal_move(const TileMap& map, Tile from, Tile to) {
    return std::max(std::abs(from.x - to.x), std::abs(from.y - to.y)) == 1 && !map.blocked(to) &&
           !map.blocked({from.x, to.y}) && !map.blocked({to.x, from.y});
}

void check_path(const TileMap& map, const Path& path, Tile from, Tile to, double shortest) {
    REQUIRE((path.tiles.front() == from && path.tiles.back() == to));
    double walked = 0;
    for (std::size_t i = 1; i < path.tiles.size(); ++i) {
        const Tile a = path.tiles[i - 1];
        const Tile b = path.tiles[i];
        REQUIRE(is_legal_move(map, a, b));
        walked += std::hypot(a.x - b.x, a.y - b.y);
    }
    REQUIRE(std::abs(walked - shortest) < 1e-5);
    REQUIRE(std::abs(to_double(path.length) - shortest) < 1e-5);
}

/// Relaxes every move until nothing improves.
std::map<std::pair<int, int>, double> lengths_from(const TileMap& map, Tile start) {
    std::map<std::pair<int, int>, double> lengths;
    std::vector<std::pair<Tile, double>> queue{{start, 0}};
    for (std::size_t i = 0; i < queue.size() && !map.blocked(start); ++i) {
        const auto [tile, length] = queue[i];
        double& known = lengths.try_emplace({tile.x, tile.y}, 1e9).first->second;
        if (length >= known - 1e-9) continue;
        known = length;
        for (int way = 0; way < 9; ++way) {
            const Tile next{tile.x + way % 3 - 1, tile.y + way / 3 - 1};
            if (!is_legal_move(map, tile, next)) continue;
            queue.emplace_back(next, length + std::hypot(next.x - tile.x, next.y - tile.y));
        }
    }
    return lengths;
}

/// Textbook A*, with the order of ties that stored replays depend on.
std::vector<Tile> plain_search(const TileMap& map, Tile from, Tile to) {
    const auto index_of = [&](Tile tile) {
        const std::int32_t index = tile.y * map.width() + tile.x;
        return static_cast<std::size_t>(index);
    };
    std::vector<std::int64_t> costs(index_of({0, map.height()}), INT64_MAX);
    std::vector<Tile> before(costs.size());
    std::set<std::tuple<std::int64_t, std::int64_t, std::int32_t, std::int32_t>> open;
    const auto entry = [&](Tile tile) {
        const std::int64_t left = detail::octile_cost(tile, to);
        return std::tuple(costs[index_of(tile)] + left, left >> 20U, tile.y, tile.x);
    };
    costs[index_of(from)] = 0;
    for (Tile tile = from; tile != to; open.erase(open.begin())) {
        for (int way = 0; way < 9; ++way) {
            const Tile next{tile.x + way % 3 - 1, tile.y + way / 3 - 1};
            if (!is_legal_move(map, tile, next)) continue;
            const std::int64_t cost = costs[index_of(tile)] + detail::octile_cost(tile, next);
            if (cost >= costs[index_of(next)]) continue;
            if (costs[index_of(next)] != INT64_MAX) open.erase(entry(next));
            costs[index_of(next)] = cost;
            before[index_of(next)] = tile;
            open.insert(entry(next));
        }
        tile = {std::get<3>(*open.begin()), std::get<2>(*open.begin())};
    }
    std::vector<Tile> path{to};
    while (path.front() != from) path.insert(path.begin(), before[index_of(path.front())]);
    return path;
}

}  // namespace

TEST_CASE("past long walls with gaps, a path is the very one that plain A* finds") {
    uikit::Random random(8);
    PathFinder finder;
    int detours = 0;
    for (int round = 0; round < 30; ++round) {
        const TileMap map = test::any_walled_map(random);
        for (int i = 0; i < 12; ++i) {
            const Tile from = test::any_tile(random, map);
            const Tile to = test::any_tile(random, map);
            const std::optional<Path> path = finder.find(map, from, to);
            if (!path) continue;
            REQUIRE(std::vector(path->tiles.begin(), path->tiles.end()) ==
                    plain_search(map, from, to));
            detours += path->length > distance(center_of(from), center_of(to)) + 8 ? 1 : 0;
        }
    }
    CHECK(detours > 30);
}

TEST_CASE("paths on random maps are legal and shortest, and one finder serves every map") {
    uikit::Random random(41);
    PathFinder finder;
    for (int round = 0; round < 60; ++round) {
        const TileMap map = test::any_map(random);
        const Tile from = test::any_tile(random, map);
        const auto lengths = lengths_from(map, from);
        for (int i = 0; i < 20; ++i) {
            const Tile to = test::any_tile(random, map);
            const std::optional<Path> path = finder.find(map, from, to);
            REQUIRE(path.has_value() == lengths.contains({to.x, to.y}));
            if (path) check_path(map, *path, from, to, lengths.at({to.x, to.y}));
        }
    }
}

TEST_CASE("of two equally short paths, every standard library picks the same") {
    const TileMap map = test::map_of({"...", ".@.", "..."});
    PathFinder finder;
    const Path path = finder.find(map, {0, 1}, {2, 1}).value();
    CHECK(std::vector(path.tiles.begin(), path.tiles.end()) ==
          std::vector<Tile>{{0, 1}, {0, 0}, {1, 0}, {2, 0}, {2, 1}});
}

TEST_CASE("there is no way between two corners, off the map, or into a wall") {
    const TileMap map = test::map_of({"..@.", ".@.."});
    PathFinder finder;
    CHECK_FALSE(finder.find(map, {0, 0}, {3, 0}));
    CHECK_FALSE(finder.find(map, {0, 0}, {-1, 0}));
    CHECK_FALSE(finder.find(map, {2, 0}, {2, 0}));
    CHECK(finder.find(map, {0, 0}, {0, 0}).value().length == 0);
    CHECK(finder.nearest_reachable(map, {0, 1}, {3, 0}) == Tile{1, 0});
    CHECK(finder.nearest_reachable(map, {3, 0}, {-50, 50}) == Tile{2, 1});
    CHECK_FALSE(finder.nearest_reachable(map, {2, 0}, {3, 0}));
}

TEST_CASE("a reserved finder allocates nothing, also when the map changes") {
    TileMap map(40, 40);
    PathFinder finder;
    finder.reserve(map);
    const test::Allocations allocations;
    Fixed length;
    for (int y = 0; y < 39; ++y) {
        map.set_blocked({20, y}, true);
        length = finder.find(map, {19, 0}, {21, 0}).value().length;
    }
    CHECK(allocations.count() == 0);
    CHECK(length == 80);
}

TEST_SUITE("real data") {
    TEST_CASE("all 461 benchmark routes are optimal") {
        const TileMap map = test::ok(TileMap::load(test::real_file("maps/random-32-32-10.map")));
        std::istringstream rows(test::read(test::real_file("maps/random-32-32-10-random-1.scen")));
        std::string skipped;
        std::getline(rows, skipped);
        PathFinder finder;
        int routes = 0;
        Tile from;
        Tile to;
        for (double shortest = 0; rows >> skipped >> skipped >> skipped >> skipped >> from.x >>
                                  from.y >> to.x >> to.y >> shortest;
             ++routes) {
            check_path(map, finder.find(map, from, to).value(), from, to, shortest);
        }
        CHECK(routes == 461);
    }
}
