#pragma once

#include <uikit/list/rows.hpp>

#include <cstddef>
#include <optional>

// Threads: these types are plain values, which any thread may use.

namespace uikit {

enum class Axis { vertical, horizontal };

/// Where in the viewport a row comes to rest. `nearest` scrolls as little as shows all of it.
enum class Align { start, center, end, nearest };

enum class SelectionMode { none, single, multiple };

/// Sizes are in pixels, or any unit as fine. In a horizontal list, a row's size is its width. A
/// value below its range is raised to it, except that a `row_size` of 0 or less, as from a
/// minimised window, keeps the size that the list has.
struct ListOptions {
    Index count = 0;      ///< From 0 to `max_rows`.
    float row_size = 20;  ///< At least 1. With `measured`, the estimate for rows not yet measured.
    Axis axis = Axis::vertical;
    float spacing = 0;  ///< Between rows, and between a grid's columns.
    float padding = 0;  ///< Around all the rows.
    int overscan = 0;   ///< Rows (lines of a grid) to lay out beyond each end of the viewport.

    /// Whether rows differ in size, as `VirtualList::measure` reports. A grid cannot be measured.
    bool measured = false;
    /// Beyond this many measured rows, the measurements farthest from the viewport are forgotten.
    /// Each takes 40 bytes. Those of the rows in and near the viewport are always kept.
    std::size_t max_measured = 65'536;

    /// Setting `columns` or `cell_size` makes a grid. With only `cell_size`, a line holds as many
    /// cells as fit.
    int columns = 0;
    float cell_size = 0;   ///< Across the axis. With only `columns`, cells share the space.
    bool stretch = false;  ///< Widen cells to use up what is left of a line.

    SelectionMode selection = SelectionMode::none;

    bool follow_start = false;  ///< While at the start, stay there whatever changes: a feed.
    bool follow_end = false;    ///< Begin at the end, and while there, stay there: a chat.
    bool loop = false;          ///< The first row follows the last: a carousel.
    /// When scrolling stops, bring the nearest row to the `start`, `center` or `end`.
    std::optional<Align> snap{};
    float glide_seconds = 1;  ///< How long a fling takes to stop. 0 turns inertia off.
    Index near_rows = 5;      ///< How few rows from an edge the list publishes `NearEdge`.

    /// How many rows at the start are not content, such as "Loading...". Rows that arrive below
    /// them are history, so the content stays in place. It is at least 1 with `follow_end`, and
    /// when a whole view of rows arrives under an unfocused first row.
    Index loading_rows = 0;
    bool rest_at_end = false;  ///< Rows too few to fill the viewport rest at its end: a chat.

    /// The size of a section header, in a list that is not `measured`. 0 means `row_size`.
    float header_size = 0;
    bool skip_headers = false;  ///< Arrow keys step over section headers, which are only labels.

    /// How long a row takes to arrive, leave or move: see `RowPhase`. With 0, or in a loop, rows
    /// change at once.
    float motion_seconds = 0;
    bool overscroll = false;  ///< A drag or a fling goes past either end, and springs back.
    /// How far a drag must pull the rows past their start to publish `PulledToRefresh`, and the
    /// gap that then stays open. 0 turns it off.
    float pull_to_refresh = 0;
};

}  // namespace uikit
