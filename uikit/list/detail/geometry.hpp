#pragma once

#include <uikit/list/detail/header_index.hpp>
#include <uikit/list/detail/size_tree.hpp>
#include <uikit/list/list_options.hpp>
#include <uikit/list/placement.hpp>

#include <algorithm>
#include <memory_resource>

namespace uikit::detail {

/// How far apart a list's lines are. A line is a row, one line of a grid's cells, or a header over
/// them. In a loop, line numbers run on past both ends.
///
/// Nothing here is an offset from the top, which a double cannot hold to the pixel. Distances are
/// between two lines, subtracted as integers first, so they are exact whenever the two are near.
struct Geometry {
    static constexpr float largest_size = 1e7F;
    static constexpr Index max_columns = 65'536;

    explicit Geometry(std::pmr::memory_resource* memory) : sizes(memory), headers(memory) {}

    /// Whether there are headers that are laid out unlike the other rows.
    [[nodiscard]] bool grouped() const noexcept { return !headers.empty(); }
    [[nodiscard]] Index lines() const noexcept {
        return grouped() ? headers.line_of(options.count - 1) + 1
                         : whole_lines_in(options.count + columns - 1);
    }
    [[nodiscard]] Index line_of(Index row) const noexcept {
        return grouped() ? headers.line_of(row) : whole_lines_in(row);
    }
    [[nodiscard]] Index whole_lines_in(Index cells) const noexcept {
        return columns > 1 ? cells / columns
                           : cells;  // a division is slow, and most lists need none
    }
    /// The first row of a line in [0, lines]. That of `lines()` is the count.
    [[nodiscard]] Index first_row(Index line) const noexcept {
        return std::min(grouped() ? headers.first_row(line) : line * columns, options.count);
    }
    /// Whether `line` is one of `headers`.
    [[nodiscard]] bool is_header(Index line) const noexcept {
        return grouped() && headers.above_line(line).line == line;
    }
    [[nodiscard]] Index loading_rows() const noexcept {
        return std::max<Index>(options.loading_rows, options.follow_end ? 1 : 0);
    }
    /// The line in [0, lines) that `line` repeats.
    [[nodiscard]] Index wrap(Index line) const noexcept;
    [[nodiscard]] double size(Index line) const noexcept {
        return uneven() ? measured_size(line) : options.row_size;
    }
    /// From the start of one line to the start of another, which may be `lines()`.
    [[nodiscard]] double distance(Index from, Index to) const noexcept {
        return uneven() ? measured_distance(from, to) : span(to - from);
    }
    /// The line at `offset` from the start of `from`, or the nearest there is. The spacing after a
    /// line counts as part of it. The list must not be empty.
    [[nodiscard]] Index line_at(Index from, double offset) const;
    [[nodiscard]] double content_size() const noexcept;
    /// The first row of a line, with all of its place but `y`.
    [[nodiscard]] Placement first_cell(Index line) const noexcept;
    [[nodiscard]] float x_of(Index column) const noexcept {
        return static_cast<float>(options.padding +
                                  static_cast<double>(column) * (cell_size + options.spacing));
    }

    /// Works out `columns` and `cell_size` from the options and `breadth`.
    void reflow();

    ListOptions options;
    SizeTree sizes;
    HeaderIndex headers;  // empty if rows are measured
    double length = 0;    // of the viewport, along the axis
    double breadth = 0;   // and across it
    Index columns = 1;
    double cell_size = 0;

private:
    // Below, a header counts as a line that was measured at `header_size`.
    [[nodiscard]] bool uneven() const noexcept { return options.measured || grouped(); }
    [[nodiscard]] double header_size() const noexcept {
        return options.header_size > 0 ? options.header_size : options.row_size;
    }
    [[nodiscard]] SizeTree::Prefix prefix_of_headers(Index count) const noexcept {
        return {count, static_cast<double>(count) * header_size()};
    }
    [[nodiscard]] double measured_size(Index line) const noexcept;
    [[nodiscard]] double measured_distance(Index from, Index to) const noexcept;
    [[nodiscard]] SizeTree::Prefix measured_before(Index line) const noexcept;
    /// The length of `count` lines, each with its spacing, if none is measured.
    [[nodiscard]] double span(Index count) const noexcept {
        return static_cast<double>(count) * options.row_size +
               static_cast<double>(count) * options.spacing;
    }
    [[nodiscard]] double span(Index count, SizeTree::Prefix from,
                              SizeTree::Prefix to) const noexcept;
    [[nodiscard]] SizeTree::Neighbours measured_around(Index from, double offset) const;
    [[nodiscard]] Index line_in_lap(Index from, double offset) const;
};

}  // namespace uikit::detail
