#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/list/detail/key_set.hpp>
#include <uikit/list/rows.hpp>

#include <memory_resource>

namespace uikit::detail {

class TreeState;
class ViewItems;

/// What a source tells its lists, at the moment that it happens.
struct SourceEvent {
    enum class Kind {
        rows,           ///< `change` was made.
        rearranging,    ///< The rows are about to be rearranged, and still have their old keys.
        filtered_out,   ///< The item `key` is about to lose its row, which is that of `change`.
        closed,         ///< `change` removed the rows beneath the node `key`.
        opened,         ///< `change` inserted the rows beneath the node `key`.
        item_edited,    ///< The item `key` has new content, whether it is shown or not.
        all_edited,     ///< Any item may have new content.
        item_left,      ///< The item `key` is in no slot now, but may come back.
        item_gone,      ///< The item `key` is gone for good, whether it was shown or not.
        item_popped,    ///< The item `key` is gone, unless it is in another slot by the next frame.
        any_left,       ///< While rearranging: any item may have left, or come back.
        any_gone,       ///< Any item may be gone for good.
        replaced,       ///< Any key may stand for another item, as the host gives none.
        grew_at_start,  ///< Items arrived before all others, though none of them may be shown.
        grew_at_end,    ///< Items arrived after all others, though none of them may be shown.
        destroyed,      ///< The source is going, with all its rows.
    };

    Kind kind = Kind::rows;
    RowChange change{};
    RowKey key = no_key;
    /// The closed node that hides the rows of `change`, which then count from its first child.
    RowKey under = no_key;
    /// With `closed`, a list sets this if it wants to hear of changes beneath the node.
    bool* watched = nullptr;
};

/// Rows that a list takes from somewhere else: a sorted view or a tree.
class RowSource {
public:
    /// `row` counts from the first child of the closed node `under`, unless that is `no_key`.
    using Found = CallbackRef<void(RowKey key, Index row, RowKey under)>;

    explicit RowSource(std::pmr::memory_resource* memory) : to_lists(memory) {}
    RowSource(const RowSource&) = delete;
    RowSource& operator=(const RowSource&) = delete;
    virtual ~RowSource() = default;

    [[nodiscard]] virtual Index count() const noexcept = 0;
    [[nodiscard]] virtual RowKey key_at(Index row) const = 0;
    /// Every item with its key, shown or not; or null if only the host knows the keys.
    [[nodiscard]] virtual const ViewItems* items() const noexcept { return nullptr; }
    /// Only with `items`: takes the keys that have a row out of `keys`, and calls `found` for each.
    virtual void find_keys(KeySet& /*keys*/, Found /*found*/) const {}
    [[nodiscard]] virtual TreeState* tree() noexcept { return nullptr; }
    /// Called once a frame, when the host has reported all that it changed.
    virtual void settle() {}
    /// Called for a new selection, which the edits that were reported before it cannot affect.
    virtual void forget_edits() noexcept {}

    Signal<SourceEvent> to_lists;
};

}  // namespace uikit::detail
