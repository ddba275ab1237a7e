#include <uikit/list/detail/list_state.hpp>
#include <uikit/list/virtual_list.hpp>

#include <algorithm>

namespace uikit {
namespace {

Index column_of(const detail::Geometry& geometry, Index row) {
    return row - geometry.first_row(geometry.line_of(row));
}

/// The row in `column` of `line`, or the last one of a shorter line.
Index row_in_line(const detail::Geometry& geometry, Index line, Index column) {
    return std::min(geometry.first_row(line) + column, geometry.first_row(line + 1) - 1);
}

bool stays_in_line(const ListOptions& options, Move move) {
    const bool upright = move == Move::up || move == Move::down;
    return move < Move::page_up && upright != (options.axis == Axis::vertical);
}

/// The row that `move` leads to from `from`, or `from` itself. On another line, it is in `column`.
Index row_after(const detail::Geometry& geometry, Index from, Index column, Move move) {
    const ListOptions& options = geometry.options;
    if (move == Move::home) return 0;
    if (move == Move::end) return options.count - 1;

    const Index line = geometry.line_of(from);
    const Index way = move == Move::up || move == Move::left || move == Move::page_up ? -1 : 1;
    if (stays_in_line(options, move))
        return row_in_line(geometry, line, std::max(column_of(geometry, from) + way, Index{0}));

    Index to = line + way;
    if (move == Move::page_up || move == Move::page_down) {
        // As far as skips no row that was not in view.
        const double page = geometry.length - 2.0 * options.padding;
        to = way > 0 ? std::max(to, geometry.line_at(line, page))
                     : std::min(to, geometry.line_at(line, -page - 0.5) + 1);
        if (way < 0 && !options.loop && geometry.distance(0, line) <= page) to = 0;
    }
    to = std::clamp(geometry.wrap(to), Index{0}, geometry.lines() - 1);
    return to == line ? from : row_in_line(geometry, to, column);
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

/// The first row that starts in view, if there is one.
Index first_whole_row(const detail::ListState& list) {
    const detail::LinePosition first = list.scroller.first();
    const bool cut_off = first.y < 0 && list.lines_in_view().size() > 1;
    return list.geometry.first_row(list.geometry.wrap(first.line + (cut_off ? 1 : 0)));
}

}  // namespace

bool VirtualList::navigate(Move move, Pick how) {
    if (count() == 0) return false;
    if (const auto moved = navigate_tree(move, how)) return *moved;
    detail::ListState& list = settled();
    const detail::Geometry& geometry = list.geometry;
    const Index focus = selection().focus();

    Index to = focus != no_row ? focus : first_whole_row(list);
    bool goes_on = focus != no_row || move >= Move::page_up;
    if (options().snap && viewport_length() > 0 && (goes_on || options().loop || !at_start())) {
        // A drag or the wheel has turned a carousel without its focus.
        to = list.scroller.snapped_row(focus);
        goes_on = true;
    }
    // The focus keeps its column on the way across headers and short lines.
    const bool same_column = geometry.grouped() && to == list.navigated.row;
    const Index column = same_column ? list.navigated.column : column_of(geometry, to);
    if (goes_on) to = row_after(geometry, to, column, move);
    if (options().skip_headers && is_header(to)) {
        to = skip_headers(list, to, to < focus ? -1 : 1);
        if (to == no_row) return false;
        if (move < Move::home) to = row_in_line(geometry, geometry.line_of(to), column);
    }
    const bool new_column = move >= Move::home || (stays_in_line(options(), move) && to != focus);
    list.navigated = {to, new_column ? column_of(geometry, to) : column};

    const bool moved = to != focus;
    const auto& snap = options().snap;
    scroll_to(to, snap.value_or(Align::nearest), snap ? 0.2F : 0);
    if (moved || move >= Move::home) selection().pick(to, is_header(to) ? Pick::focus_only : how);
    return moved;
}

}  // namespace uikit
