#include <uikit/list/detail/tree_nodes.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

using TreeNode = TreeNodes::Node;

/// The row of a child, counted from the first child. `before` is the last stored child before it.
Index child_offset(const TreeNode* before, Index index) noexcept {
    if (before == nullptr) return index;
    return before->offset + (before->open ? before->rows : 0) + (index - before->index);
}

const TreeNode* branch_before(const TreeNode& parent, std::size_t branch) noexcept {
    return branch > 0 ? parent.branches[branch - 1] : nullptr;
}

auto branch_at(TreeNode& parent, std::size_t branch) noexcept {
    return parent.branches.begin() + static_cast<std::ptrdiff_t>(branch);
}

}  // namespace

TreeNodes::TreeNodes(std::pmr::memory_resource* memory)
    : nodes_(memory), root_(&nodes_.try_emplace(no_key, memory).first->second) {}

TreeNodes::Node* TreeNodes::find(RowKey key) const noexcept {
    const auto found = nodes_.find(key);
    return found != nodes_.end() ? &found->second : nullptr;
}

TreeNodes::Spot TreeNodes::locate(Node& top, Index row) const noexcept {
    if (&top == root_ && run_.contains(row))
        return {run_start_.parent, run_start_.index + (row - run_.first)};

    Node* parent = &top;
    for (Index offset = row;;) {
        const auto& branches = parent->branches;
        const auto after = std::partition_point(branches.begin(), branches.end(),
                                                [=](Node* each) { return each->offset <= offset; });
        Node* const before = after != branches.begin() ? after[-1] : nullptr;
        if (before != nullptr && before->offset == offset) return {parent, before->index, before};

        const Index next_index = before != nullptr ? before->index + 1 : 0;
        const Index next_offset = child_offset(before, next_index);
        if (before != nullptr && offset < next_offset) {
            offset -= before->offset + 1;
            parent = before;
            continue;
        }
        const Spot spot{parent, next_index + (offset - next_offset)};
        if (&top == root_) {
            const Index end = after != branches.end() ? (*after)->index : parent->children;
            run_ = {row, row + (end - spot.index)};
            run_start_ = spot;
        }
        return spot;
    }
}

TreeNodes::Row TreeNodes::row_of(const Node& parent, Index index) noexcept {
    Index row = child_offset(branch_before(parent, first_branch(parent, index)), index);
    const Node* above = &parent;
    for (; above->open && above->parent != nullptr; above = above->parent) row += above->offset + 1;
    return {row, above->key};
}

std::size_t TreeNodes::first_branch(const Node& parent, Index index) noexcept {
    const auto found = std::partition_point(parent.branches.begin(), parent.branches.end(),
                                            [=](const Node* each) { return each->index < index; });
    return static_cast<std::size_t>(found - parent.branches.begin());
}

void TreeNodes::insert(Node& parent, Index index, Index count, std::span<const Seed> seeds) {
    std::pmr::memory_resource* memory = nodes_.get_allocator().resource();
    parent.children += count;
    all_children_ += count;

    std::pmr::vector<Node*> direct(memory);
    for (const Seed& seed : seeds) {
        Node& node = nodes_.try_emplace(seed.key, memory).first->second;
        node.key = seed.key;
        node.parent = find(seed.parent);
        node.index = seed.index;
        node.children = seed.children;
        node.depth = node.parent->depth + 1;
        node.open = seed.open;
        node.header = seed.header;
        all_children_ += seed.children;
        (node.parent == &parent ? direct : node.parent->branches).push_back(&node);
    }
    for (std::size_t seed = seeds.size(); seed-- > 0;) count_rows(*find(seeds[seed].key), 0);

    const std::size_t first = first_branch(parent, index);
    std::for_each(branch_at(parent, first), parent.branches.end(),
                  [count](Node* later) { later->index += count; });
    parent.branches.insert(branch_at(parent, first), direct.begin(), direct.end());
    recount(parent, first);
}

void TreeNodes::remove(Node& parent, Index index, Index count, CallbackRef<void(RowKey)> gone) {
    const std::size_t first = first_branch(parent, index);
    const auto end = branch_at(parent, first_branch(parent, index + count));
    std::pmr::vector<Node*> leaving(branch_at(parent, first), end, nodes_.get_allocator());
    std::for_each(end, parent.branches.end(), [count](Node* later) { later->index -= count; });
    parent.branches.erase(branch_at(parent, first), end);
    parent.children -= count;
    all_children_ -= count;
    recount(parent, first);

    while (!leaving.empty()) {
        const Node& node = *leaving.back();
        const RowKey key = node.key;
        leaving.pop_back();
        leaving.insert(leaving.end(), node.branches.begin(), node.branches.end());
        all_children_ -= node.children;
        nodes_.erase(key);
        gone(key);
    }
}

void TreeNodes::set_open(Node& node, bool open) noexcept {
    node.open = open;
    recount(*node.parent, first_branch(*node.parent, node.index));
}

void TreeNodes::forget(Node& node) noexcept {
    Node& parent = *node.parent;
    parent.branches.erase(branch_at(parent, first_branch(parent, node.index)));
    all_children_ -= node.children;
    nodes_.erase(RowKey{node.key});
}

void TreeNodes::clear() noexcept {
    std::erase_if(nodes_, [](const auto& entry) { return entry.first != no_key; });
    root_->branches.clear();
    root_->children = all_children_ = 0;
    recount(*root_, 0);
}

void TreeNodes::count_rows(Node& node, std::size_t first) noexcept {
    const Node* before = branch_before(node, first);
    for (Node* branch : std::span(node.branches).subspan(first)) {
        branch->offset = child_offset(before, branch->index);
        before = branch;
    }
    node.rows = child_offset(before, node.children);
}

void TreeNodes::recount(Node& node, std::size_t first) noexcept {
    run_ = {};
    count_rows(node, first);
    for (const Node* each = &node; each->open && each->parent != nullptr; each = each->parent)
        count_rows(*each->parent, first_branch(*each->parent, each->index));
}

}  // namespace uikit::detail
