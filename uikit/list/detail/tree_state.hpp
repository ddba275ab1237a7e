#pragma once

#include <uikit/list/detail/row_source.hpp>
#include <uikit/list/detail/tree_nodes.hpp>
#include <uikit/list/tree_rows.hpp>

#include <memory_resource>
#include <span>

namespace uikit::detail {

/// The work behind `TreeRows`: opens and closes nodes, and turns changes among a node's children
/// into changes of rows. A derived class says what the nodes are.
class TreeState : public RowSource {
public:
    using Node = TreeNodes::Node;
    using Seed = TreeNodes::Seed;

    explicit TreeState(std::pmr::memory_resource* resource);

    [[nodiscard]] Index count() const noexcept final { return nodes.root().rows; }
    [[nodiscard]] RowKey key_at(Index row) const final { return key_under(no_key, row); }
    [[nodiscard]] TreeState* tree() noexcept final { return this; }

    /// The key of a row that is counted from the first child of the stored node `node`.
    [[nodiscard]] RowKey key_under(RowKey node, Index row) const;
    [[nodiscard]] TreeRow describe(Index row) const;
    /// The row of a stored node, or `no_row` if it is not shown.
    [[nodiscard]] Index row_of_node(RowKey key) const noexcept;
    [[nodiscard]] virtual bool has_headers() const noexcept = 0;
    /// The last header at or before `row`, or `no_row`.
    [[nodiscard]] Index header_of(Index row) const noexcept;
    /// Visits the headers among `rows`, in order.
    void each_header(RowRange rows, CallbackRef<void(Index)> visit) const;

    /// Returns whether that changed anything. Publishes `toggles` last.
    bool set_open(Index row, bool open);
    virtual void open_to_depth(int depth) = 0;

    std::pmr::memory_resource* memory;
    TreeNodes nodes;
    Signal<Toggled> toggles;
    TreeRows* owner = nullptr;

protected:
    /// The key of a child that has no node.
    [[nodiscard]] virtual RowKey child_key(const Node& parent, Index index) const = 0;
    /// The number of children of a child that has no node.
    [[nodiscard]] virtual Index children_of(RowKey key) const = 0;
    /// Brings the node of a closed child into being or up to date. Null if it cannot be opened.
    virtual Node* prepare_to_open(TreeNodes::Spot spot) { return spot.node; }
    virtual void note_toggle(const Node& /*node*/) {}

    // As those of `TreeNodes`, and tell the lists.
    void insert(Node& parent, Index index, Index count, std::span<const Seed> seeds = {});
    void remove(Node& parent, Index index, Index count);
    /// Replaces all nodes. The lists have been told that the rows are about to be rearranged.
    void replant(Index top_level, std::span<const Seed> seeds);
    /// Tells the lists that a node's own row looks different.
    void redraw(RowKey key);

private:
    void close(Node& node, Index row);
};

}  // namespace uikit::detail
