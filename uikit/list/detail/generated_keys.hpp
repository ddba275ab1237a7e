#pragma once

#include <uikit/list/rows.hpp>

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Keys for a list whose host gives none, so that widget ids and recycled cells still stay with
/// their rows. Stored as runs of consecutive keys. When scattered edits have made too many runs,
/// every row gets a new key, which keeps memory and time O(1).
class GeneratedKeys {
public:
    explicit GeneratedKeys(std::pmr::memory_resource* memory) : runs_(memory) {}

    [[nodiscard]] RowKey at(Index row) const noexcept {
        // Most lists have one run.
        const Run& run = row >= runs_.back().first ? runs_.back() : run_of(row);
        return run.key + static_cast<RowKey>(row - run.first);
    }
    void apply(const RowChange& change);

private:
    struct Run {
        Index first;
        RowKey key;
    };
    static constexpr std::size_t max_runs = 1024;

    [[nodiscard]] const Run& run_of(Index row) const noexcept;
    /// Makes a run start at `row`, and returns where in `runs_` it is.
    std::ptrdiff_t cut(Index row);
    void insert(Index row, Index count, RowKey key);
    void remove(Index row, Index count);
    RowKey fresh(Index count) noexcept;

    std::pmr::vector<Run> runs_;
    Index count_ = 0;
    RowKey next_ = 0;
};

}  // namespace uikit::detail
