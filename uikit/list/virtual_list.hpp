#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/list/detail/replacement.hpp>
#include <uikit/list/list_options.hpp>
#include <uikit/list/placement.hpp>
#include <uikit/list/rows.hpp>
#include <uikit/list/selection.hpp>

#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>

namespace uikit {

class SortedView;
class TreeRows;

namespace detail {
class Pager;
}

/// A scroll position, as plain data to keep or to write to a file.
struct ListPosition {
    std::optional<RowKey> key{};  ///< The first row in view, if the host gives keys.
    Index row = 0;                ///< The same row, for when there is no key or it is not found.
    float offset = 0;             ///< How much of that row is scrolled out.
    float row_size = 0;           ///< That row's measured size, or 0.
    bool at_end = false;          ///< Whether the list was following its end.
};

/// The host's own identity for its rows. No function may change the list.
struct RowKeys {
    /// The key of the item that a row shows.
    Callback<RowKey(Index)> key_of{};
    /// The row with a key, or `no_row`. Without this function, finding a key reads every row's.
    Callback<Index(RowKey)> row_of{};
    /// Whether an item that has no row after a `rearrange` is only filtered out, and not deleted.
    /// `Selection::hidden_count` counts it only then.
    Callback<bool(RowKey)> exists{};
};

enum class Edge { start, end };

/// An edge has come within `ListOptions::near_rows` of the viewport: the time to load a page.
struct NearEdge {
    Edge edge = Edge::end;
};

/// The player pulled the rows past their start by `ListOptions::pull_to_refresh`, and let go. Fetch
/// what is new, then call `VirtualList::set_refreshing(false)`.
struct PulledToRefresh {};

/// The player has dragged the held row at `from` over the place `to`. Move the item there and
/// report that as usual, or do nothing to refuse.
struct RowDragged {
    Index from = 0;
    Index to = 0;
};

/// The player let go of a row that was picked up at `from` and is at `to`: the time to save the
/// order.
struct RowDropped {
    Index from = 0;
    Index to = 0;
};

namespace detail {
using ListSignals =
    std::tuple<Signal<NearEdge>, Signal<PulledToRefresh>, Signal<RowDragged>, Signal<RowDropped>>;
}

/// A navigation key. Directions are as on screen, whatever the axis.
enum class Move { up, down, left, right, page_up, page_down, home, end };

/// The scrolling, layout and selection of a list or a grid, exact to the pixel at any length. It
/// holds no items and draws nothing: give it to `imgui::list` or to a `Recycler`, or draw
/// `placements()` yourself.
///
/// With equal rows, a call is O(1) apart from the rows that it lays out. With measured rows it is
/// O(log measured). Use a list on one thread. A list that was moved from can only be assigned to.
class VirtualList {
public:
    /// `memory` must outlive the list.
    explicit VirtualList(const ListOptions& options = {},
                         std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    VirtualList(VirtualList&&) noexcept;
    VirtualList& operator=(VirtualList&&) noexcept;
    ~VirtualList();

    /// The options as last set, with the current count.
    [[nodiscard]] const ListOptions& options() const noexcept;
    /// Replaces every option, the count too, and keeps the reader's place. A new `row_size` or
    /// `axis` forgets all measurements.
    void set_options(const ListOptions& options);
    void set_row_size(float size);

    // Each frame. `imgui::list` does all of this itself.

    /// Sets the size of the area that shows the rows. A negative size counts as 0.
    void set_viewport(float width, float height);
    /// Advances all that moves, then publishes any `RowDragged`, `NearEdge` or change of selection.
    /// A negative step counts as 0.
    void advance(double seconds);
    /// What to draw, from back to front: any leaving rows, the rows in view and the overscan in
    /// order, any that are sliding away or held, then the sticky header if there is one. The span
    /// is untouched until the next call, so rows may be measured while it is walked.
    [[nodiscard]] std::span<const Placement> placements() const;
    /// Reports a row's real size (1 if it is less), in a list with `measured` rows. A row that is
    /// gone is ignored.
    void measure(Index row, float size);
    [[nodiscard]] bool is_measured(Index row) const;

    // Rows. Change your data, then report it. What the user is reading stays where it is, and
    // selection, focus and measurements stay with their items.

    [[nodiscard]] Index count() const noexcept;
    /// Adds or removes rows at the end.
    void set_count(Index count);
    void insert(Index row, Index count = 1);
    void remove(Index row, Index count = 1);
    /// Reports that the row at `from` is now at `to`.
    void move(Index from, Index to);
    /// Reports that rows have new content, so a `Recycler` binds again those that exist.
    void refresh(Index row, Index count = 1);
    /// Sorts or filters the rows: `change` does so, and returns the new count. Items are
    /// found again by key, and are not refreshed; with no keys from the host, every row is new. The
    /// focused row stays in place if it is in view, or else the first in view that remains.
    void rearrange(CallbackRef<Index()> change);
    /// Puts `fresh` in the place of `items`, the vector or deque that the list shows and its keys
    /// read. It keeps what `rearrange` keeps, and refreshes the items that are no longer `==`. An
    /// item that `fresh` lacks is gone, and so is deselected.
    template <class Items>
    void replace(Items& items, std::type_identity_t<Items> fresh) {
        detail::with_replacement(items, fresh, [&](const detail::Replacement& both) {
            replace_items(both, items.size());
        });
    }

    /// Gives the rows keys, by which `rearrange` and `restore` find their items again.
    void set_keys(RowKeys keys);
    /// Takes count, keys and changes from `view` from now on. Report changes to the view, and not
    /// to the list. Either may be moved. If the view is destroyed or assigned to, the list becomes
    /// empty.
    void show(SortedView& view);
    /// The same for a `TreeView` or a `GroupedView`, whose headers become the list's sections.
    void show(TreeRows& tree);
    /// The tree that the list shows, or null.
    [[nodiscard]] TreeRows* tree() const noexcept;
    /// The host's key for a row, or else one that the list makes up and keeps with the row. A row
    /// that does not exist gives `no_key`.
    [[nodiscard]] RowKey key(Index row) const;
    /// Makes section headers stick. `header_of` gives the last header at or before a row, or
    /// `no_row`. In a grid, a header takes a whole line. A loop cannot have sections.
    void set_sections(Callback<Index(Index)> header_of);
    /// Whether `row` is a section header, which takes the focus but is never picked.
    [[nodiscard]] bool is_header(Index row) const;

    // Scrolling. Positive distances go towards the end.

    void scroll_by(double pixels);
    /// Scrolls to `row` over `seconds`. The arrival is exact even if the rows there are yet to be
    /// measured or the viewport is yet to be set. A row beyond either end means the row at that
    /// end.
    void scroll_to(Index row, Align align = Align::start, float seconds = 0);
    /// Scrolls by whole rows (lines of a grid), to where `snap` would rest: a carousel's arrows.
    void step(Index rows, float seconds = 0);
    /// Scrolls with a finger or a pointer. Call it every frame of the drag, before `advance`.
    void drag(double pixels);
    /// Ends the drag, and glides on at its speed. It may publish `PulledToRefresh`.
    void release();
    /// Scrolls as a scrollbar does: 0 is exactly the start, and 1 exactly the end. NaN does
    /// nothing.
    void scroll_to_fraction(double fraction);
    [[nodiscard]] double fraction() const;

    [[nodiscard]] ListPosition position() const;
    /// Scrolls back to a saved `position`, among the rows that the list has now.
    void restore(const ListPosition& position);

    /// The rows that the viewport shows any part of. In a loop, take them modulo `count()`.
    [[nodiscard]] RowRange visible() const;
    /// The row that is drawn on top at a point of the viewport, or `no_row`.
    [[nodiscard]] Index row_at(float x, float y) const;
    /// The distance from the start of the viewport to where `row` starts at rest, or the nearest
    /// row that exists. It is exact within 2^53 pixels.
    [[nodiscard]] double offset_of(Index row) const;
    /// The viewport's size along the axis: 0 until `set_viewport`.
    [[nodiscard]] float viewport_length() const noexcept;
    /// The length of all rows with their spacing and padding, estimates included.
    [[nodiscard]] double content_size() const;
    [[nodiscard]] Index columns() const noexcept;
    [[nodiscard]] bool at_start() const;
    [[nodiscard]] bool at_end() const;
    /// Whether the list is scrolling: a drag, a glide, a snap or a spring is under way.
    [[nodiscard]] bool moving() const noexcept;
    /// Whether the next frame may look different with no input, so that the game must draw it.
    [[nodiscard]] bool animating() const;

    // Overscroll, and pull to refresh.

    /// The gap that overscroll has opened before the first row, or minus the gap after the last.
    [[nodiscard]] float overscroll() const noexcept;
    /// Whether the list is waiting for the game to answer a `PulledToRefresh`.
    [[nodiscard]] bool refreshing() const noexcept;
    /// While `refreshing`, a list that is at its start keeps the gap open. It shows the rows that
    /// arrive there until the next `advance`, unless they are history: see `loading_rows`.
    void set_refreshing(bool refreshing) noexcept;

    // Drag to reorder. `x` and `y` are the pointer's position in the viewport.

    /// Picks up `row` and focuses it. Returns false for a header or a row that does not exist, or
    /// if a row is held already.
    bool grab(Index row, float x, float y);
    /// Moves the held row with the pointer, and may publish `RowDragged`. While the pointer is near
    /// an end of the viewport, `advance` scrolls that way.
    void carry(float x, float y);
    /// Lets go of the held row where it is, and publishes `RowDropped`.
    void drop();
    /// Cancels the drag: lets go, and publishes a `RowDragged` back to where the row was picked up.
    void put_back();
    /// The row that is being dragged, or `no_row`. If that row is removed, the drag just ends.
    [[nodiscard]] Index held() const noexcept;

    /// Calls `listener` with each `NearEdge`, `PulledToRefresh`, `RowDragged` or `RowDropped`. An
    /// edge is not repeated until rows arrive there, or the user has left it and come back.
    template <class Event, detail::ListenerOf<Event> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return std::get<Signal<Event>>(signals()).subscribe(std::move(listener), options);
    }

    // Selection and focus.

    [[nodiscard]] Selection& selection() noexcept;
    [[nodiscard]] const Selection& selection() const noexcept;
    /// Moves the focus, picks that row and scrolls it into view. With no focus, an arrow starts at
    /// the first row in view. Returns false if there is no row that way. In a tree, right opens a
    /// node or enters it, and left closes it or goes to its parent. With `snap`, a move starts from
    /// the row that the list has been scrolled to.
    bool navigate(Move move, Pick how = Pick::replace);

private:
    friend class Recycler;
    friend class detail::Pager;

    [[nodiscard]] detail::ListSignals& signals() const noexcept;
    /// The state, with its layout up to date with the edits.
    [[nodiscard]] detail::ListState& settled() const;
    void replace_items(const detail::Replacement& replacement, std::size_t old_count);
    /// What `navigate` returns, if `move` is one that a tree has a meaning for.
    std::optional<bool> navigate_tree(Move move, Pick how);

    std::unique_ptr<detail::ListState> state_;
};

}  // namespace uikit
