#pragma once

#include <uikit/list/detail/size_tree.hpp>
#include <uikit/list/list_options.hpp>

#include <memory_resource>

namespace uikit::detail {

/// How far apart a list's lines are. A line is a row, or one line of a grid's cells. In a loop,
/// line numbers run on past both ends.
///
/// Nothing here is an offset from the top, which a double cannot hold to the pixel. Distances are
/// between two lines, subtracted as integers first, so they are exact whenever the two are near.
struct Geometry {
    static constexpr float largest_size = 1e7F;
    static constexpr Index max_columns = 65'536;

    explicit Geometry(std::pmr::memory_resource* memory) : sizes(memory) {}

    [[nodiscard]] Index lines() const noexcept { return line_of(options.count + columns - 1); }
    [[nodiscard]] Index line_of(Index row) const noexcept {
        return columns > 1 ? row / columns : row;  // a division is slow, and most lists need none
    }
    /// The line in [0, lines) that `line` repeats.
    [[nodiscard]] Index wrap(Index line) const noexcept;
    [[nodiscard]] double size(Index line) const noexcept {
        return options.measured ? measured_size(line) : options.row_size;
    }
    /// From the start of one line to the start of another, which may be `lines()`.
    [[nodiscard]] double distance(Index from, Index to) const noexcept {
        return options.measured ? measured_distance(from, to) : span(to - from);
    }
    /// The line at `offset` from the start of `from`, or the nearest there is. The spacing after a
    /// line counts as part of it. The list must not be empty.
    [[nodiscard]] Index line_at(Index from, double offset) const;
    [[nodiscard]] double content_size() const noexcept;

    /// Works out `columns` and `cell_size` from the options and `breadth`.
    void reflow() noexcept;

    ListOptions options;
    SizeTree sizes;
    double length = 0;   // of the viewport, along the axis
    double breadth = 0;  // and across it
    Index columns = 1;
    double cell_size = 0;

private:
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
