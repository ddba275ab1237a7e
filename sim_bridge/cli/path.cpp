#include <sim_bridge/cli/commands.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/sim/space/path_finder.hpp>
#include <sim_bridge/state/errors.hpp>

namespace sim_bridge::cli {

Outcome find_path(const PathRequest& request) {
    const auto map = TileMap::load(request.map);
    if (!map) return map.error();
    const Tile from{request.from[0], request.from[1]};
    const Tile to{request.to[0], request.to[1]};
    for (const Tile end : {from, to}) {
        if (map->contains(end)) continue;
        return uikit::Error(
            {.file = request.map},
            concat(end.x, ',', end.y, " is outside the map, which runs from 0,0 to ",
                   map->width() - 1, ',', map->height() - 1));
    }

    PathFinder finder;
    const std::optional<Path> path = finder.find(*map, from, to);
    std::string cells;
    for (const Tile tile : path.value_or(Path{}).tiles) {
        cells += request.json ? concat(cells.empty() ? "[" : ", [", tile.x, ", ", tile.y, ']')
                              : concat(' ', tile.x, ',', tile.y);
    }
    if (request.json) {
        print_line(concat(R"({"length": )", path ? to_string(path->length) : "null",
                          R"(, "cells": [)", cells, "]}"));
    } else if (path) {
        print_line(concat("length ", to_string(path->length), ':', cells));
    } else {
        print_line(map->blocked(from) || map->blocked(to) ? "no way: an end is blocked" : "no way");
    }
    return true;
}

}  // namespace sim_bridge::cli
