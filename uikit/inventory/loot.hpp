#pragma once

#include <uikit/core/random.hpp>
#include <uikit/inventory/catalog.hpp>

#include <cstdint>
#include <vector>

// Threads: any number may roll one table, each with a `Random` of its own.

namespace uikit {

/// One line of a loot table.
struct Drop {
    ItemId item{};    ///< No id: a draw that gives nothing.
    Count count = 1;  ///< From 1.
    Count up_to = 0;  ///< If above `count`, the amount is uniform from `count` to this.
    /// Its share of each draw. With 0 it is not drawn for, and always drops.
    std::uint32_t weight = 0;
};

/// What a monster drops or a shop stocks. With no weights and no ranges, it is a fixed list.
struct LootTable {
    std::vector<Drop> drops{};
    std::uint32_t draws = 1;  ///< Among the drops that have a weight.
    bool repeats = true;      ///< Whether one roll may draw a drop again.

    /// The sure drops, then those drawn, an item perhaps more than once: ready for `Trade::add`.
    /// One state of `random` gives the same loot on every platform. O(draws * drops).
    [[nodiscard]] std::vector<Amount> roll(Random& random) const;
};

}  // namespace uikit
