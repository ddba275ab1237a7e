#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/list/rows.hpp>

#include <concepts>
#include <memory>
#include <utility>

// Threads: use a tree only on the thread that owns the lists that show it.

namespace uikit {

namespace detail {
class TreeState;
}

/// The key of the node above a tree's top level, which has no row.
inline constexpr RowKey tree_root = no_key;

/// What one row of a tree shows.
struct TreeRow {
    RowKey key = no_key;  ///< `no_key` if there is no such row.
    RowKey parent = tree_root;
    Index parent_row = no_row;
    Index index = 0;     ///< Its place among its parent's children.
    Index children = 0;  ///< A row with children can be opened.
    int depth = 0;       ///< 0 at the top level.
    bool open = false;
    /// A header sticks to the top of the view, takes a whole line of a grid, and is never selected.
    bool header = false;
};

/// The player, or a call to `set_open` or `reveal`, has opened or closed one node.
struct Toggled {
    RowKey key = no_key;
    bool open = false;
};

/// Rows that open and close: a tree, collapsible sections, or a grid under headers. Make a
/// `TreeView` of your own nodes or a `GroupedView` of a sorted view, and give it to
/// `VirtualList::show`.
///
/// It stores about 130 bytes for each header and open node, and nothing for any other row, so a
/// node of a million children opens as quickly as a node of one. A node that is closed remembers
/// what was open and selected beneath it. A change takes a step for each stored node after it.
class TreeRows {
public:
    /// The number of rows, which are the nodes that have no closed node above them.
    [[nodiscard]] Index count() const noexcept;
    /// The node in `row`. A row that does not exist gives a `TreeRow` whose key is `no_key`.
    TreeRow operator[](Index row) const;

    /// Opens or closes the node in `row`, and returns whether that changed it. A node with no
    /// children does not open.
    bool set_open(Index row, bool open);
    bool toggle(Index row) { return set_open(row, !(*this)[row].open); }
    /// Opens the top `depth` levels and closes all others, so 0 closes everything. It looks at
    /// every node of those levels, up to 4,194,304, and publishes no `Toggled`.
    void open_to_depth(int depth);

    /// Calls `listener` with each `Toggled`, once the rows have changed: the time to load a node's
    /// children, or to save which nodes are open.
    template <std::same_as<Toggled> Event, detail::ListenerOf<Event> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return toggles().subscribe(std::move(listener), options);
    }

protected:
    explicit TreeRows(std::shared_ptr<detail::TreeState> state) noexcept;
    TreeRows(TreeRows&& other) noexcept;
    TreeRows& operator=(TreeRows&& other) noexcept;
    ~TreeRows();

    /// Shared, so that a call can outlast a listener that destroys the tree.
    template <class State>
    [[nodiscard]] std::shared_ptr<State> state() const noexcept {
        return std::static_pointer_cast<State>(state_);
    }

private:
    friend class VirtualList;

    [[nodiscard]] Signal<Toggled>& toggles() const noexcept;
    /// Tells the lists that the rows are gone.
    void release() noexcept;

    std::shared_ptr<detail::TreeState> state_;
};

}  // namespace uikit
