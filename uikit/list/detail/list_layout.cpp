#include <uikit/list/detail/list_state.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <utility>

// Where a list's rows are drawn. Until the last step, all works as if the list were vertical.

namespace uikit::detail {
namespace {

constexpr Index most_rows_in_view = Index{1} << 20;  // so that no size can exhaust memory

/// Adds a row last, and takes it from wherever else it is drawn.
void draw_on_top(const Placement& row, std::pmr::vector<Placement>& placements) {
    std::erase_if(placements, [&row](const Placement& placed) {
        return placed.row == no_row ? placed.key == row.key : placed.row == row.row;
    });
    placements.push_back(row);
}

}  // namespace

RowRange ListState::lines_in_view(Index more) const {
    if (count() == 0) return {};
    const Index first = scroller.first().line;
    if (geometry.length == 0) return {first, first};
    const Index most = geometry.whole_lines_in(most_rows_in_view);
    more = std::min(more, most);
    const RowRange lines{first - more, std::clamp(scroller.end_line(), first, first + most) + more};
    if (geometry.options.loop) return lines;
    return {std::max(lines.first, Index{0}), std::min(lines.end, geometry.lines())};
}

RowRange ListState::rows_in_view() const {
    const RowRange lines = lines_in_view();
    const Index first = geometry.wrap(lines.first);
    const auto first_row_of = [&](Index line) {
        const Index laps = count() == 0 ? 0 : line / geometry.lines();
        return laps * count() + geometry.first_row(line - laps * geometry.lines());
    };
    return {first_row_of(first), first_row_of(first + lines.size())};
}

RowRange ListState::lines_to_lay_out() const {
    Index more = geometry.options.overscan;
    if (const double shift = scroller.overscroll(); shift != 0 && count() > 0) {
        // Rows that arrive beyond an edge while it is stretched fill the gap.
        const double edge = shift > 0 ? 0 : geometry.length;
        more += std::abs(scroller.line_at(edge - shift) - scroller.line_at(edge));
    }
    return lines_in_view(more);
}

RowRange ListState::rows_to_lay_out() const {
    const RowRange lines = lines_to_lay_out();
    return {geometry.first_row(lines.first), geometry.first_row(lines.end)};
}

void ListState::lay_out() {
    settle();
    if (sections) check_headers();
    place(placements);

    const bool stuck = !placements.empty() && placements.back().sticky;
    stuck_header_ = stuck ? placements.back().row : no_row;
    const bool covers = stuck && stuck_header_ < scroller.first_row();
    scroller.shown(covers ? geometry.size(geometry.line_of(stuck_header_)) : 0);
    read_keys_in_view();
}

void ListState::place(std::pmr::vector<Placement>& out) {
    const RowRange lines = lines_to_lay_out();
    // Room for the line that scrolling can add, and for a header.
    const auto most = static_cast<std::size_t>((lines.size() + 1) * geometry.columns + 1);
    if (lines.size() > 0 && out.capacity() + static_cast<std::size_t>(geometry.columns) < most) {
        out.reserve(most * 2);
    }

    if (motion.enabled()) {
        motion.lay_out(rows_to_lay_out(), [this](Index row) { return key(row); }, out);
    } else if (geometry.columns == 1 && !geometry.grouped()) {
        place_rows(lines, out);
    } else {
        place_cells(lines, out);
    }
    if (const auto shift = static_cast<float>(scroller.overscroll()); shift != 0) {
        for (Placement& placed : out) placed.y += shift;
    }
    if (drag.row() != no_row) draw_on_top(drag.placement(), out);
    if (sections && lines.size() > 0) stick_header(lines.end, out);

    if (geometry.options.axis == Axis::vertical) return;
    for (Placement& placed : out) {
        std::swap(placed.x, placed.y);
        std::swap(placed.width, placed.height);
    }
}

void ListState::place_rows(RowRange lines, std::pmr::vector<Placement>& out) const {
    const float padding = geometry.options.padding;
    const double spacing = geometry.options.spacing;
    const auto width = static_cast<float>(geometry.cell_size);
    const bool measured = geometry.options.measured;
    const Index rows = count();
    double size = geometry.options.row_size;
    Index row = geometry.wrap(lines.first);
    double along = scroller.y_of_line(lines.first);
    out.resize(static_cast<std::size_t>(lines.size()));
    for (Placement& placed : out) {
        if (measured) size = geometry.size(row);
        placed = {row, padding, static_cast<float>(along), width, static_cast<float>(size)};
        along += size + spacing;
        if (++row == rows) row = 0;  // a loop's seam
    }
}

void ListState::place_cells(RowRange lines, std::pmr::vector<Placement>& out) const {
    double along = scroller.y_of_line(lines.first);
    out.clear();
    for (Index line = lines.first; line < lines.end; ++line) {
        const Index wrapped = geometry.wrap(line);
        Placement cell = geometry.first_cell(wrapped);
        cell.y = static_cast<float>(along);
        const Index first = cell.row;
        for (const Index end = geometry.first_row(wrapped + 1); cell.row < end; ++cell.row) {
            cell.x = geometry.x_of(cell.row - first);
            out.push_back(cell);
        }
        along += static_cast<double>(cell.height) + geometry.options.spacing;
    }
}

Index ListState::header_at_top() const {
    return header_of(geometry.first_row(scroller.line_at(-scroller.overscroll())));
}

void ListState::stick_header(Index end_line, std::pmr::vector<Placement>& out) const {
    const double shift = scroller.overscroll();
    const Index header = header_at_top();
    if (header == no_row || scroller.y_of(header) + shift > 0) return;

    Placement stuck = scroller.place_of(header);
    if (motion.enabled()) {
        stuck.key = key(header);
        const auto own = std::ranges::find(out, header, &Placement::row);
        if (own != out.end()) stuck = *own;  // with its phase
    }
    stuck.y = 0;
    stuck.sticky = true;
    for (Index line = scroller.line_at(-shift) + 1; line < end_line; ++line) {
        const double pushed =
            scroller.y_of_line(line) + shift - geometry.options.spacing - stuck.height;
        if (pushed >= 0) break;
        if (const Index row = geometry.first_row(line); header_of(row) == row) {
            stuck.y = static_cast<float>(pushed);
            break;
        }
    }
    draw_on_top(stuck, out);
}

void ListState::check_headers() {
    if (!indexes_headers()) return;
    const RowRange lines = lines_to_lay_out();
    for (Index line = lines.first; line < lines.end; ++line) {
        const Index last = geometry.first_row(line + 1) - 1;
        if (header_of(last) == geometry.headers.above_row(last).row) continue;
        read_headers_again();
        return settle();
    }
}

Index ListState::row_at(float x, float y) {
    const bool vertical = geometry.options.axis == Axis::vertical;
    const auto inside = [](double point, double start, double size) {
        return point >= start && point < start + size;
    };
    if (!inside(vertical ? y : x, 0, geometry.length) ||
        !inside(vertical ? x : y, 0, geometry.breadth)) {
        return no_row;
    }
    settle();
    if (sections) check_headers();
    place(hit_places_);  // not `placements`, which the host may be walking
    const auto hit =
        std::find_if(hit_places_.rbegin(), hit_places_.rend(), [&](const Placement& placed) {
            return placed.row != no_row && inside(x, placed.x, placed.width) &&
                   inside(y, placed.y, placed.height);
        });
    return hit != hit_places_.rend() ? hit->row : no_row;
}

}  // namespace uikit::detail
