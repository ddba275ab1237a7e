#include <uikit/list/detail/tree_state.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

Index row_of_stored(const TreeNodes::Node& node) noexcept {
    if (node.parent == nullptr) return no_row;
    const TreeNodes::Row at = TreeNodes::row_of(*node.parent, node.index);
    return at.under == no_key ? at.row : no_row;
}

}  // namespace

TreeState::TreeState(std::pmr::memory_resource* resource)
    : RowSource(resource), memory(resource), nodes(resource), toggles(resource) {}

RowKey TreeState::key_under(RowKey node, Index row) const {
    Node* const top = node == no_key ? &nodes.root() : nodes.find(node);
    if (top == nullptr || row < 0 || row >= top->rows) return no_key;
    const TreeNodes::Spot spot = nodes.locate(*top, row);
    return spot.node != nullptr ? spot.node->key : child_key(*spot.parent, spot.index);
}

TreeRow TreeState::describe(Index row) const {
    if (row < 0 || row >= count()) return {};
    const auto [parent, index, node] = nodes.locate(nodes.root(), row);
    TreeRow described{.parent = parent->key,
                      .parent_row = row_of_stored(*parent),
                      .index = index,
                      .depth = parent->depth + 1,
                      .open = node != nullptr && node->open,
                      .header = node != nullptr && node->header};
    described.key = node != nullptr ? node->key : child_key(*parent, index);
    described.children = described.open ? node->children : children_of(described.key);
    return described;
}

Index TreeState::row_of_node(RowKey key) const noexcept {
    const Node* const node = nodes.find(key);
    return node != nullptr ? row_of_stored(*node) : no_row;
}

Index TreeState::header_of(Index row) const noexcept {
    const auto& top = nodes.root().branches;
    const auto after = std::ranges::upper_bound(top, row, {}, &Node::offset);
    return after != top.begin() && after[-1]->header ? after[-1]->offset : no_row;
}

void TreeState::each_header(RowRange rows, CallbackRef<void(Index)> visit) const {
    const auto& top = nodes.root().branches;
    for (auto node = std::ranges::lower_bound(top, rows.first, {}, &Node::offset);
         node != top.end() && (*node)->header && (*node)->offset < rows.end; ++node) {
        visit((*node)->offset);
    }
}

bool TreeState::set_open(Index row, bool open) {
    if (row < 0 || row >= count()) return false;
    const TreeNodes::Spot spot = nodes.locate(nodes.root(), row);
    if (open == (spot.node != nullptr && spot.node->open)) return false;
    Node* const node = open ? prepare_to_open(spot) : spot.node;
    if (node == nullptr) return false;

    const RowKey key = node->key;
    nodes.set_open(*node, open);
    note_toggle(*node);
    if (open) {
        const RowChange change{RowChange::Kind::inserted, row + 1, node->rows};
        to_lists.publish({SourceEvent::Kind::opened, change, key});
    } else {
        close(*node, row);
    }
    redraw(key);
    toggles.publish({key, open});
    return true;
}

void TreeState::close(Node& node, Index row) {
    bool watched = false;
    to_lists.publish({.kind = SourceEvent::Kind::closed,
                      .change = {RowChange::Kind::removed, row + 1, node.rows},
                      .key = node.key,
                      .watched = &watched});
    if (!watched && !node.header && node.branches.empty()) nodes.forget(node);
}

void TreeState::insert(Node& parent, Index index, Index count, std::span<const Seed> seeds) {
    const TreeNodes::Row at = TreeNodes::row_of(parent, index);
    const Index before = parent.rows;
    nodes.insert(parent, index, count, seeds);
    to_lists.publish(
        {.change = {RowChange::Kind::inserted, at.row, parent.rows - before}, .under = at.under});
    redraw(parent.key);
}

void TreeState::remove(Node& parent, Index index, Index count) {
    const TreeNodes::Row at = TreeNodes::row_of(parent, index);
    const Index before = parent.rows;
    nodes.remove(parent, index, count, [this](RowKey key) {
        to_lists.publish({.kind = SourceEvent::Kind::item_gone, .key = key});
    });
    to_lists.publish(
        {.change = {RowChange::Kind::removed, at.row, before - parent.rows}, .under = at.under});
    redraw(parent.key);
}

void TreeState::replant(Index top_level, std::span<const Seed> seeds) {
    nodes.clear();
    nodes.insert(nodes.root(), 0, top_level, seeds);
    to_lists.publish({.change = {.kind = RowChange::Kind::rearranged, .count = count()}});
}

void TreeState::redraw(RowKey key) {
    if (key != no_key) to_lists.publish({.kind = SourceEvent::Kind::item_edited, .key = key});
}

}  // namespace uikit::detail
