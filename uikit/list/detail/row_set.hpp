#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/row_map.hpp>
#include <uikit/list/rows.hpp>

#include <memory_resource>

namespace uikit::detail {

/// A set of rows, as ranges that do not touch.
class RowSet {
public:
    explicit RowSet(std::pmr::memory_resource* memory) : lengths_(memory) {}

    [[nodiscard]] Index count() const noexcept { return count_; }
    /// The lowest member, or `no_row`.
    [[nodiscard]] Index first() const noexcept { return lengths_.first(); }
    [[nodiscard]] bool contains(Index row) const noexcept;
    /// Visits the members within `rows`, as ascending ranges.
    void each(CallbackRef<void(RowRange)> visit, RowRange rows = {0, max_rows}) const;

    void clear() noexcept;
    void assign(RowRange rows, bool included);
    /// Moves the members with their rows. A new row is no member.
    void apply(const RowChange& change);

private:
    /// The last range that starts at or before `row`, or else an empty one before all rows.
    [[nodiscard]] RowRange range_from(Index row) const noexcept;
    void add(RowRange rows);
    void open_gap(Index row, Index count);
    void close_gap(Index row, Index count);

    RowMap<Index> lengths_;  // by each range's first row
    Index count_ = 0;
};

}  // namespace uikit::detail
