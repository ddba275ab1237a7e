#include <uikit/list/detail/source_link.hpp>

#include <uikit/list/detail/list_state.hpp>
#include <uikit/list/detail/tree_state.hpp>
#include <uikit/list/detail/view_state.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace uikit::detail {
namespace {

RowRange shifted(RowRange rows, Index by) noexcept {
    return {rows.first + by, rows.end + by};
}

/// Takes the items that have `view_rows` out of `hidden`, and calls `select` with each range of
/// rows that they make.
void take_rows(const ItemOrder& shown, RowRange view_rows, ItemSet& hidden, const auto& select) {
    Index row = view_rows.first;
    Index first = no_row;  // of the range that is open
    shown.each(view_rows, [&](std::span<const Item> items) {
        // A word at a time, since whether a row is selected cannot be predicted.
        while (!items.empty() && (first != no_row || !hidden.empty())) {
            const std::size_t count = std::min<std::size_t>(items.size(), 63);
            const std::uint64_t selected = hidden.take(items.first(count));
            std::uint64_t edges = selected ^ (selected << 1U | (first != no_row ? 1U : 0U));
            for (edges &= (std::uint64_t{1} << count) - 1; edges != 0; edges &= edges - 1) {
                const Index edge = row + std::countr_zero(edges);
                if (first != no_row) select(RowRange{first, edge});
                first = first == no_row ? edge : no_row;
            }
            row += static_cast<Index>(count);
            items = items.subspan(count);
        }
    });
    if (first != no_row) select(RowRange{first, row});
}

}  // namespace

bool SourceLink::busy() const noexcept {
    return keeps_keys() && source_->view()->busy();
}

void SourceLink::each_hidden_item(CallbackRef<void(RowKey)> visit) const {
    list_.selection.hidden_items_.each(
        [&](Item item) { visit(source_->view()->items().key(item)); });
}

void SourceLink::each_selected_under_closed(CallbackRef<void(RowKey)> visit) const {
    Index left = keeps_keys() ? max_rows : Rearrangement::max_carried;
    for (const auto& [node, selected] : list_.selection.under_closed_) {
        selected.each([&, closed = node](RowRange rows) {
            for (Index row = rows.first; row < rows.end && left > 0; ++row, --left)
                visit(tree()->key_under(closed, row));
        });
    }
}

void SourceLink::show(RowSource& source) {
    list_.set_keys({});
    list_.begin_rearranging();
    list_.set_keys(
        {.key_of = [&source](Index row) { return source.key_at(row); }, .exists = source.exists()});
    source_ = &source;
    events_ = source.to_lists.subscribe([this](const SourceEvent& event) { follow(event); });
    // Before the list's own events, which should see the settled rows.
    each_frame_ = list_.advanced.subscribe([this] { settle(); }, {.priority = 1});
    if (const TreeState* rows = tree(); rows != nullptr && rows->has_headers())
        list_.set_sections([rows](Index row) { return rows->header_of(row); });
    list_.end_rearranging(source.count());
    list_.edited.publish(std::nullopt);
}

void SourceLink::leave() {
    if (tree() != nullptr && tree()->has_headers()) list_.set_sections({});
    source_ = nullptr;
    popped_ = false;
    events_.end();
    each_frame_.end();
}

void SourceLink::hide_selected(bool under_closed) {
    Selection& selection = list_.selection;
    const ItemOrder& shown = source_->view()->shown();
    source_->each_run([&](RowRange view_rows, Index row, RowKey under) {
        const RowSet* selected = under == no_key ? &selection.rows_ : selected_under(under);
        if (selected == nullptr || (under != no_key) != under_closed) return;
        if (selected->count() > 0)
            selection.hidden_items_.make_room(source_->view()->items().size());
        const auto hide = [&](std::span<const Item> items) { selection.hidden_items_.add(items); };
        const Index by = view_rows.first - row;
        selected->each([&](RowRange rows) { shown.each(shifted(rows, by), hide); },
                       shifted(view_rows, -by));
    });
}

