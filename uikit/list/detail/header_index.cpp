#include <uikit/list/detail/header_index.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

constexpr std::size_t most_unread_ranges = 1024;  // beyond which every header is read again

}  // namespace

HeaderIndex::Neighbours HeaderIndex::partition(CallbackRef<bool(const Header&)> is_before) const {
    Neighbours found;
    (void)slots_.partition([&](Index row, SizeTree::Prefix earlier) {
        const Index slot = row - earlier.count + static_cast<Index>(earlier.size);
        const Header header{row, (slot + columns_ - 1) / columns_, earlier.count};
        const bool before = is_before(header);
        (before ? found.before : found.after) = header;
        return before;
    });
    return found;
}

HeaderIndex::Header HeaderIndex::above_row(Index row) const {
    return partition([row](const Header& header) { return header.row <= row; }).before;
}

HeaderIndex::Header HeaderIndex::above_line(Index line) const {
    return partition([line](const Header& header) { return header.line <= line; }).before;
}

Index HeaderIndex::line_of(Index row) const {
    const Header header = above_row(row);
    return header.row == row ? header.line : header.line + 1 + (row - header.row - 1) / columns_;
}

Index HeaderIndex::first_row(Index line) const {
    const Header header = above_line(line);
    return header.line == line ? header.row : header.row + 1 + (line - header.line - 1) * columns_;
}

void HeaderIndex::set_columns(Index columns) {
    if (columns == columns_) return;
    columns_ = columns;
    slots_.resize_all([this](Index cells) { return slots_after(cells); });
}

void HeaderIndex::reset() {
    slots_.clear();
    unread_.clear();
    all_unread_ = true;
}

void HeaderIndex::apply(const RowChange& change) {
    using Kind = RowChange::Kind;
    if (change.kind != Kind::inserted) remove_rows(change.row, change.count);
    if (change.kind != Kind::removed)
        insert_rows(change.kind == Kind::moved ? change.to : change.row, change.count);
}

void HeaderIndex::insert_rows(Index row, Index count) {
    slots_.insert_rows(row, count);
    refit_next(row);

    bool covered = all_unread_;
    for (RowRange& rows : unread_) {
        covered = covered || (row >= rows.first && row <= rows.end);
        if (row < rows.first) rows.first += count;
        if (row <= rows.end) rows.end += count;
    }
    if (!covered) unread_.push_back({row, row + count});
    if (unread_.size() > most_unread_ranges) {
        unread_.clear();
        all_unread_ = true;
    }
}

void HeaderIndex::remove_rows(Index row, Index count) {
    slots_.remove_rows(row, count);
    refit_next(row);
    for (RowRange& rows : unread_) {
        rows.first -= std::clamp(rows.first - row, Index{0}, count);
        rows.end -= std::clamp(rows.end - row, Index{0}, count);
    }
}

bool HeaderIndex::read(Index rows, CallbackRef<Index(Index)> header_of) {
    // Adding a header costs about as much as building the tree from 32.
    const auto few = static_cast<std::size_t>(slots_.total().count / 32 + 32);
    for (; !unread_.empty(); unread_.pop_back()) {
        const RowRange unread = unread_.back();
        if (!find(unread, few, header_of)) break;
        for (const Index row : found_) set(row);
        refit_next(unread.end);
    }
    if (unread_.empty() && !all_unread_)
        return static_cast<std::size_t>(slots_.total().count) <= max_headers;

    if (!find({0, rows}, max_headers, header_of)) return false;
    slots_.assign(found_, [this](Index cells) { return slots_after(cells); });
    unread_.clear();
    all_unread_ = false;
    return true;
}

float HeaderIndex::slots_after(Index cells) const {
    return static_cast<float>((columns_ - cells % columns_) % columns_ + columns_);
}

void HeaderIndex::set(Index row) {
    slots_.set(row, slots_after(row - above_row(row - 1).row - 1));
}

void HeaderIndex::refit_next(Index row) {
    if (const Index next = slots_.next(row); next != no_row) set(next);
}

bool HeaderIndex::find(RowRange rows, std::size_t most, CallbackRef<Index(Index)> header_of) {
    found_.clear();
    for (Index end = rows.end; end > rows.first;) {
        end = header_of(end - 1);
        if (end < rows.first) break;
        if (found_.size() == most) return false;
        found_.push_back(end);
    }
    std::reverse(found_.begin(), found_.end());
    return true;
}

}  // namespace uikit::detail
