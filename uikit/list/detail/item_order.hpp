#pragma once

#include <uikit/list/detail/item_set.hpp>
#include <uikit/list/rows.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace uikit::detail {

/// Distinct items in some order, with quick answers to both "which is at this position?" and
/// "where is this one?". They lie in blocks, so a change moves part of one block and adjusts a
/// count for each of the others.
class ItemOrder {
public:
    explicit ItemOrder(std::pmr::memory_resource* memory);

    [[nodiscard]] Index size() const noexcept { return starts_.back(); }
    [[nodiscard]] Item at(Index position) const noexcept;
    /// `no_row` if it is not here.
    [[nodiscard]] Index find(Item item) const noexcept;
    /// Both items must be here.
    [[nodiscard]] bool precedes(Item a, Item b) const noexcept;
    /// Visits the items at `positions`, in order, as spans of up to some hundreds.
    template <class F>
    void each(RowRange positions, F visit) const {
        while (positions.first < positions.end) {
            const std::size_t rank = rank_at(positions.first);
            const Index end = std::min(positions.end, Index{starts_[rank + 1]});
            visit(items_of(rank).subspan(static_cast<std::size_t>(positions.first - starts_[rank]),
                                         static_cast<std::size_t>(end - positions.first)));
            positions.first = end;
        }
    }

    /// Takes a part of the memory for `count` of the items below `end`, which is slow to touch for
    /// the first time. Returns false if it has all of it already.
    bool grow_for(std::size_t count, std::size_t end);
    void clear() noexcept;
    /// Frees its memory if that is much, and returns whether it did.
    bool release_if_large();
    /// Adds those of `items` that are in `wanted` at the end.
    void append(std::span<const Item> items, const ItemSet& wanted);
    void assign(const ItemOrder& order);
    /// Becomes those items of `order` that are in `wanted`.
    void assign(const ItemOrder& order, const ItemSet& wanted);
    /// Keeps only the items that are in `set`, or only the others.
    void keep(const ItemSet& set, bool members) noexcept;
    void insert(Index position, Item item);
    void erase(Index position) noexcept;
    /// Each takes the other's position, or its absence.
    void exchange(Item a, Item b);
    /// Adds `by` to every item from `first` on. None may land on one that is here.
    void renumber(Item first, std::int64_t by);

private:
    using Block = std::uint32_t;
    static constexpr Block no_block = ~Block{0};
    static constexpr std::uint32_t capacity = 1024;
    static constexpr std::uint32_t filled = capacity * 3 / 4;  // the rest is room to insert

    [[nodiscard]] std::size_t rank_at(Index position) const noexcept;
    [[nodiscard]] std::span<Item> items_of(std::size_t rank) noexcept;
    [[nodiscard]] std::span<const Item> items_of(std::size_t rank) const noexcept;
    /// Puts a new block at `rank`, which takes over the positions from `start` on.
    void add_block(std::size_t rank, std::uint32_t start);
    /// Its positions go to the block before it, if it has any.
    void remove_block(std::size_t rank) noexcept;
    void number_blocks(std::size_t from_rank) noexcept;
    void set_block(Item item, Block block);

    std::pmr::vector<Item> storage_;          // `capacity` for each block
    std::pmr::vector<Block> blocks_;          // by rank: in order, none of them empty
    std::pmr::vector<std::uint32_t> starts_;  // by rank, and then the size
    std::pmr::vector<std::uint32_t> ranks_;   // by block
    std::pmr::vector<Block> block_of_;        // by item; any block, for one that is not here
    std::pmr::vector<Block> free_;
    mutable std::size_t last_rank_ = 0;  // rows are mostly read in order
};

}  // namespace uikit::detail
