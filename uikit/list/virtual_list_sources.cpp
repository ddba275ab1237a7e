#include <uikit/core/scope_exit.hpp>
#include <uikit/list/detail/list_state.hpp>
#include <uikit/list/detail/tree_state.hpp>
#include <uikit/list/detail/view_state.hpp>
#include <uikit/list/virtual_list.hpp>

#include <vector>

// A list whose rows come from a view, a tree or a whole container.

namespace uikit {
namespace {

std::pmr::vector<RowKey> every_key(const detail::ListState& list) {
    std::pmr::vector<RowKey> keys(list.memory);
    for (Index row = 0; row < list.count() && list.has_host_keys(); ++row)
        keys.push_back(list.key(row));
    return keys;
}

}  // namespace

void VirtualList::show(SortedView& view) {
    state_->source.show(*view.state_);
}

void VirtualList::show(TreeRows& tree) {
    state_->source.show(*tree.state_);
}

TreeRows* VirtualList::tree() const noexcept {
    const detail::TreeState* const shown = state_->source.tree();
    return shown != nullptr ? shown->owner : nullptr;
}

void VirtualList::replace_items(const detail::Replacement& replacement, std::size_t old_count) {
    detail::ListState& list = *state_;
    if (!UIKIT_EXPECT(!list.source.active(),
                      "VirtualList::replace: the rows come from a view or a tree, so tell that")) {
        return;
    }
    // A container that was changed with no report cannot say which keys the rows had.
    const bool is_current = static_cast<Index>(old_count) == count();
    const auto old_keys = is_current ? every_key(list) : std::pmr::vector<RowKey>();
    bool each_named = false;
    const detail::ScopeExit otherwise([&] {
        if (!each_named) list.edited.publish(std::nullopt);
    });
    rearrange([&] { return static_cast<Index>(replacement.swap()); });
    // No filter took these items' rows: they are gone.
    for (const RowKey key : old_keys) {
        if (!list.selection.hidden_.erase(key)) list.selection.absent_.erase(key);
    }
    if (!is_current) list.selection.clear_hidden();

    constexpr std::size_t most_named = 1024;
    const std::pmr::vector<RowKey> new_keys = every_key(list);
    const auto edited = replacement.edited(old_keys, new_keys, list.memory);
    each_named = is_current && edited.size() <= most_named;
    if (!each_named) return;
    for (const std::size_t row : edited) list.edited.publish(new_keys[row]);
}

std::optional<bool> VirtualList::navigate_tree(Move move, Pick how) {
    const bool vertical = options().axis == Axis::vertical;
    const bool opens = move == (vertical ? Move::right : Move::down);
    if (tree() == nullptr || (!opens && move != (vertical ? Move::left : Move::up))) return {};
    const Index focus = selection().focus();
    const TreeRow node = (*tree())[focus];
    const bool is_cell = !node.header && (options().columns > 0 || options().cell_size > 0);
    if (node.key == no_key || is_cell) return {};

    if (node.open != opens && (node.open || node.children > 0)) {
        scroll_to(focus, Align::nearest);
        return tree()->set_open(focus, opens);
    }
    const Index first_child = node.children > 0 ? focus + 1 : no_row;
    const Index to = opens ? first_child : node.parent_row;
    if (to == no_row) return false;
    selection().pick(to, how);
    scroll_to(to, Align::nearest);
    return true;
}

}  // namespace uikit
