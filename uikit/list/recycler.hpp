#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/id.hpp>
#include <uikit/list/virtual_list.hpp>

#include <cstddef>
#include <memory>
#include <optional>

// Threads: use a recycler only on the thread that owns its list. A ticket is a plain value, which
// any thread may hold.

namespace uikit {

/// One binding of a cell to an item. Keep it with a request that answers later, such as for an
/// icon, and trade it for the cell with `Recycler::cell_of`.
using Ticket = Id<struct TicketTag>;

/// How a `Recycler` drives the host's widgets. A cell is a number from 0: an index into an array
/// of the host's. Only `bind` is required. If one changes the list's rows, the update starts again.
struct RecyclerOptions {
    /// Which kind of cell a row needs. A cell is reused only for its own kind. It must not change
    /// the list.
    Callback<int(Index row)> type_of{};
    /// Makes the widget of a new cell.
    Callback<void(std::size_t cell, int type)> create{};
    /// Fills a cell from a row. It is called only when the cell gets another item, or the row is
    /// refreshed.
    Callback<void(std::size_t cell, Index row, Ticket ticket)> bind{};
    /// The size of a cell that was just bound, for a list with `measured` rows.
    Callback<float(std::size_t cell)> measure{};
    /// Shows a cell at a place. It is called when the cell was hidden, or its position, size,
    /// stickiness, phase or progress has changed. A new row alone does not call it, so ask
    /// `Recycler::row_of` for that. Keep a `sticky` or `held` cell over the others.
    Callback<void(std::size_t cell, const Placement& placement)> place{};
    /// Hides a cell, which is out of use until its next `place`.
    Callback<void(std::size_t cell)> hide{};
};

/// Shows a `VirtualList` in a retained UI, with only as many widgets as fit on screen.
class Recycler {
public:
    /// The list may be moved. If it is destroyed, the next update hides every cell.
    Recycler(VirtualList& list, RecyclerOptions options);
    Recycler(Recycler&&) noexcept;
    Recycler& operator=(Recycler&&) noexcept;
    ~Recycler();

    /// Brings the cells up to date with the list: once a frame, after `VirtualList::advance`.
    /// Allocates only when it needs more cells than ever before.
    void update();

    /// The cell, if it still holds the binding that `ticket` was given for.
    [[nodiscard]] std::optional<std::size_t> cell_of(Ticket ticket) const noexcept;
    /// The row that a cell shows, as for a click on its widget. `no_row` if the cell is hidden or
    /// its row is leaving, and from a rearrangement until the next update.
    [[nodiscard]] Index row_of(std::size_t cell) const noexcept;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit
