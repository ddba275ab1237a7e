#include <uikit/list/detail/row_set.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

auto first_ending_after(auto& ranges, Index row) {
    return std::partition_point(ranges.begin(), ranges.end(),
                                [row](RowRange range) { return range.end <= row; });
}

}  // namespace

bool RowSet::contains(Index row) const noexcept {
    const auto range = first_ending_after(ranges_, row);
    return range != ranges_.end() && range->contains(row);
}

void RowSet::clear() noexcept {
    ranges_.clear();
    count_ = 0;
}

void RowSet::assign(RowRange rows, bool included) {
    if (rows.size() <= 0) return;
    if (included && (ranges_.empty() || ranges_.back().end < rows.first)) {
        count_ += rows.size();
        return ranges_.push_back(rows);
    }
    // Take out every range that overlaps or touches, then put back what should be there.
    const auto from = first_ending_after(ranges_, rows.first - 1);
    const auto to = std::partition_point(from, ranges_.end(),
                                         [&](RowRange range) { return range.first <= rows.end; });
    RowRange whole = rows;
    if (from != to) whole = {std::min(rows.first, from->first), std::max(rows.end, to[-1].end)};
    std::for_each(from, to, [this](RowRange range) { count_ -= range.size(); });
    count_ += included ? whole.size() : whole.size() - rows.size();
    auto at = ranges_.erase(from, to);
    if (included) {
        ranges_.insert(at, whole);
        return;
    }
    if (whole.end > rows.end) at = ranges_.insert(at, {rows.end, whole.end});
    if (whole.first < rows.first) ranges_.insert(at, {whole.first, rows.first});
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
        assign({change.to, change.to + 1}, included);
    }
}

RowSet RowSet::part(RowRange rows) const {
    RowSet part(ranges_.get_allocator().resource());
    for (auto range = first_ending_after(ranges_, rows.first);
         range != ranges_.end() && range->first < rows.end; ++range) {
        part.assign({std::max(range->first, rows.first) - rows.first,
                     std::min(range->end, rows.end) - rows.first},
                    true);
    }
    return part;
}

void RowSet::add_part(const RowSet& part, Index first) {
    RowSet whole(ranges_.get_allocator().resource());
    const auto later = first_ending_after(ranges_, first);
    std::for_each(ranges_.begin(), later, [&](RowRange range) { whole.assign(range, true); });
    for (const RowRange range : part.ranges_)
        whole.assign({first + range.first, first + range.end}, true);
    std::for_each(later, ranges_.end(), [&](RowRange range) { whole.assign(range, true); });
    *this = std::move(whole);
}

void RowSet::open_gap(Index row, Index count) {
    auto range = first_ending_after(ranges_, row);
    if (range != ranges_.end() && range->first < row && count > 0) {
        const Index first = std::exchange(range->first, row);
        range = ranges_.insert(range, {first, row}) + 1;
    }
    for (; range != ranges_.end(); ++range) *range = {range->first + count, range->end + count};
}

void RowSet::close_gap(Index row, Index count) {
    assign({row, row + count}, false);
    for (auto range = first_ending_after(ranges_, row); range != ranges_.end(); ++range) {
        *range = {range->first - count, range->end - count};
    }
    if (contains(row)) assign({row, row + 1}, true);  // joins the ranges that now touch
}

}  // namespace uikit::detail
