#include <uikit/list/detail/list_state.hpp>
#include <uikit/list/virtual_list.hpp>

#include <algorithm>
#include <cmath>

namespace uikit {
namespace {

constexpr double farthest_scroll = 1e26;  // more than the longest list

Index find_key(const detail::ListState& list, RowKey key, Index likely) {
    if (list.keys.row_of) return list.keys.row_of(key);
    if (list.key(likely) == key) return likely;
    for (Index row = 0; row < list.count(); ++row) {
        if (list.key(row) == key) return row;
    }
    return no_row;
}

}  // namespace

void VirtualList::advance(double seconds) {
    if (!UIKIT_EXPECT(!std::isnan(seconds), "VirtualList::advance: the time step is NaN"))
        seconds = 0;
    detail::ListState& list = settled();
    list.scroller.update(seconds);
    if (list.motion.enabled())
        list.motion.advance(seconds, [&list](Index row) { return list.key(row); });
    if (held() != no_row) list.drag.scroll_near_edges(seconds);
    // Last, since a listener may destroy the list.
    state_->advanced.publish(seconds);
}

void VirtualList::scroll_by(double pixels) {
    if (!UIKIT_EXPECT(!std::isnan(pixels), "VirtualList::scroll_by: the distance is NaN")) return;
    if (pixels != 0)
        settled().scroller.scroll_by(std::clamp(pixels, -farthest_scroll, farthest_scroll));
}

void VirtualList::scroll_to(Index row, Align align, float seconds) {
    if (count() == 0) return;
    row = std::clamp(row, Index{0}, count() - 1);
    const Index header = state_->header_of(row);
    settled().scroller.scroll_to(row, align, seconds, header == row ? no_row : header);
}

void VirtualList::step(Index rows, float seconds) {
    settled().scroller.step(std::clamp(rows, -max_rows, max_rows), seconds);
}

void VirtualList::drag(double pixels) {
    if (!UIKIT_EXPECT(std::abs(pixels) <= 1e9, "VirtualList::drag: the step is NaN or above 10^9"))
        return;
    settled().scroller.drag(pixels);
}

void VirtualList::release() {
    if (settled().scroller.release()) state_->publish(PulledToRefresh{});
}

void VirtualList::scroll_to_fraction(double fraction) {
    if (count() == 0 || std::isnan(fraction)) return;  // a scrollbar with no travel gives 0/0
    if (fraction >= 1) {
        scroll_to(count() - 1, Align::end);
        return;
    }
    const double range = std::max(content_size() - state_->geometry.length, 0.0);
    settled().scroller.place(0, options().padding);
    settled().scroller.scroll_by(std::round(std::max(fraction, 0.0) * range));
}

double VirtualList::fraction() const {
    if (at_start()) return 0;
    if (at_end()) return 1;
    const detail::Geometry& geometry = state_->geometry;
    const detail::LinePosition first = settled().scroller.first();
    const double scrolled =
        options().padding + geometry.distance(0, geometry.wrap(first.line)) - first.y;
    return std::clamp(scrolled / std::max(content_size() - geometry.length, 1.0), 0.0, 1.0);
}

ListPosition VirtualList::position() const {
    const bool following = options().follow_end && at_end();
    if (count() == 0) return {.at_end = following};
    const Index row = settled().scroller.first_row();
    return {.key = state_->has_host_keys() ? std::optional(key(row)) : std::nullopt,
            .row = row,
            .offset = static_cast<float>(-settled().scroller.first().y),
            .row_size = state_->geometry.sizes.find(row),
            .at_end = following};
}

void VirtualList::restore(const ListPosition& position) {
    if (count() == 0) return;
    if (position.at_end) {
        scroll_to(count() - 1, Align::end);
        return;
    }
    // A position may come from a file, so nothing in it is trusted.
    Index row = std::clamp(position.row, Index{0}, count() - 1);
    bool same_row = row == position.row;
    if (position.key && state_->has_host_keys()) {
        const Index found = find_key(*state_, *position.key, row);
        same_row = found >= 0 && found < count();
        if (same_row) row = found;
    }
    const bool sane = same_row && std::abs(position.offset) <= detail::Geometry::largest_size;
    settled().scroller.pin(row, sane ? -position.offset : 0);
    if (sane && options().measured && !is_measured(row) && position.row_size >= 1 &&
        position.row_size <= detail::Geometry::largest_size) {
        measure(row, position.row_size);
    }
}

bool VirtualList::at_start() const {
    return settled().scroller.at_start();
}

bool VirtualList::at_end() const {
    return settled().scroller.at_end();
}

bool VirtualList::moving() const noexcept {
    return state_->scroller.moving();
}

detail::ListSignals& VirtualList::signals() const noexcept {
    return state_->signals;
}

}  // namespace uikit
