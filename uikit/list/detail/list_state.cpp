#include <uikit/list/detail/list_state.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace uikit::detail {

ListState::ListState(std::pmr::memory_resource* resource)
    : memory(resource),
      advanced(resource),
      geometry(resource),
      selection(*this),
      known_keys(resource),
      rearrangement(resource),
      placements(resource),
      changed(resource),
      edited(resource),
      generated_keys_(resource),
      watches_drag_(advanced.subscribe([this] { offer_held_row(); })),
      watches_edges_(advanced.subscribe([this] {
          settle();
          if (const auto edge = take_near_edge()) publish(NearEdge{*edge});
      })) {}

Index ListState::header_of(Index row) const {
    if (!sections || geometry.options.loop) return no_row;
    const Index header = sections(row);
    return UIKIT_EXPECT(header >= no_row && header <= row,
                        "VirtualList::set_sections: a row's header must be at or before it")
               ? header
               : no_row;
}

bool ListState::indexes_headers() const noexcept {
    const ListOptions& options = geometry.options;
    return sections && !options.loop && !options.measured &&
           (options.columns > 0 || options.cell_size > 0 || options.header_size > 0);
}

void ListState::read_headers_again() {
    scroller.begin_change();
    geometry.headers.reset();
    edits_pending_ = true;
}

void ListState::set_sections(Callback<Index(Index)> header_of) {
    sections = std::move(header_of);
    stuck_header_ = no_row;
    read_headers_again();
}

void ListState::begin_edit() {
    if (!edits_pending_ && motion.enabled()) motion.begin_edits(rows_to_lay_out());
    edits_pending_ = true;
}

void ListState::end_edits() {
    edits_pending_ = false;  // already, since `sections` may look at the list
    if (indexes_headers() &&
        !UIKIT_EXPECT(geometry.headers.read(count(), [this](Index row) { return header_of(row); }),
                      "VirtualList::set_sections: a grid, or a list with a header_size, takes at "
                      "most 4,194,304 sections, so it has none")) {
        sections = {};
        geometry.headers.reset();
    }
    scroller.end_change();
    if (motion.enabled()) motion.end_edits(rows_to_lay_out());
}

void ListState::offer_held_row() {
    if (drag.row() == no_row) return;
    settle();
    if (const Index to = drag.take_destination(); to != no_row) publish(RowDragged{drag.row(), to});
}

void ListState::put_down() {
    settle();
    if (motion.enabled()) motion.put_down(drag.placement(), rows_to_lay_out());
    drag.let_go();
}

void ListState::configure(const ListOptions& options) {
    ListOptions& current = geometry.options;
    scroller.begin_change();
    if (options.row_size != current.row_size || options.axis != current.axis || !options.measured) {
        geometry.sizes.clear();
        scroller.scale(static_cast<double>(options.row_size) / current.row_size);
    }
    if (options.axis != current.axis) std::swap(geometry.length, geometry.breadth);
    const bool indexed = indexes_headers();
    const Index rows = count();
    current = options;
    current.count = rows;
    if (indexes_headers() != indexed) {
        geometry.headers.reset();
        edits_pending_ = true;
    }
    if (!motion.enabled()) motion.clear();
    if (options.loop) drag.let_go();
    geometry.reflow();
    selection.set_mode(options.selection);
    if (!edits_pending_) scroller.end_change();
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
    if (geometry.sizes.find(row) == size) return;
    read_keys({row, row + 1});
    // Rows that are making room for an estimate go on to make room for the real size.
    if (motion.enabled()) settle();
    if (motion.animates(row)) begin_edit();
    scroller.begin_resize(row);
    geometry.sizes.set(row, size);
    scroller.end_change();
    forget_far_sizes();
}

