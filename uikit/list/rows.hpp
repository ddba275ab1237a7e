#pragma once

#include <cstdint>

// Threads: these types are plain values, which any thread may use.

namespace uikit {

/// A row's place in a list, from 0. The cells of a grid count as rows, in reading order.
using Index = std::int64_t;
inline constexpr Index no_row = -1;
inline constexpr Index max_rows = 1'000'000'000'000'000'000;

/// The identity of the item that a row shows, wherever it moves. Keys are unique within a list.
using RowKey = std::uint64_t;
inline constexpr RowKey no_key = ~RowKey{0};

/// The rows from `first` up to, but not including, `end`.
struct RowRange {
    Index first = 0;
    Index end = 0;

    [[nodiscard]] constexpr Index size() const noexcept { return end - first; }
    [[nodiscard]] constexpr bool contains(Index row) const noexcept {
        return row >= first && row < end;
    }
    friend constexpr bool operator==(RowRange, RowRange) = default;
};

/// One step in the history of a list's rows.
struct RowChange {
    enum class Kind {
        inserted,    ///< `count` new rows start at `row`.
        removed,     ///< `count` rows that started at `row` are gone.
        moved,       ///< The row that was at `row` is now at `to`.
        refreshed,   ///< `count` rows from `row` show the same items, with new content.
        rearranged,  ///< Any row may be anywhere, and there are now `count`.
    };

    Kind kind = Kind::refreshed;
    Index row = 0;
    Index count = 1;
    Index to = 0;

    /// Where the row that was at `old` is now; `no_row` if it is gone, or after `rearranged`.
    [[nodiscard]] constexpr Index follow(Index old) const noexcept {
        if (old == no_row || kind == Kind::rearranged) return no_row;
        if (kind == Kind::inserted) return old < row ? old : old + count;
        if (kind == Kind::removed && old >= row) return old < row + count ? no_row : old - count;
        if (kind != Kind::moved) return old;
        if (old == row) return to;
        const Index closed_up = old > row ? old - 1 : old;
        return closed_up >= to ? closed_up + 1 : closed_up;
    }
    friend constexpr bool operator==(const RowChange&, const RowChange&) = default;
};

}  // namespace uikit
