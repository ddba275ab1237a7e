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
        return active() && source_->items() != nullptr;
    }
    [[nodiscard]] TreeState* tree() const noexcept { return active() ? source_->tree() : nullptr; }
    /// Visits the keys of selected items beneath closed nodes, up to `Rearrangement::max_carried`
    /// of them unless the source keeps its keys.
    void each_selected_under_closed(CallbackRef<void(RowKey)> visit) const;

    /// `RowSource::find_keys`, for a source that `keeps_keys`.
    void find_keys(KeySet& keys, RowSource::Found found) const { source_->find_keys(keys, found); }

    void forget_edits() const noexcept {
        if (active()) source_->forget_edits();
    }

    void show(RowSource& source);
    void leave();
    /// Selects the row of each hidden item that has one, even beneath a closed group.
    void reselect_all();

private:
    void settle();
    void follow(const SourceEvent& event);
    void change_rows(const SourceEvent& event);
    void hide_item(const SourceEvent& event);
    void close_node(const SourceEvent& event);
    void open_node(const SourceEvent& event);
    void edit_item(RowKey key);
    /// Returns whether the item was selected.
    bool lose_item(RowKey key);
    void forget_item(RowKey key);
    /// Leaves hidden only the selected items that exist. With `may_return`, remembers the others.
    void find_hidden_items(bool may_return);
    void forget_selection();
    void reselect(Index row, RowKey under);
    /// The selected rows beneath a closed node, or null if there are none.
    [[nodiscard]] RowSet* selected_under(RowKey node) const;

    ListState& list_;
    RowSource* source_ = nullptr;
    bool popped_ = false;  // a selected item, in this frame
    Subscription events_;
    Subscription each_frame_;
};

}  // namespace uikit::detail
