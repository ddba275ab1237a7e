#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/size_tree.hpp>
#include <uikit/list/rows.hpp>

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Which line each row is on, when every header takes a whole line and the cells between two
/// headers fill lines of their own. A lookup or an edit is O(log headers).
///
/// The host may report several edits after it has made them all, so it is not asked about new rows
/// when they arrive. They count as cells until `read`.
class HeaderIndex {
public:
    static constexpr std::size_t max_headers = std::size_t{1} << 22;

    /// The defaults stand for a header just before the list.
    struct Header {
        Index row = -1;
        Index line = -1;
        Index number = -1;  // among the headers
    };
    struct Neighbours {
        Header before;
        Header after;
    };

    explicit HeaderIndex(std::pmr::memory_resource* memory)
        : slots_(memory), unread_(memory), found_(memory) {}

    [[nodiscard]] bool empty() const noexcept { return slots_.empty(); }
    /// The last header for which `is_before` holds, and the first for which it does not.
    [[nodiscard]] Neighbours partition(CallbackRef<bool(const Header&)> is_before) const;
    /// The last header at or before a row, or a line.
    [[nodiscard]] Header above_row(Index row) const;
    [[nodiscard]] Header above_line(Index line) const;
    [[nodiscard]] Index line_of(Index row) const;
    [[nodiscard]] Index first_row(Index line) const;

    void set_columns(Index columns);
    /// Forgets every header. The next `read` asks about all the rows.
    void reset();
    /// Rows that were inserted, removed or moved.
    void apply(const RowChange& change);
    /// Finds the headers among the new rows of a list of `rows`, with one call of `header_of` for
    /// each. Returns false if there are more than `max_headers`.
    [[nodiscard]] bool read(Index rows, CallbackRef<Index(Index)> header_of);

private:
    void insert_rows(Index row, Index count);
    void remove_rows(Index row, Index count);
    [[nodiscard]] float slots_after(Index cells) const;
    /// Adds the header at `row`, or counts its slots again.
    void set(Index row);
    void refit_next(Index row);
    /// Fills `found_` with the headers among `rows`, in order. Gives up beyond `most`.
    bool find(RowRange rows, std::size_t most, CallbackRef<Index(Index)> header_of);

    // A cell takes one slot of the grid. A header's "size" is the slots that it takes: the empty
    // ones that end the line before it, and a whole line.
    SizeTree slots_;
    Index columns_ = 1;
    std::pmr::vector<RowRange> unread_;
    bool all_unread_ = false;
    std::pmr::vector<Index> found_;
};

}  // namespace uikit::detail
