#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/list/list_options.hpp>
#include <uikit/list/rows.hpp>
#include <uikit/list/selection.hpp>

#include <concepts>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>

namespace uikit {

class SortedView;

/// Where to draw one row, in pixels from the viewport's top left corner.
struct Placement {
    Index row = 0;
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;
    bool sticky = false;  ///< The section header that stays in view, over the rows.
};

/// A scroll position, as plain data to keep or to write to a file.
struct ListPosition {
    std::optional<RowKey> key{};  ///< The first row in view, if the host gives keys.
    Index row = 0;                ///< The same row, for when there is no key or it is not found.
    float offset = 0;             ///< How much of that row is scrolled out.
    float row_size = 0;           ///< What it measured, or 0.
    bool at_end = false;          ///< It was following the end.
};

/// The host's own identity for its rows. Both functions only read.
struct RowKeys {
    Callback<RowKey(Index)> key_of{};
    /// `no_row` for a key that no row has. Without it, finding a key reads every row's.
    Callback<Index(RowKey)> row_of{};
};

enum class Edge { start, end };

/// An edge has come within `ListOptions::near_rows` of the viewport: the time to load a page.
struct NearEdge {
    Edge edge = Edge::end;
};

/// A navigation key. Directions are as on screen, whatever the axis.
enum class Move { up, down, left, right, page_up, page_down, home, end };

/// The scrolling, layout and selection of a list or a grid, exact to the pixel at any length. It
/// holds no items and draws nothing: give it to `imgui::list` or to a `Recycler`, or draw
/// `placements()` yourself.
///
/// With equal rows, a call is O(1) apart from the rows that it lays out. With measured rows it is
/// O(log measured). A list belongs to one thread. One that was moved from can only be assigned to.
class VirtualList {
public:
    /// `memory` must outlive the list.
    explicit VirtualList(const ListOptions& options = {},
                         std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    VirtualList(VirtualList&&) noexcept;
    VirtualList& operator=(VirtualList&&) noexcept;
    ~VirtualList();

    /// As last set, with the current count.
    [[nodiscard]] const ListOptions& options() const noexcept;
    /// Keeps the reader's place. A new `row_size` or `axis` forgets all measurements.
    void set_options(const ListOptions& options);
    void set_row_size(float size);

    // Each frame. `imgui::list` does all of this itself.

    void set_viewport(float width, float height);
    /// Advances inertia, animation and snapping, then publishes any `NearEdge`.
    void advance(double seconds);
    /// The rows in view and the overscan, in order, then the sticky header if there is one. The
    /// span is untouched until the next call, so rows may be measured while it is walked.
    [[nodiscard]] std::span<const Placement> placements() const;
    /// Reports a row's real size (1 if it is less), in a list with `measured` rows.
    void measure(Index row, float size);
    [[nodiscard]] bool is_measured(Index row) const;

    // Rows. Report each change after making it. What the user is reading stays where it is, and
    // selection, focus and measurements stay with their items.

    [[nodiscard]] Index count() const noexcept;
    /// Adds or removes rows at the end.
    void set_count(Index count);
    void insert(Index row, Index count = 1);
    void remove(Index row, Index count = 1);
    /// The row at `from` is now at `to`.
    void move(Index from, Index to);
    /// The rows have new content, so a `Recycler` binds them again.
    void refresh(Index row, Index count = 1);
    /// Sorts, filters or replaces the rows: `change` does so, and returns the new count. Items are
    /// found again by key; with no keys from the host, every row is new. The focused row stays in
    /// place if it is in view, or else the first in view that remains.
    void rearrange(CallbackRef<Index()> change);

    void set_keys(RowKeys keys);
    /// Takes count, keys and changes from `view` from now on. Either may be moved or destroyed.
    /// The calls above that add, remove or reorder rows are then mistakes.
    void show(SortedView& view);
    /// The host's key for a row, or else one that the list makes up and keeps with the row.
    [[nodiscard]] RowKey key(Index row) const;
    /// Makes section headers stick. `header_of` gives the last header at or before a row, or
    /// `no_row`, and only reads. Not for grids or loops.
    void set_sections(Callback<Index(Index)> header_of);
    /// Navigation steps over headers.
    [[nodiscard]] bool is_header(Index row) const;

    // Scrolling. Positive distances go towards the end.

    void scroll_by(double pixels);
    /// Arrives after `seconds`, and is exact even if the rows there are yet to be measured or the
    /// viewport is yet to be set. A row beyond either end means the row at that end.
    void scroll_to(Index row, Align align = Align::start, float seconds = 0);
    /// Goes by whole rows (lines of a grid), to where `snap` would rest: a carousel's arrows.
    void step(Index rows, float seconds = 0);
    /// Scrolls with a finger or a pointer. Call it every frame of the drag, before `advance`.
    void drag(double pixels);
    /// Ends the drag, and glides on at its speed.
    void release();
    /// For a scrollbar: 0 is exactly the start, and 1 exactly the end.
    void scroll_to_fraction(double fraction);
    [[nodiscard]] double fraction() const;

    [[nodiscard]] ListPosition position() const;
    /// Call it once the rows are there.
    void restore(const ListPosition& position);

    /// The rows that the viewport shows any part of. In a loop, take them modulo `count()`.
    [[nodiscard]] RowRange visible() const;
    /// From the start of the viewport to the start of any row. Exact within 2^53 pixels.
    [[nodiscard]] double offset_of(Index row) const;
    /// Of all rows with their spacing and padding, estimates included.
    [[nodiscard]] double content_size() const noexcept;
    [[nodiscard]] Index columns() const noexcept;
    [[nodiscard]] bool at_start() const;
    [[nodiscard]] bool at_end() const;
    /// Whether a drag, a glide or a snap is under way.
    [[nodiscard]] bool moving() const noexcept;

    /// Hears `NearEdge`. One for an edge is not repeated until rows arrive there, or the user has
    /// left it and come back.
    template <std::same_as<NearEdge> Event, detail::ListenerOf<Event> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return near_edges().subscribe(std::move(listener), options);
    }

    // Selection and focus.

    [[nodiscard]] Selection& selection() noexcept;
    [[nodiscard]] const Selection& selection() const noexcept;
    /// Moves the focus, picks that row and scrolls it into view. With no focus, an arrow starts at
    /// the first row in view. Returns false if there is no row that way.
    bool navigate(Move move, Pick how = Pick::replace);

private:
    friend class Recycler;

    [[nodiscard]] Signal<NearEdge>& near_edges() const noexcept;

    std::unique_ptr<detail::ListState> state_;
};

}  // namespace uikit
