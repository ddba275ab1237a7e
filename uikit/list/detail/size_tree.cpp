#include <uikit/list/detail/size_tree.hpp>

namespace uikit::detail {
namespace {

/// A node's priority is a hash of its slot, which saves storing one.
constexpr std::uint32_t treap_priority(std::uint32_t slot) noexcept {
    for (int round = 0; round < 3; ++round) slot = (slot ^ slot >> 15U) * 0x9E3779B1U;
    return slot;
}

}  // namespace

const SizeTree::Node& SizeTree::at(Link link) const noexcept {
    static constexpr Node none{};
    return link == 0 ? none : nodes_[link - 1];
}

SizeTree::Prefix SizeTree::total() const noexcept {
    return {at(root_).count, at(root_).sum};
}

SizeTree::Prefix SizeTree::before(Index row) const noexcept {
    Prefix prefix;
    for (Link link = root_; link != 0;) {
        const Node& node = at(link);
        const Node& left = at(node.left);
        if (row <= left.span + node.gap) {
            link = node.left;
        } else {
            prefix = {prefix.count + left.count + 1, prefix.size + left.sum + node.size};
            row -= left.span + node.gap + 1;
            link = node.right;
        }
    }
    return prefix;
}

float SizeTree::find(Index row) const noexcept {
    for (Link link = root_; link != 0;) {
        const Node& node = at(link);
        const Index own = at(node.left).span + node.gap;
        if (row == own) return node.size;
        link = row < own ? node.left : node.right;
        if (row > own) row -= own + 1;
    }
    return 0;
}

SizeTree::Neighbours SizeTree::partition(CallbackRef<bool(Index, Prefix)> is_before) const {
    Neighbours found;
    Prefix passed;
    for (Link link = root_; link != 0;) {
        const Node& node = at(link);
        const Node& left = at(node.left);
        const Index row = found.before + 1 + left.span + node.gap;
        const Prefix prefix{passed.count + left.count, passed.size + left.sum};
        if (is_before(row, prefix)) {
            found.before = row;
            passed = {prefix.count + 1, prefix.size + node.size};
            link = node.right;
        } else {
            found.after = row;
            link = node.left;
        }
    }
    return found;
}

Index SizeTree::next(Index row) const {
    return partition([row](Index measured, Prefix) { return measured < row; }).after;
}

void SizeTree::set(Index row, float size) {
    const Link node = make(size);  // first, since it may throw
    remove_rows(row, 1);
    const auto [left, right] = split(root_, row);
    const Index gap = row - at(left).span;
    nodes_[node - 1].gap = gap;
    shift(right, -gap);
    root_ = join(join(left, total_up(node)), right);
}

void SizeTree::forget(Index row) {
    remove_rows(row, 1);
    insert_rows(row, 1);
}

void SizeTree::insert_rows(Index row, Index count) {
    const auto [left, right] = split(root_, row);
    shift(right, count);
    root_ = join(left, right);
}

void SizeTree::remove_rows(Index row, Index count) {
    const auto [left, rest] = split(root_, row);
    const auto [removed, right] = split(rest, row + count - at(left).span);
    shift(right, at(removed).span - count);
    release(removed);
    root_ = join(left, right);
}

void SizeTree::clear() noexcept {
    nodes_.clear();
    root_ = free_ = 0;
}

void SizeTree::assign(std::span<const Index> rows, SizeAfterGap size_after) {
    clear();
    nodes_.reserve(rows.size());
    Index previous = -1;
    for (const Index row : rows) {
        const Index gap = row - std::exchange(previous, row) - 1;
        nodes_.push_back({.gap = gap, .size = size_after(gap)});
    }
    Link next = 1;
    root_ = build(next, ~std::uint64_t{0});
}

SizeTree::Link SizeTree::build(Link& next, std::uint64_t ceiling) noexcept {
    Link tree = 0;
    while (next <= nodes_.size() && treap_priority(next) < ceiling) {
        const Link top = next++;
        nodes_[top - 1].left = tree;
        nodes_[top - 1].right = build(next, treap_priority(top));
        tree = total_up(top);
    }
    return tree;
}

void SizeTree::resize(Link tree, SizeAfterGap size_after) {
    if (tree == 0) return;
    Node& node = nodes_[tree - 1];
    resize(node.left, size_after);
    resize(node.right, size_after);
    node.size = size_after(node.gap);
    total_up(tree);
}

SizeTree::Link SizeTree::make(float size) {
    if (free_ == 0) {
        nodes_.emplace_back();
        free_ = static_cast<Link>(nodes_.size());
    }
    const Link link = std::exchange(free_, at(free_).left);
    nodes_[link - 1] = {.size = size};
    return link;
}

void SizeTree::release(Link tree) noexcept {
    if (tree == 0) return;
    release(at(tree).left);
    release(at(tree).right);
    nodes_[tree - 1].left = std::exchange(free_, tree);
}

SizeTree::Link SizeTree::total_up(Link link) noexcept {
    Node& node = nodes_[link - 1];
    const Node& left = at(node.left);
    const Node& right = at(node.right);
    node.span = left.span + node.gap + 1 + right.span;
    node.sum = left.sum + node.size + right.sum;
    node.count = left.count + 1 + right.count;
    return link;
}

std::pair<SizeTree::Link, SizeTree::Link> SizeTree::split(Link tree, Index row) noexcept {
    if (tree == 0) return {0, 0};
    Node& node = nodes_[tree - 1];
    const Index own = at(node.left).span + node.gap;
    if (row <= own) {
        const auto [left, right] = split(node.left, row);
        node.left = right;
        return {left, total_up(tree)};
    }
    const auto [left, right] = split(node.right, row - own - 1);
    node.right = left;
    return {total_up(tree), right};
}

SizeTree::Link SizeTree::join(Link left, Link right) noexcept {
    if (left == 0 || right == 0) return left + right;
    if (treap_priority(left) > treap_priority(right)) {
        nodes_[left - 1].right = join(at(left).right, right);
        return total_up(left);
    }
    nodes_[right - 1].left = join(left, at(right).left);
    return total_up(right);
}

void SizeTree::shift(Link tree, Index rows) noexcept {
    while (tree != 0) {
        Node& node = nodes_[tree - 1];
        node.span += rows;
        if (node.left == 0) node.gap += rows;
        tree = node.left;
    }
}

}  // namespace uikit::detail
