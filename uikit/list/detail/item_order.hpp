#pragma once

#include <uikit/list/rows.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace uikit::detail {

using Item = std::uint32_t;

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
    /// Replaces the contents of `items` with all that are here, in order.
    void copy_to(std::pmr::vector<Item>& items) const;

    void assign(std::span<const Item> items);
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

    [[nodiscard]] std::size_t rank_at(Index position) const noexcept;
    [[nodiscard]] std::span<Item> items_of(std::size_t rank) noexcept;
    [[nodiscard]] std::span<const Item> items_of(std::size_t rank) const noexcept;
    /// Puts a new block at `rank`, which takes over the positions from `start` on.
    void add_block(std::size_t rank, std::uint32_t start);
    void number_blocks(std::size_t from_rank) noexcept;
    void set_block(Item item, Block block);

    std::pmr::vector<Item> storage_;          // `capacity` for each block
    std::pmr::vector<Block> blocks_;          // by rank: in order, none of them empty
    std::pmr::vector<std::uint32_t> starts_;  // by rank, and then the size
    std::pmr::vector<std::uint32_t> ranks_;   // by block
    std::pmr::vector<Block> block_of_;        // by item
    std::pmr::vector<Block> free_;
    mutable std::size_t last_rank_ = 0;  // rows are mostly read in order
};

}  // namespace uikit::detail
