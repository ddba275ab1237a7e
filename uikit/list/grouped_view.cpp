#include <uikit/list/grouped_view.hpp>

#include <uikit/list/detail/grouped_state.hpp>

namespace uikit {

GroupedView::GroupedView(SortedView& view)
    : TreeRows(std::make_shared<detail::GroupedState>(*view.state_)) {}

Index GroupedView::view_row(Index row) const noexcept {
    return state<detail::GroupedState>()->view_row(row);
}

std::optional<std::size_t> GroupedView::find_item(Index row) const noexcept {
    return state<detail::GroupedState>()->find_item(row);
}

std::optional<GroupKey> GroupedView::group(Index row) const noexcept {
    return state<detail::GroupedState>()->group(row);
}

Index GroupedView::header_row(GroupKey group) const noexcept {
    return state<detail::GroupedState>()->header_row(group);
}

Index GroupedView::reveal(Index view_row) {
    return state<detail::GroupedState>()->reveal(view_row);
}

}  // namespace uikit
