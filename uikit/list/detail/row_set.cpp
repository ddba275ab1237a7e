#include <uikit/list/detail/row_set.hpp>

#include <algorithm>

namespace uikit::detail {

bool RowSet::contains(Index row) const noexcept {
    return row < max_rows && range_from(row).contains(row);
}

void RowSet::each(CallbackRef<void(RowRange)> visit, RowRange rows) const {
    lengths_.each({range_from(rows.first).first, rows.end}, [&](Index first, Index length) {
        const RowRange part{std::max(first, rows.first), std::min(first + length, rows.end)};
        if (part.size() > 0) visit(part);
    });
}

void RowSet::clear() noexcept {
    lengths_.clear();
    count_ = 0;
}

void RowSet::assign(RowRange rows, bool included) {
    if (rows.size() <= 0) return;
    if (const auto end = lengths_.last(); included && end && end->row + end->value < rows.first) {
        count_ += rows.size();
        return lengths_.append(rows.first, rows.size());
    }
    const RowRange last = range_from(rows.end);
    if (included && last.end == rows.first) {
        count_ -= last.size();
        return add({last.first, rows.end});
    }
    // Take out every range that overlaps or touches, then put back what should be there.
    RowRange whole = rows;
    if (last.end >= rows.first) {
        const RowRange first = range_from(rows.first - 1);
        whole = {first.end >= rows.first ? first.first : rows.first, std::max(rows.end, last.end)};
        lengths_.each(whole, [this](Index, Index length) { count_ -= length; });
        lengths_.erase(whole);
    }
    if (included) return add(whole);
    add({whole.first, rows.first});
    add({rows.end, whole.end});
}

void RowSet::apply(const RowChange& change) {
    if (change.kind == RowChange::Kind::inserted) {
        open_gap(change.row, change.count);
    } else if (change.kind == RowChange::Kind::removed) {
        close_gap(change.row, change.count);
    } else if (change.kind == RowChange::Kind::moved) {
        const bool included = contains(change.row);
        close_gap(change.row, 1);
        open_gap(change.to, 1);
        if (included) assign({change.to, change.to + 1}, true);
    }
}

RowRange RowSet::range_from(Index row) const noexcept {
    const auto entry = lengths_.at_or_before(row);
    return entry ? RowRange{entry->row, entry->row + entry->value} : RowRange{no_row, no_row};
}

void RowSet::add(RowRange rows) {
    if (rows.size() <= 0) return;
    lengths_.set(rows.first, rows.size());
    count_ += rows.size();
}

void RowSet::open_gap(Index row, Index count) {
    if (const RowRange cut = range_from(row - 1); cut.end > row && count > 0) {
        lengths_.set(row, cut.end - row);
        lengths_.set(cut.first, row - cut.first);
    }
    lengths_.shift(row, count);
}

void RowSet::close_gap(Index row, Index count) {
    assign({row, row + count}, false);
    lengths_.shift(row + count, -count);
    if (contains(row)) assign({row, row + 1}, true);  // joins the ranges that now touch
}

}  // namespace uikit::detail