void ListState::apply(const RowChange& change) {
    using Kind = RowChange::Kind;
    if (change.count == 0 || (change.kind == Kind::moved && change.row == change.to)) return;
    changed.publish(change);
    if (change.kind == Kind::refreshed) return;
    begin_edit();
    const Index loading_rows = loading_rows_above(change);
    scroller.begin_change(loading_rows);
    keep_place(change);
    motion.follow(change);
    drag.follow(change);
    stuck_header_ = change.follow(stuck_header_);
    if (indexes_headers()) geometry.headers.apply(change);
    SizeTree& sizes = geometry.sizes;
    if (change.kind == Kind::inserted) {
        if (change.row <= loading_rows) near_edge_sent_.front() = false;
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
    if (count() == 0) scroller.end_change();
    if (change.kind == Kind::inserted)
        selection.reselect_returning({change.row, change.row + change.count});
}

void ListState::keep_place(const RowChange& change) {
    const bool moves = change.kind == RowChange::Kind::moved;
    const bool dragged = moves && change.row == drag.row();
    if (dragged || (moves && scroller.at_start())) {
        // Rows trade places, and the places stay.
        Index row = dragged ? std::min(change.row, change.to) : 0;
        // Measured from so far away, the rows in view would be rounded onto each other.
        if (std::abs(scroller.y_of(row)) > 1e9) row = scroller.first_row();
        const double y = scroller.y_of(row);
        scroller.follow(change);
        scroller.hold(row, y);
    } else if (closes_stuck_section(change)) {
        scroller.follow(change);
        scroller.hold(stuck_header_, 0);
    } else {
        scroller.follow(change);
    }
}

bool ListState::closes_stuck_section(const RowChange& change) const {
    if (change.kind != RowChange::Kind::removed || stuck_header_ == no_row ||
        change.row != stuck_header_ + 1 || scroller.y_of(stuck_header_) >= 0) {
        return false;
    }
    const RowRange shown = rows_in_view();
    const Index kept = change.row + change.count;
    return kept >= shown.end || (kept > shown.first && selection.focus() == stuck_header_);
}

Index ListState::loading_rows_above(const RowChange& change) const {
    const bool under_first = change.kind == RowChange::Kind::inserted && change.row == 1 &&
                             count() > 1 && geometry.columns == 1;
    const bool may_be_opened = selection.focus() == 0 || source.tree() != nullptr || sections;
    const bool is_history = under_first && !may_be_opened &&
                            scroller.y_of(1) < geometry.length / 2 &&
                            change.count >= rows_in_view().end - 1;
    return std::max(geometry.loading_rows(), Index{is_history ? 1 : 0});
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
    for (const Placement& placed : placements) {
        if (placed.row != no_row) read_keys({placed.row, placed.row + 1});
    }
}

void ListState::begin_rearranging() {
    begin_edit();
    scroller.begin_change();
    rearrangement.remember(*this);
}

void ListState::end_rearranging(Index new_count) {
    begin_edit();
    const bool dragging = drag.row() != no_row;
    drag.let_go();
    motion.follow({.kind = RowChange::Kind::rearranged, .count = new_count});
    stuck_header_ = no_row;
    geometry.headers.reset();
    geometry.options.count = new_count;
    generated_keys_.apply({.kind = RowChange::Kind::rearranged, .count = new_count});
    near_edge_sent_ = {};
    changed.publish({.kind = RowChange::Kind::rearranged, .count = new_count});
    rearrangement.restore(*this);
    settle();
    const Index focus = selection.focus();
    if (dragging && focus != no_row && key(focus) == drag.key()) drag.set_row(focus);
}

void ListState::forget_far_sizes() {
    SizeTree& sizes = geometry.sizes;
    while (static_cast<std::size_t>(sizes.total().count) > geometry.options.max_measured) {
        // A row that left the view by measuring small would come back if it were forgotten.
        const RowRange kept = lines_in_view(Index{geometry.options.overscan} + 16);
        const Index first = geometry.wrap(kept.first);
        const Index end = first + kept.size();
        const Index header = kept.size() > 0 ? header_at_top() : no_row;

        Index lowest = sizes.next(std::max(end - count(), Index{0}));  // past a loop's seam
        if (lowest != no_row && lowest == header) lowest = sizes.next(header + 1);
        const Index highest = sizes.partition([](Index, SizeTree::Prefix) { return true; }).before;
        const Index above = lowest == no_row ? 0 : first - lowest;
        const Index below = highest - end + 1;
        if (above <= 0 && below <= 0) return;
        const Index farthest = above >= below ? lowest : highest;
        if (farthest == drag.row() || motion.animates(farthest)) return;  // it is still on screen
        scroller.anchor_in_view();
        sizes.forget(farthest);
        scroller.end_change();
    }
}

std::optional<Edge> ListState::take_near_edge() {
    const bool heard = std::get<Signal<NearEdge>>(signals).listener_count() > 0;
    if (geometry.options.loop || geometry.length == 0 || !heard) return {};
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
