#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/row_source.hpp>
#include <uikit/list/selection.hpp>

namespace uikit::detail {

/// Keeps a list's rows and selection in step with the view or tree that it shows.
class SourceLink {
public:
    explicit SourceLink(ListState& list) noexcept : list_(list) {}

    [[nodiscard]] bool active() const noexcept { return source_ != nullptr; }
    /// Whether the source holds its items' keys, and so has the old ones until it rearranges.
    [[nodiscard]] bool keeps_keys() const noexcept {
        return active() && source_->view() != nullptr;
    }
    /// Whether the source is a view that has work left.
    [[nodiscard]] bool busy() const noexcept;
    [[nodiscard]] TreeState* tree() const noexcept { return active() ? source_->tree() : nullptr; }
    /// Visits the keys of selected items beneath closed nodes, up to `Rearrangement::max_carried`
    /// of them unless the source keeps its keys.
    void each_selected_under_closed(CallbackRef<void(RowKey)> visit) const;

    /// Visits the keys of a view's selected items that have no row.
    void each_hidden_item(CallbackRef<void(RowKey)> visit) const;

    /// `RowSource::find_keys`, for a source that `keeps_keys`.
    void find_keys(KeySet& keys, RowSource::Found found) const { source_->find_keys(keys, found); }

    void forget_edits() const noexcept {
        if (active()) source_->forget_edits();
    }

    void show(RowSource& source);
    void leave();

    // These carry the selection of a view's items, which is quicker by slot than by key.
    /// Counts the selected items as hidden: those beneath closed groups, or the others.
    void hide_selected(bool under_closed);
    /// Selects the rows of the hidden items: those beneath closed groups, or the others.
    void reselect_hidden(bool under_closed);
    /// Selects a row that has just appeared, if its item is hidden.
    void reselect_if_hidden(Index row, RowKey under);

private:
    void settle();
    void follow(const SourceEvent& event);
    void change_rows(const SourceEvent& event);
    void hide_item(const SourceEvent& event);
    void close_node(const SourceEvent& event);
    void open_node(const SourceEvent& event);
    void edit_item(const SourceEvent& event);
    /// Deselects the items of a view that the event is about. Returns whether any was selected.
    bool lose_items(const SourceEvent& event, bool may_return);
    void forget_node(RowKey key);
    void forget_hidden_nodes();
    /// Counts as hidden the selected items that had left a view's slots, and are back.
    void find_absent_items();
    void follow_slots(const SourceEvent& event);
    void forget_selection();
    /// The selected rows of the list, or those beneath a closed node.
    [[nodiscard]] RowSet& rows_under(RowKey node);
    /// The selected rows beneath a closed node, or null if there are none.
    [[nodiscard]] RowSet* selected_under(RowKey node) const;

    ListState& list_;
    RowSource* source_ = nullptr;
    bool popped_ = false;   // a selected item, in this frame
    bool arrived_ = false;  // any item of a view, in this frame
    Subscription events_;
    Subscription each_frame_;
};

}  // namespace uikit::detail
