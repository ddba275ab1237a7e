#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/tree_rows.hpp>

#include <memory_resource>
#include <span>

// Threads: use a tree only on the thread that owns the lists that show it.

namespace uikit {

/// Your own hierarchy. A node is its key, which is unique in the tree and is not `tree_root`. The
/// first two functions are required, and none may change the tree.
struct TreeViewOptions {
    /// How many children a node has. `tree_root` gives the number of nodes at the top level.
    Callback<Index(RowKey node)> child_count{};
    /// The key of one child of a node.
    Callback<RowKey(RowKey node, Index index)> child{};
    /// Makes each node at the top level the header of a section, which starts open.
    bool sections = false;
    /// Whether a node that has no row after a `rearrange` is still in the tree, or only filtered
    /// out. `Selection::hidden_count` counts it only then.
    Callback<bool(RowKey node)> exists{};
};

/// A tree of any depth, as rows. It asks only about the nodes that are shown, so your data stays
/// where it is. Change your data, then report it, also beneath a node that is closed.
///
///     uikit::TreeView tree({.child_count = count_of, .child = child_of});
///     list.show(tree);
class TreeView final : public TreeRows {
public:
    /// `memory` must outlive the tree.
    explicit TreeView(TreeViewOptions options,
                      std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Opens the way to a node and returns its row, or `no_row` if it is not there. `path` holds
    /// the keys from the top level down to that node. Each is sought among its parent's children.
    Index reveal(std::span<const RowKey> path);

    /// Reports that `parent` has `count` new children, from `index` on.
    void inserted(RowKey parent, Index index, Index count = 1);
    /// Reports that `count` children of `parent` are gone, with all that was beneath them. Nodes
    /// that `rearrange` or `open_to_depth` hid may be among those, so they are deselected.
    void removed(RowKey parent, Index index, Index count = 1);
    /// Reports that a node has new content, so a `Recycler` binds its row again.
    void changed(RowKey node);
    /// Sorts, moves, filters or replaces nodes: `change` does so. What was open, selected and in
    /// view is found again by key, among the first 8,388,608 rows. Every row is bound again.
    void rearrange(CallbackRef<void()> change);
};

}  // namespace uikit
