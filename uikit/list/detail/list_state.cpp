#include <uikit/list/detail/list_state.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace uikit::detail {
namespace {

constexpr Index most_rows_in_view = Index{1} << 20;  // so that no size can exhaust memory

}  // namespace

ListState::ListState(std::pmr::memory_resource* resource)
    : memory(resource),
      advanced(resource),
      geometry(resource),
      selection(*this),
      known_keys(resource),
      rearrangement(resource),
      placements(resource),
      near_edge(resource),
      changed(resource),
      edited(resource),
      generated_keys_(resource),
      watches_edges_(advanced.subscribe([this] {
          if (const auto edge = take_near_edge()) near_edge.publish({*edge});
      })) {}

Index ListState::header_of(Index row) const {
    const ListOptions& options = geometry.options;
    if (!sections || options.loop || options.columns > 0 || options.cell_size > 0) return no_row;
    const Index header = sections(row);
    return UIKIT_EXPECT(header >= no_row && header <= row,
                        "VirtualList::set_sections: a row's header must be at or before it")
               ? header
               : no_row;
}

RowRange ListState::lines_in_view(Index more) const {
    if (count() == 0) return {};
    const Index first = scroller.first().line;
    if (geometry.length == 0) return {first, first};
    const Index most = geometry.line_of(most_rows_in_view);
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
        return laps * count() + (line - laps * geometry.lines()) * geometry.columns;
    };
    return {first_row_of(first), first_row_of(first + lines.size())};
}

void ListState::configure(const ListOptions& options) {
    ListOptions& current = geometry.options;
    scroller.begin_change();
    if (options.row_size != current.row_size || options.axis != current.axis || !options.measured) {
        geometry.sizes.clear();
        scroller.scale(static_cast<double>(options.row_size) / current.row_size);
    }
    if (options.axis != current.axis) std::swap(geometry.length, geometry.breadth);
    const Index rows = count();
    current = options;
    current.count = rows;
    geometry.reflow();
    selection.set_mode(options.selection);
    scroller.end_change();
    forget_far_sizes();
}

void ListState::set_keys(RowKeys host_keys) {
    source.leave();
    known_keys.clear();
    keys = std::move(host_keys);
    selection.clear_hidden();
    rearrangement.forget_hidden_focus();
    generated_keys_.apply({.kind = RowChange::Kind::rearranged, .count = count()});
}

void ListState::measure(Index row, float size) {
    size = std::max(size, 1.0F);
    const float known = geometry.sizes.find(row);
    if (known == size) return;
    read_keys({row, row + 1});
    // First measurements leave the anchor where scrolling put it, on a row that was seen before.
    if (known != 0) scroller.begin_change();
    geometry.sizes.set(row, size);
    scroller.end_change();
    forget_far_sizes();
}

void ListState::apply(const RowChange& change) {
    using Kind = RowChange::Kind;
    if (change.count == 0 || (change.kind == Kind::moved && change.row == change.to)) return;
    changed.publish(change);
    if (change.kind == Kind::refreshed) return;
    scroller.begin_change();
    scroller.follow(change);
    SizeTree& sizes = geometry.sizes;
    if (change.kind == Kind::inserted) {
        if (change.row == 0) near_edge_sent_.front() = false;
        if (change.row == count()) near_edge_sent_.back() = false;
        sizes.insert_rows(change.row, change.count);
        geometry.options.count += change.count;
    } else if (change.kind == Kind::removed) {
        sizes.remove_rows(change.row, change.count);
        geometry.options.count -= change.count;
        if (count() == 0) near_edge_sent_ = {};
    } else {
        const float size = sizes.find(change.row);
        sizes.remove_rows(change.row, 1);
        sizes.insert_rows(change.to, 1);
        if (size != 0) sizes.set(change.to, size);
    }
    selection.apply(change);
    known_keys.apply(change);
    if (!has_host_keys()) generated_keys_.apply(change);
    scroller.end_change();
    if (change.kind == Kind::inserted)
        selection.reselect_returning({change.row, change.row + change.count});
}

void ListState::read_keys(RowRange rows) {
    // A view says when it is about to rearrange, so its keys can wait until then.
    if (has_host_keys() && !source.keeps_keys()) known_keys.read(rows, keys.key_of);
}

void ListState::read_keys_in_view() {
    if (!has_host_keys() || source.keeps_keys()) return;
    known_keys.trim([this](Index row) {
        return selection.contains(row) || row == selection.focus_ || row == selection.pivot_ ||
               geometry.sizes.find(row) != 0;
    });
    for (const Placement& placed : placements) read_keys({placed.row, placed.row + 1});
}

void ListState::begin_rearranging() {
    scroller.begin_change();
    rearrangement.remember(*this);
}

void ListState::end_rearranging(Index new_count) {
    geometry.options.count = new_count;
    generated_keys_.apply({.kind = RowChange::Kind::rearranged, .count = new_count});
    near_edge_sent_ = {};
    changed.publish({.kind = RowChange::Kind::rearranged, .count = new_count});
    rearrangement.restore(*this);
}

