#include <uikit/list/detail/list_state.hpp>
#include <uikit/list/virtual_list.hpp>

#include <cmath>
#include <optional>

// Overscroll, pull to refresh and drag to reorder. An event is published last, since a listener may
// destroy the list.

namespace uikit {
namespace {

/// A point of the viewport, as if the list were vertical.
std::optional<detail::RowDrag::Pointer> upright_pointer(const ListOptions& options, float x,
                                                        float y) {
    if (!UIKIT_EXPECT(std::isfinite(x) && std::isfinite(y),
                      "VirtualList::grab or carry: the pointer's position is NaN or infinite")) {
        return std::nullopt;
    }
    if (options.axis == Axis::horizontal) return {{y, x}};
    return {{x, y}};
}

}  // namespace

bool VirtualList::animating() const {
    const detail::ListState& list = settled();
    return moving() || refreshing() || held() != no_row || list.motion.running() ||
           list.selection.seeking();
}

float VirtualList::overscroll() const noexcept {
    return static_cast<float>(state_->scroller.overscroll());
}

bool VirtualList::refreshing() const noexcept {
    return state_->scroller.refreshing();
}

void VirtualList::set_refreshing(bool refreshing) noexcept {
    state_->scroller.set_refreshing(refreshing);
}

bool VirtualList::grab(Index row, float x, float y) {
    const auto pointer = upright_pointer(options(), x, y);
    if (!UIKIT_EXPECT(!options().loop, "VirtualList::grab: a loop cannot be reordered") ||
        !pointer || row < 0 || row >= count() || is_header(row) || held() != no_row) {
        return false;
    }
    detail::ListState& list = settled();
    list.scroller.halt();
    list.drag.grab(row, key(row), *pointer);
    selection().pick(row, Pick::focus_only);  // by which a rearrangement finds the row again
    return true;
}

void VirtualList::carry(float x, float y) {
    const auto pointer = upright_pointer(options(), x, y);
    if (!pointer || held() == no_row) return;
    state_->drag.carry(*pointer);
    state_->offer_held_row();
}

void VirtualList::drop() {
    if (held() == no_row) return;
    const RowDropped dropped{state_->drag.origin(), held()};
    state_->put_down();
    state_->publish(dropped);
}

void VirtualList::put_back() {
    if (held() == no_row) return;
    const RowDragged back{held(), state_->drag.origin()};
    state_->put_down();
    if (back.from != back.to) state_->publish(back);
}

Index VirtualList::held() const noexcept {
    return state_->drag.row();
}

}  // namespace uikit
