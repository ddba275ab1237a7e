#pragma once

#include <uikit/list/rows.hpp>

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

namespace uikit::detail {

/// A value for some of a list's rows. The entries lie in blocks and count from their block's first
/// row, so a change moves part of one block and adjusts one number for each of the others.
template <class Value>
class RowMap {
public:
    struct Entry {
        Index row;
        Value value;
    };

    static constexpr std::size_t block_size = 512;

    /// With its first entry, the map makes room for `reserved` of them, up to `block_size`.
    explicit RowMap(std::pmr::memory_resource* memory, std::size_t reserved = 1)
        : blocks_(memory), spare_(memory), reserved_(reserved) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// The last entry whose row is at or before `row`.
    [[nodiscard]] std::optional<Entry> at_or_before(Index row) const noexcept {
        if (blocks_.empty() || row < blocks_.front().first) return std::nullopt;
        const Block& block = blocks_[block_of(row)];
        const Entry& entry = first_from(block, row + 1)[-1];
        return Entry{block.first + entry.row, entry.value};
    }
    /// The first entry's row, or `no_row`.
    [[nodiscard]] Index first() const noexcept {
        return blocks_.empty() ? no_row : blocks_.front().first;
    }
    [[nodiscard]] std::optional<Entry> last() const noexcept {
        if (blocks_.empty()) return std::nullopt;
        const Entry& entry = blocks_.back().entries.back();
        return Entry{blocks_.back().first + entry.row, entry.value};
    }
    /// Calls `visit(row, value)` for the entries within `rows`, in order.
    template <class F>
    void each(RowRange rows, F visit) const {
        for (std::size_t at = block_of(rows.first); at < blocks_.size(); ++at) {
            const Block& block = blocks_[at];
            for (auto entry = first_from(block, rows.first); entry != block.entries.end();
                 ++entry) {
                if (block.first + entry->row >= rows.end) return;
                visit(block.first + entry->row, entry->value);
            }
        }
    }

    void set(Index row, Value value) {
        if (blocks_.empty()) {
            spare_.reserve(reserved_);
            blocks_.push_back({row, std::move(spare_)});
        }
        const std::size_t at = block_of(row);
        Block& block = blocks_[at];
        const auto entry = first_from(block, row);
        if (entry != block.entries.end() && block.first + entry->row == row) {
            entry->value = value;
            return;
        }
        block.entries.insert(entry, {row - block.first, value});
        ++size_;
        count_from_first(block);
        if (block.entries.size() < block_size) return;

        const auto half = block.entries.begin() + block_size / 2;
        Block upper{block.first, {half, block.entries.end(), blocks_.get_allocator()}};
        block.entries.erase(half, block.entries.end());
        count_from_first(upper);
        blocks_.insert(blocks_.begin() + static_cast<std::ptrdiff_t>(at) + 1, std::move(upper));
    }
    /// As `set`, and much quicker, for a row after the last of a map that has entries.
    void append(Index row, Value value) {
        if (blocks_.back().entries.size() >= block_size / 2) {
            decltype(spare_) entries(blocks_.get_allocator());
            entries.reserve(block_size / 2);
            blocks_.push_back({row, std::move(entries)});
        }
        blocks_.back().entries.push_back({row - blocks_.back().first, value});
        ++size_;
    }
    void erase(RowRange rows) noexcept {
        const auto from = blocks_.begin() + static_cast<std::ptrdiff_t>(block_of(rows.first));
        auto block = from;
        for (; block != blocks_.end() && block->first < rows.end; ++block) {
            size_ -= block->entries.size();
            block->entries.erase(first_from(*block, rows.first), first_from(*block, rows.end));
            size_ += block->entries.size();
            if (!block->entries.empty()) count_from_first(*block);
        }
        if (size_ == 0) return clear();
        const auto emptied = [](const Block& each) { return each.entries.empty(); };
        blocks_.erase(std::remove_if(from, block, emptied), block);
    }
    /// Adds `by` to every row from `row` on. None may pass an earlier entry.
    void shift(Index row, Index by) noexcept {
        auto block = blocks_.begin() + static_cast<std::ptrdiff_t>(block_of(row));
        if (block != blocks_.end() && block->first < row) {
            for (auto entry = first_from(*block, row); entry != block->entries.end(); ++entry)
                entry->row += by;
            ++block;
        }
        for (; block != blocks_.end(); ++block) block->first += by;
    }
    void clear() noexcept {
        if (!blocks_.empty()) spare_.swap(blocks_.front().entries);
        spare_.clear();
        blocks_.clear();
        size_ = 0;
    }

private:
    struct Block {
        Index first;
        std::pmr::vector<Entry> entries;  // never empty
    };

    /// The last block that starts at or before `row`, or else 0.
    [[nodiscard]] std::size_t block_of(Index row) const noexcept {
        if (blocks_.empty()) return 0;
        if (row >= blocks_.back().first) return blocks_.size() - 1;  // rows mostly come in order
        const auto after = std::ranges::upper_bound(blocks_, row, {}, &Block::first);
        return after == blocks_.begin() ? 0 : static_cast<std::size_t>(after - blocks_.begin() - 1);
    }
    static auto first_from(auto& block, Index row) noexcept {
        if (block.entries.empty() || block.entries.back().row < row - block.first)
            return block.entries.end();
        return std::ranges::lower_bound(block.entries, row - block.first, {}, &Entry::row);
    }
    static void count_from_first(Block& block) noexcept {
        const Index by = block.entries.front().row;
        if (by == 0) return;
        block.first += by;
        for (Entry& entry : block.entries) entry.row -= by;
    }

    std::pmr::vector<Block> blocks_;
    std::pmr::vector<Entry> spare_;  // so that a small map refills without allocating
    std::size_t reserved_;
    std::size_t size_ = 0;
};

}  // namespace uikit::detail