void SourceLink::reselect_hidden(bool under_closed) {
    ItemSet& hidden = list_.selection.hidden_items_;
    source_->each_run([&](RowRange view_rows, Index row, RowKey under) {
        if (hidden.empty() || (under != no_key) != under_closed) return;
        RowSet* selected = nullptr;
        take_rows(source_->view()->shown(), view_rows, hidden, [&](RowRange rows) {
            if (selected == nullptr) selected = &rows_under(under);
            selected->assign(shifted(rows, row - view_rows.first), true);
        });
    });
}

void SourceLink::reselect_if_hidden(Index row, RowKey under) {
    Selection& selection = list_.selection;
    ItemSet& hidden = selection.hidden_items_;
    if (hidden.empty() || !hidden.set(source_->item_at(row, under), false)) return;
    rows_under(under).assign({row, row + 1}, true);
    if (under == no_key) selection.changed_ = true;
}

void SourceLink::settle() {
    if (!busy()) {
        // A popped item can be in another slot only if something has arrived in one.
        if (std::exchange(arrived_, false) && popped_ && keeps_keys()) {
            find_absent_items();
            reselect_hidden(false);
            reselect_hidden(true);
        }
        if (std::exchange(popped_, false)) list_.selection.absent_.clear();
    }
    source_->settle();
}

void SourceLink::follow(const SourceEvent& event) {
    using Kind = SourceEvent::Kind;
    switch (event.kind) {
        case Kind::rows: return change_rows(event);
        case Kind::rearranging: return list_.begin_rearranging();
        case Kind::filtered_out: return hide_item(event);
        case Kind::closed: return close_node(event);
        case Kind::opened: return open_node(event);
        case Kind::item_edited: return edit_item(event);
        case Kind::all_edited: return list_.edited.publish(std::nullopt);
        case Kind::item_gone: lose_items(event, false); return forget_node(event.key);
        case Kind::item_left: lose_items(event, true); return;
        case Kind::item_popped: popped_ |= lose_items(event, true); return;
        case Kind::any_arrived: arrived_ = true; return find_absent_items();
        case Kind::any_left: return list_.rearrangement.expect_deletions();
        case Kind::any_gone: return forget_hidden_nodes();
        case Kind::slots_inserted:
        case Kind::slots_erased:
        case Kind::slots_swapped: return follow_slots(event);
        case Kind::replaced: return forget_selection();
        case Kind::grew_at_start: return list_.ask_again_at(Edge::start);
        case Kind::grew_at_end: return list_.ask_again_at(Edge::end);
        case Kind::destroyed:
            list_.apply({.kind = RowChange::Kind::removed, .count = list_.count()});
            return list_.set_keys({});
    }
}

void SourceLink::change_rows(const SourceEvent& event) {
    if (event.change.kind == RowChange::Kind::rearranged) {
        list_.end_rearranging(event.change.count);
    } else if (event.under == no_key) {
        list_.apply(event.change);
    } else if (RowSet* selected = selected_under(event.under)) {
        const Index before = selected->count();
        selected->apply(event.change);
        if (selected->count() != before) list_.selection.changed_ = true;
    }
    // So that no group has to be searched for hidden items when it opens.
    if (event.under != no_key && event.change.kind == RowChange::Kind::inserted && keeps_keys())
        reselect_if_hidden(event.change.row, event.under);
}

void SourceLink::hide_item(const SourceEvent& event) {
    Selection& selection = list_.selection;
    RowSet* selected = event.under == no_key ? &selection.rows_ : selected_under(event.under);
    const Index row = event.change.row;
    if (selected == nullptr || !selected->contains(row)) return;
    selected->assign({row, row + 1}, false);
    selection.hidden_items_.set(event.item, true);
    selection.changed_ = true;
}

void SourceLink::close_node(const SourceEvent& event) {
    Selection& selection = list_.selection;
    const RowRange beneath{event.change.row, event.change.row + event.change.count};
    const Index node_row = beneath.first - 1;
    RowSet selected(list_.memory);
    selection.rows_.each(
        [&](RowRange rows) { selected.assign(shifted(rows, -beneath.first), true); }, beneath);
    if (selected.count() > 0) {
        selection.under_closed_.insert_or_assign(event.key, std::move(selected));
        *event.watched = true;
    }
    for (Index* row : {&selection.focus_, &selection.pivot_}) {
        if (beneath.contains(*row)) *row = node_row;
    }
    list_.apply(event.change);
}

