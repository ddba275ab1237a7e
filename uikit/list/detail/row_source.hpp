#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/list/detail/item_set.hpp>
#include <uikit/list/detail/key_set.hpp>
#include <uikit/list/rows.hpp>

#include <memory_resource>

namespace uikit::detail {

class TreeState;
class ViewState;

/// What a source tells its lists, at the moment that it happens.
struct SourceEvent {
    enum class Kind {
        rows,          ///< `change` was made.
        rearranging,   ///< The rows are about to be rearranged, and still have their old keys.
        filtered_out,  ///< The item `key` is about to lose its row, which is that of `change`.
        closed,        ///< `change` removed the rows beneath the node `key`.
        opened,        ///< `change` inserted the rows beneath the node `key`.
        item_edited,   ///< The item `key` has new content, whether it is shown or not.
        all_edited,    ///< Any item may have new content.
        item_left,     ///< The item `key` is in no slot now, but may come back.
        item_gone,     ///< The item `key` is gone for good, whether it was shown or not.
        item_popped,   ///< The item `key` is gone, unless it is in another slot by the next frame.
        any_arrived,   ///< While a view is rearranging: any item that left may have come back.
        any_left,      ///< While a tree is rearranging: any node may be gone.
        any_gone,      ///< Any node of a tree may be gone for good.
        slots_inserted,  ///< A view's items from `change.row` on have moved up by `change.count`.
        slots_erased,    ///< `change.count` of a view's items from `change.row` on have been closed
                         ///< up.
        slots_swapped,   ///< A view's items `change.row` and `change.to` have changed slots.
        replaced,        ///< Any key may stand for another item, as the host gives none.
        grew_at_start,   ///< Items arrived before all others, though none of them may be shown.
        grew_at_end,     ///< Items arrived after all others, though none of them may be shown.
        destroyed,       ///< The source is going, with all its rows.
    };

    Kind kind = Kind::rows;
    RowChange change{};
    RowKey key = no_key;
    Item item = no_item;  ///< The slot of `key`, in a view.
    /// The closed node that hides the rows of `change`, which then count from its first child.
    RowKey under = no_key;
    /// With `closed`, a list sets this if it wants to hear of changes beneath the node.
    bool* watched = nullptr;
    /// The event is about each of a view's `stale` items, and not about `key`.
    bool all_stale = false;
};

/// Rows that a list takes from somewhere else: a sorted view or a tree.
class RowSource {
public:
    /// `row` counts from the first child of the closed node `under`, unless that is `no_key`.
    using Found = CallbackRef<void(RowKey key, Index row, RowKey under)>;
    /// Rows of a view, and the row that shows the first of them, counted in the same way.
    using VisitRun = CallbackRef<void(RowRange view_rows, Index row, RowKey under)>;

    explicit RowSource(std::pmr::memory_resource* memory) : to_lists(memory) {}
    RowSource(const RowSource&) = delete;
    RowSource& operator=(const RowSource&) = delete;
    virtual ~RowSource() = default;

    [[nodiscard]] virtual Index count() const noexcept = 0;
    [[nodiscard]] virtual RowKey key_at(Index row) const = 0;
    /// The view that has every item with its key, shown or not; or null if only the host has.
    [[nodiscard]] virtual const ViewState* view() const noexcept { return nullptr; }
    // These three need a `view`.
    /// The item that a row shows, or `no_item`.
    [[nodiscard]] virtual Item item_at(Index /*row*/, RowKey /*under*/) const noexcept {
        return no_item;
    }
    /// Visits all rows of the view in order, in as few runs as it can.
    virtual void each_run(VisitRun /*visit*/) const {}
    /// Takes the keys that have a row out of `keys`, and calls `found` for each.
    virtual void find_keys(KeySet& /*keys*/, Found /*found*/) const {}
    /// The list's `RowKeys::exists`.
    [[nodiscard]] virtual Callback<bool(RowKey)> exists() const { return {}; }
    [[nodiscard]] virtual TreeState* tree() noexcept { return nullptr; }
    /// Called once a frame, when the host has reported all that it changed.
    virtual void settle() {}
    /// Called for a new selection, which the edits that were reported before it cannot affect.
    virtual void forget_edits() noexcept {}

    Signal<SourceEvent> to_lists;
};

}  // namespace uikit::detail
