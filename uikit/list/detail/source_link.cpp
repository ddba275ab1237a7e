#include <uikit/list/detail/source_link.hpp>

#include <uikit/list/detail/list_state.hpp>
#include <uikit/list/detail/tree_state.hpp>
#include <uikit/list/detail/view_items.hpp>

#include <utility>

namespace uikit::detail {
namespace {

RowRange shifted(RowRange rows, Index by) noexcept {
    return {rows.first + by, rows.end + by};
}

}  // namespace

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
    list_.set_keys({.key_of = [&source](Index row) { return source.key_at(row); }});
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

void SourceLink::reselect_all() {
    find_keys(list_.selection.hidden_,
              [this](RowKey, Index row, RowKey under) { reselect(row, under); });
}

void SourceLink::reselect(Index row, RowKey under) {
    Selection& selection = list_.selection;
    RowSet& selected = under == no_key
                           ? selection.rows_
                           : selection.under_closed_.try_emplace(under, list_.memory).first->second;
    selected.assign({row, row + 1}, true);
}

void SourceLink::settle() {
    if (std::exchange(popped_, false)) {
        find_hidden_items(false);
        list_.selection.absent_.clear();
        if (keeps_keys()) reselect_all();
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
        case Kind::item_edited: return edit_item(event.key);
        case Kind::all_edited: return list_.edited.publish(std::nullopt);
        case Kind::item_gone: return forget_item(event.key);
        case Kind::item_left: lose_item(event.key); return;
        case Kind::item_popped: popped_ |= lose_item(event.key); return;
        case Kind::any_left: return find_hidden_items(true);
        case Kind::any_gone: return find_hidden_items(false);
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
    if (event.under != no_key && event.change.kind == RowChange::Kind::inserted && keeps_keys() &&
        list_.selection.hidden_.erase(tree()->key_under(event.under, event.change.row))) {
        reselect(event.change.row, event.under);
    }
}

void SourceLink::hide_item(const SourceEvent& event) {
    Selection& selection = list_.selection;
    RowSet* selected = event.under == no_key ? &selection.rows_ : selected_under(event.under);
    const Index row = event.change.row;
    if (selected == nullptr || !selected->contains(row)) return;
    selected->assign({row, row + 1}, false);
    selection.hidden_.insert(event.key);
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

void SourceLink::edit_item(RowKey key) {
    Selection& selection = list_.selection;
    if (selection.absent_.erase(key)) {
        selection.hidden_.insert(key);
        selection.changed_ = true;
    }
    list_.edited.publish(key);
}

bool SourceLink::lose_item(RowKey key) {
    Selection& selection = list_.selection;
    if (!selection.hidden_.erase(key)) return false;
    selection.absent_.insert(key);
    selection.changed_ = true;
    return true;
}

void SourceLink::forget_item(RowKey key) {
    Selection& selection = list_.selection;
    const RowSet* beneath = selected_under(key);
    if (selection.hidden_.erase(key) || (beneath != nullptr && beneath->count() > 0))
        selection.changed_ = true;
    selection.under_closed_.erase(key);
}

void SourceLink::find_hidden_items(bool may_return) {
    Selection& selection = list_.selection;
    if (selection.hidden_.empty() && selection.absent_.empty()) return;
    if (!keeps_keys()) {  // a tree cannot be searched, and a doubtful item must not be counted
        selection.changed_ = true;
        return selection.hidden_.clear();
    }
    const ViewItems& items = *source_->items();
    KeySet present(list_.memory);
    for (Item item = 0; item < items.size(); ++item) {
        const RowKey key = items.key(item);
        if (items.flags(item).exists &&
            (selection.hidden_.erase(key) || selection.absent_.erase(key)))
            present.insert(key);
    }
    if (may_return) selection.hidden_.each([&](RowKey key) { selection.absent_.insert(key); });
    selection.hidden_ = std::move(present);
}

void SourceLink::forget_selection() {
    Selection& selection = list_.selection;
    selection.clear();
    selection.focus_ = selection.pivot_ = no_row;
    list_.rearrangement.forget_hidden_focus();
}

RowSet* SourceLink::selected_under(RowKey node) const {
    const auto found = list_.selection.under_closed_.find(node);
    return found == list_.selection.under_closed_.end() ? nullptr : &found->second;
}

}  // namespace uikit::detail