void SourceLink::open_node(const SourceEvent& event) {
    Selection& selection = list_.selection;
    list_.apply(event.change);
    const auto kept = selection.under_closed_.extract(event.key);
    if (!kept || kept.mapped().count() == 0) return;
    kept.mapped().each(
        [&](RowRange rows) { selection.rows_.assign(shifted(rows, event.change.row), true); });
    selection.changed_ = true;
}

void SourceLink::edit_item(const SourceEvent& event) {
    Selection& selection = list_.selection;
    arrived_ = arrived_ || event.item != no_item;
    if (event.item != no_item && selection.absent_.erase(event.key)) {
        selection.hidden_items_.set(event.item, true);
        selection.changed_ = true;
    }
    list_.edited.publish(event.key);
}

bool SourceLink::lose_items(const SourceEvent& event, bool may_return) {
    Selection& selection = list_.selection;
    ItemSet& hidden = selection.hidden_items_;
    if (hidden.empty()) return false;
    const std::size_t before = hidden.size();
    const auto lose = [&](Item item, RowKey key) {
        if (hidden.set(item, false) && may_return) selection.absent_.insert(key);
    };
    if (event.all_stale) {
        const ViewItems& items = source_->view()->items();
        items.stale.each([&](Item item) {
            if (hidden.contains(item)) lose(item, items.key(item));
        });
    } else {
        lose(event.item, event.key);
    }
    selection.changed_ = selection.changed_ || hidden.size() != before;
    return hidden.size() != before;
}

void SourceLink::forget_node(RowKey key) {
    Selection& selection = list_.selection;
    const RowSet* beneath = selected_under(key);
    if (selection.hidden_.erase(key) || (beneath != nullptr && beneath->count() > 0))
        selection.changed_ = true;
    selection.under_closed_.erase(key);
}

void SourceLink::forget_hidden_nodes() {
    // A tree cannot be searched, and a doubtful item must not be counted.
    Selection& selection = list_.selection;
    selection.changed_ = selection.changed_ || !selection.hidden_.empty();
    selection.hidden_.clear();
    selection.absent_.clear();
}

void SourceLink::find_absent_items() {
    Selection& selection = list_.selection;
    if (selection.absent_.empty()) return;
    const ViewItems& items = source_->view()->items();
    const KeySieve sieve(selection.absent_);
    items.each_key([&](Item item, RowKey key) {
        if (!sieve.may_hold(key) || !items.flags(item).exists || !selection.absent_.erase(key))
            return;
        selection.hidden_items_.set(item, true);
        selection.changed_ = true;
    });
}

void SourceLink::follow_slots(const SourceEvent& event) {
    ItemSet& hidden = list_.selection.hidden_items_;
    const auto item = static_cast<Item>(event.change.row);
    const auto count = static_cast<std::size_t>(event.change.count);
    if (event.kind == SourceEvent::Kind::slots_inserted) {
        hidden.insert(item, count);
    } else if (event.kind == SourceEvent::Kind::slots_erased) {
        hidden.erase(item, count);
    } else {
        hidden.swap(item, static_cast<Item>(event.change.to));
    }
}

void SourceLink::forget_selection() {
    Selection& selection = list_.selection;
    selection.clear();
    selection.focus_ = selection.pivot_ = no_row;
    list_.rearrangement.forget_hidden_focus();
}

RowSet& SourceLink::rows_under(RowKey node) {
    Selection& selection = list_.selection;
    if (node == no_key) return selection.rows_;
    return selection.under_closed_.try_emplace(node, list_.memory).first->second;
}

RowSet* SourceLink::selected_under(RowKey node) const {
    const auto found = list_.selection.under_closed_.find(node);
    return found == list_.selection.under_closed_.end() ? nullptr : &found->second;
}

}  // namespace uikit::detail
