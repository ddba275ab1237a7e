#include <uikit/list/selection.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/list/detail/list_state.hpp>
#include <uikit/list/detail/tree_state.hpp>

#include <algorithm>

namespace uikit {
namespace {

/// How many new rows are searched for hidden items at a time, so that a huge node opens at once.
constexpr Index rows_per_frame = 32'768;

}  // namespace

Selection::Selection(detail::ListState& list)
    : list_(list),
      rows_(list.memory),
      ranges_(list.memory),
      hidden_(list.memory),
      hidden_items_(list.memory),
      unsought_(list.memory),
      under_closed_(list.memory),
      absent_(list.memory),
      changes_(list.memory),
      each_frame_(list.advanced.subscribe([this] {
          if (seeking()) seek_hidden(unsought_.first(), rows_per_frame);
          if (std::exchange(changed_, false)) changes_.publish(*this);
      })) {}

std::span<const RowRange> Selection::ranges() const {
    ranges_.clear();
    rows_.each([this](RowRange rows) { ranges_.push_back(rows); });
    return ranges_;
}

Index Selection::hidden_count() const noexcept {
    auto total = static_cast<Index>(hidden_.size() + hidden_items_.size());
    for (const auto& [node, rows] : under_closed_) total += rows.count();
    return total;
}

std::vector<RowKey> Selection::hidden_keys() const {
    std::vector<RowKey> keys;
    const auto add = [&keys](RowKey key) { keys.push_back(key); };
    hidden_.each(add);
    list_.source.each_hidden_item(add);
    list_.source.each_selected_under_closed(add);
    std::sort(keys.begin(), keys.end());
    return keys;
}

void Selection::pick(Index row, Pick how) {
    if (row < 0 || row >= list_.count()) return;
    list_.read_keys({row, row + 1});
    focus_ = row;
    if (mode_ == SelectionMode::none || how == Pick::focus_only) return;

    const bool multiple = mode_ == SelectionMode::multiple;
    const bool extends = multiple && (how == Pick::range || how == Pick::add_range);
    if (!extends && list_.source.tree() != nullptr && list_.header_of(row) == row) return;
    if (!extends || pivot_ == no_row) pivot_ = row;
    const RowRange rows{std::min(pivot_, row), std::max(pivot_, row) + 1};
    if (how == Pick::toggle && contains(row)) {
        assign(rows, false);
    } else if (multiple && (how == Pick::toggle || how == Pick::add_range)) {
        assign(rows, true);
    } else {
        replace_with(rows);
    }
    if (extends) list_.read_keys(rows);
}

void Selection::set(RowRange rows, bool selected) {
    if (!UIKIT_EXPECT(mode_ == SelectionMode::multiple,
                      "Selection::set: the list needs SelectionMode::multiple")) {
        return;
    }
    rows = {std::max(rows.first, Index{0}), std::min(rows.end, list_.count())};
    if (rows.first >= rows.end) return;
    assign(rows, selected);
    if (selected) list_.read_keys(rows);
}

void Selection::select_all() {
    if (!UIKIT_EXPECT(mode_ == SelectionMode::multiple,
                      "Selection::select_all: the list needs SelectionMode::multiple")) {
        return;
    }
    replace_with({0, list_.count()});
    list_.read_keys({0, list_.count()});
}

void Selection::clear() noexcept {
    changed_ = changed_ || !empty();
    rows_.clear();
    clear_hidden();
}

void Selection::clear_hidden() noexcept {
    changed_ = changed_ || hidden_count() > 0;
    hidden_.clear();
    hidden_items_.clear();
    under_closed_.clear();
    absent_.clear();
}

void Selection::set_mode(SelectionMode mode) {
    if (mode < mode_) clear();
    mode_ = mode;
}

void Selection::apply(const RowChange& change) {
    const Index before = count();
    rows_.apply(change);
    if (seeking()) unsought_.apply(change);
    changed_ = changed_ || count() != before;
    for (Index* row : {&focus_, &pivot_}) {
        if (*row == no_row) continue;
        *row = change.follow(*row);
        if (*row == no_row) *row = std::min(change.row, list_.count() - 1);
    }
}

void Selection::reselect_returning(RowRange rows) {
    // A view's items return one by one. More rows are a group, which opens with its selection.
    if (list_.source.keeps_keys()) {
        if (rows.size() == 1) list_.source.reselect_if_hidden(rows.first, no_key);
        return;
    }
    if (rows.size() > detail::Rearrangement::max_carried || !misses_keys()) return;
    unsought_.assign(rows, true);
    seek_hidden(rows.first, std::min(rows.size(), rows_per_frame));
}

void Selection::seek_hidden(Index first, Index count) {
    const RowRange share{first, first + count};
    unsought_.each(
        [this](RowRange rows) {
            for (Index row = rows.first; row < rows.end && misses_keys(); ++row) {
                const RowKey key = list_.key(row);
                if (!hidden_.erase(key) && !absent_.erase(key)) continue;
                rows_.assign({row, row + 1}, true);
                changed_ = true;
                list_.read_keys({row, row + 1});
            }
        },
        share);
    unsought_.assign(misses_keys() ? share : RowRange{0, max_rows}, false);
}

void Selection::replace_with(RowRange rows) {
    list_.source.forget_edits();
    clear_hidden();
    assign({0, rows.first}, false);
    assign({rows.end, list_.count()}, false);
    assign(rows, true);
}

void Selection::assign(RowRange rows, bool selected) {
    const Index before = count();
    if (const detail::TreeState* tree = list_.source.tree(); tree != nullptr && selected) {
        tree->each_header(rows, [&](Index header) {
            rows_.assign({std::exchange(rows.first, header + 1), header}, true);
        });
    }
    rows_.assign(rows, selected);
    changed_ = changed_ || count() != before;
}

}  // namespace uikit
