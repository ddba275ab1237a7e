#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/rows.hpp>

#include <cstddef>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

namespace uikit::detail {

/// Which row of a tree is which node. Only the nodes that are open or are headers are stored, and
/// those above them: any other child is just a part of its parent's count.
///
/// A lookup is a binary search at each level. A change adjusts the stored nodes that follow it at
/// each level. Nothing here is recursive, or calls the host.
class TreeNodes {
public:
    /// A node to store. In a list of seeds, parents come first and siblings are in order.
    struct Seed {
        RowKey key = no_key;
        RowKey parent = no_key;
        Index index = 0;  // among its parent's children
        Index children = 0;
        bool open = false;
        bool header = false;
    };
    struct Node {
        explicit Node(std::pmr::memory_resource* memory) : branches(memory) {}

        RowKey key = no_key;
        Node* parent = nullptr;
        Index index = 0;
        Index children = 0;
        Index offset = 0;  // its row, counted from its parent's first child
        Index rows = 0;    // beneath it, when it is open
        int depth = -1;
        bool open = true;
        bool header = false;
        std::pmr::vector<Node*> branches;  // the children that are stored, in order
    };
    /// One child of `parent`, and its node if that is stored.
    struct Spot {
        Node* parent = nullptr;
        Index index = 0;
        Node* node = nullptr;
    };
    /// A row of the list, or one that is counted from the first child of the closed node `under`.
    struct Row {
        Index row = 0;
        RowKey under = no_key;
    };

    explicit TreeNodes(std::pmr::memory_resource* memory);
    TreeNodes(const TreeNodes&) = delete;
    TreeNodes& operator=(const TreeNodes&) = delete;

    /// The node above the top level. Its key is `no_key`, and it is always open.
    [[nodiscard]] Node& root() const noexcept { return *root_; }
    /// The number of stored nodes, without the root.
    [[nodiscard]] std::size_t size() const noexcept { return nodes_.size() - 1; }
    [[nodiscard]] Node* find(RowKey key) const noexcept;
    /// The child in `row`, which is counted from the first child of `top`, and exists.
    [[nodiscard]] Spot locate(Node& top, Index row) const noexcept;
    /// The row of a child. `index` may be the number of children.
    [[nodiscard]] static Row row_of(const Node& parent, Index index) noexcept;
    /// Where in `parent.branches` the first stored child from `index` on is.
    [[nodiscard]] static std::size_t first_branch(const Node& parent, Index index) noexcept;
    /// How many more children the tree has room for.
    [[nodiscard]] Index room() const noexcept { return max_rows - all_children_; }

    /// Adds `count` children at `index`, and stores `seeds`, which lie among or beneath them. With
    /// a `count` of 0, stores the child that is at `index` already.
    void insert(Node& parent, Index index, Index count, std::span<const Seed> seeds = {});
    /// Removes children, and calls `gone` for each stored node among or beneath them.
    void remove(Node& parent, Index index, Index count, CallbackRef<void(RowKey)> gone);
    void set_open(Node& node, bool open) noexcept;
    /// Stops storing a closed node that has no branches.
    void forget(Node& node) noexcept;
    void clear() noexcept;

private:
    /// Works out the offsets of the branches from `first` on, and the node's rows.
    static void count_rows(Node& node, std::size_t first) noexcept;
    /// The same, and then for each node above whose rows that changes.
    void recount(Node& node, std::size_t first) noexcept;

    mutable std::pmr::unordered_map<RowKey, Node> nodes_;
    Node* root_;
    Index all_children_ = 0;
    // The run of children with no node that `locate` last found, since rows are read in order.
    mutable RowRange run_{};
    mutable Spot run_start_{};
};

}  // namespace uikit::detail