void ListState::lay_out() {
    const RowRange lines = lines_in_view(geometry.options.overscan);
    if (lines.size() == 0) return placements.clear();
    // Room for the line that scrolling can add, and for a header.
    const auto most = static_cast<std::size_t>((lines.size() + 1) * geometry.columns + 1);
    if (placements.capacity() + static_cast<std::size_t>(geometry.columns) < most) {
        placements.reserve(most * 2);
    }

    if (geometry.columns == 1) {
        place_rows(lines);
    } else {
        place_cells(lines);
    }
    if (sections) stick_header(lines.end);
    read_keys_in_view();
    if (geometry.options.axis == Axis::vertical) return;
    for (Placement& placed : placements) {
        std::swap(placed.x, placed.y);
        std::swap(placed.width, placed.height);
    }
}

void ListState::place_rows(RowRange lines) {
    const float padding = geometry.options.padding;
    const double spacing = geometry.options.spacing;
    const auto width = static_cast<float>(geometry.cell_size);
    Index row = geometry.wrap(lines.first);
    double along = scroller.y_of_line(lines.first);
    placements.resize(static_cast<std::size_t>(lines.size()));
    for (Placement& placed : placements) {
        const double size = geometry.size(row);
        placed = {row, padding, static_cast<float>(along), width, static_cast<float>(size)};
        along += size + spacing;
        if (++row == count()) row = 0;  // a loop's seam
    }
}

void ListState::place_cells(RowRange lines) {
    const ListOptions& options = geometry.options;
    const double pitch = geometry.cell_size + options.spacing;
    double along = scroller.y_of_line(lines.first);
    placements.clear();
    for (Index line = lines.first; line < lines.end; ++line) {
        const Index first = geometry.wrap(line) * geometry.columns;
        const Index cells = std::min(geometry.columns, count() - first);
        for (Index column = 0; column < cells; ++column) {
            const double across = options.padding + static_cast<double>(column) * pitch;
            placements.push_back({.row = first + column,
                                  .x = static_cast<float>(across),
                                  .y = static_cast<float>(along),
                                  .width = static_cast<float>(geometry.cell_size),
                                  .height = options.row_size});
        }
        along += static_cast<double>(options.row_size) + options.spacing;
    }
}

Index ListState::top_row() const {
    const LinePosition first = scroller.first();
    return first.y > 0 && first.line > 0 ? first.line - 1 : first.line;
}

void ListState::stick_header(Index end) {
    const Index top = top_row();
    const Index header = header_of(top);
    if (header == no_row || scroller.y_of_line(header) > 0) return;

    const double size = geometry.size(header);
    double along = 0;
    for (Index row = top + 1; row < end; ++row) {
        const double pushed = scroller.y_of_line(row) - geometry.options.spacing - size;
        if (pushed >= 0) break;
        if (header_of(row) == row) {
            along = pushed;
            break;
        }
    }
    std::erase_if(placements, [header](const Placement& placed) { return placed.row == header; });
    placements.push_back({.row = header,
                          .x = geometry.options.padding,
                          .y = static_cast<float>(along),
                          .width = static_cast<float>(geometry.cell_size),
                          .height = static_cast<float>(size),
                          .sticky = true});
}

void ListState::forget_far_sizes() {
    SizeTree& sizes = geometry.sizes;
    while (static_cast<std::size_t>(sizes.total().count) > geometry.options.max_measured) {
        // A row that left the view by measuring small would come back if it were forgotten.
        const RowRange kept = lines_in_view(Index{geometry.options.overscan} + 16);
        const Index first = geometry.wrap(kept.first);
        const Index end = first + kept.size();
        const Index header = kept.size() > 0 ? header_of(top_row()) : no_row;

        Index lowest = sizes.next(std::max(end - count(), Index{0}));  // past a loop's seam
        if (lowest != no_row && lowest == header) lowest = sizes.next(header + 1);
        const Index highest = sizes.partition([](Index, SizeTree::Prefix) { return true; }).before;
        const Index above = lowest == no_row ? 0 : first - lowest;
        const Index below = highest - end + 1;
        if (above <= 0 && below <= 0) return;
        scroller.anchor_in_view();
        sizes.forget(above >= below ? lowest : highest);
        scroller.end_change();
    }
}

std::optional<Edge> ListState::take_near_edge() {
    if (geometry.options.loop || geometry.length == 0 || near_edge.listener_count() == 0) return {};
    const RowRange shown = rows_in_view();
    const Index margin = geometry.options.near_rows;
    const std::array close_by{shown.first <= margin, count() - shown.end <= margin};
    for (const std::size_t edge : {0U, 1U})
        near_edge_sent_[edge] = near_edge_sent_[edge] && close_by[edge];
    for (const std::size_t edge : {1U, 0U}) {
        if (close_by[edge] && !std::exchange(near_edge_sent_[edge], true))
            return static_cast<Edge>(edge);
    }
    return {};
}

}  // namespace uikit::detail
