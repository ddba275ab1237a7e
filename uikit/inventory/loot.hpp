#pragma once

#include <uikit/core/random.hpp>
#include <uikit/inventory/catalog.hpp>

#include <cstdint>
#include <vector>

// Threads: any number may roll one table, each with a `Random` of its own.

namespace uikit {

/// One line of a loot table.
struct Drop {
    ItemId item{};    ///< With no id, drawing this drop gives nothing.
    Count count = 1;  ///< How many drop, from 1.
    Count up_to = 0;  ///< If above `count`, the amount is uniform from `count` to this.
    /// The drop's share of each draw. With 0 it takes no part in draws, and always drops.
    std::uint32_t weight = 0;
    SharedProperties properties{};  ///< What the dropped items have, such as "bound".
};

/// What a monster drops or a shop stocks. With no weights and no ranges, it is a fixed list.
struct LootTable {
    std::vector<Drop> drops{};
    std::uint32_t draws = 1;  ///< How many of the weighted drops one roll draws.
    bool repeats = true;      ///< Whether one roll may draw a drop again.

    /// Gives the sure drops and then the drawn ones, for `Trade::add`. An item may repeat.
    /// One state of `random` gives the same loot on every platform. O(draws * drops).
    [[nodiscard]] std::vector<Amount> roll(Random& random) const;
};

}  // namespace uikit
