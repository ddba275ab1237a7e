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

/// The row that `move` leads to from `from`, or `from` itself.
Index row_after(const detail::Geometry& geometry, Index from, Move move) {
    const ListOptions& options = geometry.options;
    const Index last = options.count - 1;
    if (move == Move::home) return 0;
    if (move == Move::end) return last;

    const Index line = geometry.line_of(from);
    const Index column = from - line * geometry.columns;
    const Index way = move == Move::up || move == Move::left || move == Move::page_up ? -1 : 1;
    Index to = line + way;
    if (move == Move::page_up || move == Move::page_down) {
        // As far as skips no row that was not in view.
        const double page = geometry.length - 2.0 * options.padding;
        to = way > 0 ? std::max(to, geometry.line_at(line, page))
                     : std::min(to, geometry.line_at(line, -page - 0.5) + 1);
        if (way < 0 && !options.loop && geometry.distance(0, line) <= page) to = 0;
    } else if ((move == Move::up || move == Move::down) != (options.axis == Axis::vertical)) {
        const bool within = column + way >= 0 && column + way < geometry.columns;
        return within ? std::min(from + way, last) : from;
    }
    to = std::clamp(geometry.wrap(to), Index{0}, geometry.lines() - 1);
    return std::min(to * geometry.columns + column, last);
}

/// The nearest row that is no header, looking `way` first.
Index skip_headers(const detail::ListState& list, Index from, Index way) {
    for (const Index step : {way, -way}) {
        for (Index row = from; row >= 0 && row < list.count(); row += step) {
            if (list.header_of(row) != row) return row;
        }
    }
    return no_row;
}

}  // namespace

void VirtualList::advance(double seconds) {
    if (UIKIT_EXPECT(!std::isnan(seconds), "VirtualList::advance: the time step is NaN")) {
        state_->scroller.update(seconds);
    }
    // Last, since a listener may destroy the list.
    state_->advanced.publish(seconds);
}

void VirtualList::scroll_by(double pixels) {
    if (!UIKIT_EXPECT(!std::isnan(pixels), "VirtualList::scroll_by: the distance is NaN")) return;
    if (pixels != 0)
        state_->scroller.scroll_by(std::clamp(pixels, -farthest_scroll, farthest_scroll));
}

void VirtualList::scroll_to(Index row, Align align, float seconds) {
    if (count() == 0) return;
    row = std::clamp(row, Index{0}, count() - 1);
    const Index header = state_->header_of(row);
    state_->scroller.scroll_to(row, align, seconds, header == row ? no_row : header);
}

void VirtualList::step(Index rows, float seconds) {
    state_->scroller.step(std::clamp(rows, -max_rows, max_rows), seconds);
}

void VirtualList::drag(double pixels) {
    if (!UIKIT_EXPECT(std::abs(pixels) <= 1e9, "VirtualList::drag: the step is NaN or above 10^9"))
        return;
    state_->scroller.drag(pixels);
}

void VirtualList::release() {
    state_->scroller.release();
}

void VirtualList::scroll_to_fraction(double fraction) {
    if (count() == 0 || std::isnan(fraction)) return;  // a scrollbar with no travel gives 0/0
    if (fraction >= 1) {
        scroll_to(count() - 1, Align::end);
        return;
    }
    const double range = std::max(content_size() - state_->geometry.length, 0.0);
    state_->scroller.place(0, options().padding);
    state_->scroller.scroll_by(std::round(std::max(fraction, 0.0) * range));
}

double VirtualList::fraction() const {
    if (at_start()) return 0;
    if (at_end()) return 1;
    const detail::Geometry& geometry = state_->geometry;
    const detail::LinePosition first = state_->scroller.first();
    const double scrolled =
        options().padding + geometry.distance(0, geometry.wrap(first.line)) - first.y;
    return std::clamp(scrolled / std::max(content_size() - geometry.length, 1.0), 0.0, 1.0);
}

ListPosition VirtualList::position() const {
    const bool following = options().follow_end && at_end();
    if (count() == 0) return {.at_end = following};
    const Index row = state_->scroller.first_row();
    return {.key = state_->has_host_keys() ? std::optional(key(row)) : std::nullopt,
            .row = row,
            .offset = static_cast<float>(-state_->scroller.first().y),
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
    state_->scroller.pin(row, sane ? -position.offset : 0);
    if (sane && options().measured && !is_measured(row) && position.row_size >= 1 &&
        position.row_size <= detail::Geometry::largest_size) {
        measure(row, position.row_size);
    }
}

bool VirtualList::at_start() const {
    return state_->scroller.at_start();
}

bool VirtualList::at_end() const {
    return state_->scroller.at_end();
}

bool VirtualList::moving() const noexcept {
    return state_->scroller.moving();
}

Signal<NearEdge>& VirtualList::near_edges() const noexcept {
    return state_->near_edge;
}

bool VirtualList::navigate(Move move, Pick how) {
    if (count() == 0) return false;
    if (const auto moved = navigate_tree(move, how)) return *moved;
    const Index focus = selection().focus();
    Index to = focus;
    if (focus == no_row) {
        to = visible().first;
        const bool cut_off = offset_of(to) < 0 && visible().size() > columns();
        if (cut_off) to = (to + columns()) % count();
    }
    if (focus != no_row || move >= Move::page_up) to = row_after(state_->geometry, to, move);
    const Index way = to < focus ? -1 : 1;
    to = skip_headers(*state_, to, way);
    if (to == no_row) return false;

    const bool moved = to != focus;
    if (moved || move >= Move::home) selection().pick(to, how);
    const auto& snap = options().snap;
    scroll_to(to, snap.value_or(Align::nearest), snap ? 0.2F : 0);
    return moved;
}

}  // namespace uikit
