#pragma once

#include <uikit/list/rows.hpp>

#include <memory_resource>
#include <span>
#include <vector>

namespace uikit::detail {

/// A set of rows, as ascending ranges that do not touch.
class RowSet {
public:
    explicit RowSet(std::pmr::memory_resource* memory) : ranges_(memory) {}

    [[nodiscard]] std::span<const RowRange> ranges() const noexcept { return ranges_; }
    [[nodiscard]] Index count() const noexcept { return count_; }
    [[nodiscard]] bool contains(Index row) const noexcept;
    friend bool operator==(const RowSet&, const RowSet&) = default;

    void clear() noexcept;
    void assign(RowRange rows, bool included);
    /// Moves the members with their rows. A new row is no member.
    void apply(const RowChange& change);
    /// The members within `rows`, counted from its first row.
    [[nodiscard]] RowSet part(RowRange rows) const;
    /// Adds the members of `part`, counted from `first`. The rows that it spans must be no members.
    void add_part(const RowSet& part, Index first);

private:
    void open_gap(Index row, Index count);
    void close_gap(Index row, Index count);

    std::pmr::vector<RowRange> ranges_;
    Index count_ = 0;
};

}  // namespace uikit::detail
