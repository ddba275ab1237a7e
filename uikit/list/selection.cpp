#include <uikit/list/selection.hpp>

#include <uikit/core/assert.hpp>

#include <algorithm>

namespace uikit {
namespace {

template <class Ranges>
auto first_ending_after(Ranges& ranges, Index row) {
    return std::partition_point(ranges.begin(), ranges.end(),
                                [row](RowRange range) { return range.end <= row; });
}

}  // namespace

bool Selection::contains(Index row) const noexcept {
    const auto range = first_ending_after(ranges_, row);
    return range != ranges_.end() && range->contains(row);
}

Index Selection::count() const noexcept {
    Index total = 0;
    for (const RowRange range : ranges_) total += range.size();
    return total;
}

void Selection::pick(Index row, Pick how) {
    if (row < 0 || row >= rows_) return;
    on_pick_({row, row + 1});
    focus_ = row;
    if (mode_ == SelectionMode::none || how == Pick::focus_only) return;

    const bool multiple = mode_ == SelectionMode::multiple;
    const bool selected = how != Pick::toggle || !contains(row);
    const bool extends = multiple && (how == Pick::range || how == Pick::add_range);
    if (!extends || pivot_ == no_row) pivot_ = row;
    if (!multiple || how == Pick::replace || how == Pick::range) clear();
    const RowRange rows{std::min(pivot_, row), std::max(pivot_, row) + 1};
    assign(rows, selected);
    if (extends) on_pick_(rows);
}

void Selection::set(RowRange rows, bool selected) {
    if (!UIKIT_EXPECT(mode_ == SelectionMode::multiple,
                      "Selection::set: the list needs SelectionMode::multiple")) {
        return;
    }
    rows = {std::max(rows.first, Index{0}), std::min(rows.end, rows_)};
    if (rows.first >= rows.end) return;
    assign(rows, selected);
    if (selected) on_pick_(rows);
}

void Selection::select_all() {
    if (!UIKIT_EXPECT(mode_ == SelectionMode::multiple,
                      "Selection::select_all: the list needs SelectionMode::multiple")) {
        return;
    }
    clear();
    set({0, rows_}, true);
}

void Selection::clear() noexcept {
    ranges_.clear();
    hidden_.clear();
}

void Selection::set_mode(SelectionMode mode) {
    if (mode < mode_) clear();
    mode_ = mode;
}

void Selection::apply(const RowChange& change) {
    if (change.kind == RowChange::Kind::inserted) {
        open_gap(change.row, change.count);
    } else if (change.kind == RowChange::Kind::removed) {
        close_gap(change.row, change.count);
    } else if (change.kind == RowChange::Kind::moved) {
        const bool selected = contains(change.row);
        close_gap(change.row, 1);
        open_gap(change.to, 1);
        assign({change.to, change.to + 1}, selected);
    }
    for (Index* row : {&focus_, &pivot_}) {
        if (*row == no_row) continue;
        *row = change.follow(*row);
        if (*row == no_row) *row = std::min(change.row, rows_ - 1);
    }
}

void Selection::assign(RowRange rows, bool selected) {
    if (rows.size() == 0) return;
    if (selected && (empty() || ranges_.back().end < rows.first)) return ranges_.push_back(rows);
    // Take out every range that overlaps or touches, then put back what should be there.
    const auto from = first_ending_after(ranges_, rows.first - 1);
    const auto to = std::partition_point(from, ranges_.end(),
                                         [&](RowRange range) { return range.first <= rows.end; });
    RowRange whole = rows;
    if (from != to) whole = {std::min(rows.first, from->first), std::max(rows.end, to[-1].end)};
    auto at = ranges_.erase(from, to);
    if (selected) {
        ranges_.insert(at, whole);
        return;
    }
    if (whole.end > rows.end) at = ranges_.insert(at, {rows.end, whole.end});
    if (whole.first < rows.first) ranges_.insert(at, {whole.first, rows.first});
}

void Selection::open_gap(Index row, Index count) {
    for (auto range = first_ending_after(ranges_, row); range != ranges_.end(); ++range) {
        if (range->first >= row) range->first += count;
        range->end += count;
    }
    assign({row, row + count}, false);
    rows_ += count;
}

void Selection::close_gap(Index row, Index count) {
    assign({row, row + count}, false);
    for (auto range = first_ending_after(ranges_, row); range != ranges_.end(); ++range) {
        *range = {range->first - count, range->end - count};
    }
    if (contains(row)) assign({row, row + 1}, true);  // joins the ranges that now touch
    rows_ -= count;
}

}  // namespace uikit
