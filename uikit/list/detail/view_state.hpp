#pragma once

#include <uikit/list/detail/item_order.hpp>
#include <uikit/list/detail/row_source.hpp>
#include <uikit/list/detail/view_items.hpp>

#include <cstddef>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

namespace uikit::detail {

/// The work behind `SortedView`. It keeps all items in order as well as those that are shown, so a
/// filter needs no sort. The host's functions run before anything is changed, since they may throw,
/// and none runs while the lists are being told.
///
/// The host may have edited items that it has yet to report, and those mislead a binary search. So
/// any two items that become neighbours are compared, and both are placed again if they are out of
/// order. Once every edit is reported, each pair of neighbours is in order, and so is the whole.
///
/// view_state.cpp has what concerns all rows, view_reports.cpp the host's reports of its edits, and
/// view_placing.cpp the search for each edited item's place.
class ViewState final : public RowSource {
public:
    ViewState(SortedViewOptions options, std::pmr::memory_resource* resource);
    ~ViewState() override;

    [[nodiscard]] Index count() const noexcept override { return shown_.size(); }
    [[nodiscard]] RowKey key_at(Index row) const override { return items_.key(shown_.at(row)); }
    [[nodiscard]] const ViewItems* items() const noexcept override { return &items_; }
    [[nodiscard]] const ItemOrder& shown() const noexcept { return shown_; }
    void find_keys(KeySet& keys, Found found) const override;
    void settle() override;
    void forget_edits() noexcept override;

    /// Runs `work`, which calls the functions below, then tells the listeners what it did.
    void edit(CallbackRef<void()> work);

    void sort_by(ViewItems::Sorting sorting);
    void group_by(Callback<GroupKey(std::size_t)> group_of);
    void filter_by(Callback<bool(std::size_t)> filter);
    void refilter();
    void search(std::string_view words, FoldText fold);

    void changed(std::span<const std::size_t> items);
    void inserted(std::size_t first, std::size_t count);
    void removed(std::size_t first, std::size_t count);
    void removed_by_swap(Item item);
    void reset(std::size_t count);
    void replace(const Replacement& replacement);

    std::pmr::memory_resource* memory;
    std::string typed;  // the query of the last search
    Signal<RowChange> to_listeners;

private:
    using Status = ViewItems::Status;

    void sort();
    void show_passing(ViewItems::Difference difference);
    /// Shows those of `scratch_` that pass. `commit` runs once the lists have read the old keys.
    void show_scratch(CallbackRef<void()> commit);
    void refresh_all();
    void announce(const RowChange& change);

    /// Reads `count` items anew and sorts them, without saying that their content changed.
    void read_all(std::size_t count);
    void close_gap(Item first, Item count);
    void erase_item(Item item);
    /// Takes items out of both orders, in one pass that calls none of the host's functions.
    void erase_items(CallbackRef<bool(Item)> gone);
    void exchange(Item a, Item b);
    /// Tells the lists at which edge these new items arrived, even if none of them is shown.
    void announce_growth(std::size_t first, std::size_t count);
    /// Without keys, a swap-and-pop is reported just as an edit and an unrelated pop are, yet it
    /// leaves another item in the edited slot. So a frame with a pop deselects every edited slot.
    void deselect_if_swapped();

    [[nodiscard]] bool many(std::size_t changes) const noexcept;
    [[nodiscard]] Index rank_for(Item item) const;
    [[nodiscard]] Index row_for(Item item, Index rank) const;
    void mark_pending(Item item);
    void mark_edited(std::size_t item);
    /// Marks the neighbours on each side of the gap before `rank`, for as long as they are out of
    /// order.
    void check_gap(Index rank);
    /// Does so at every pending item and, with `moved_too`, every moved one. `kept` gets the rest.
    void check_all_gaps(std::pmr::vector<Item>& kept, bool moved_too);
    void check_gaps_left_by_removals();
    /// Puts every item that was marked where it now belongs.
    void place_pending();
    /// Notes which pending slots are empty. If `work` throws, their rows still go.
    void with_empty_slots_known(CallbackRef<void()> work);
    /// An item that moved to another slot takes its row along.
    void follow_keys();
    /// `item` is the last of `pending_`.
    void place(Item item);
    /// Adds, moves or removes the row of an item that is now at `rank` of `all_`.
    void update_row(Item item, Status status, Index rank);
    void place_all_at_once();

    ViewItems items_;
    ItemOrder all_;
    ItemOrder shown_;
    std::pmr::vector<Item> pending_;
    /// Items whose left neighbour was removed. They cannot be compared with the new one until the
    /// host has reported all of its removals, since until then an item may be beyond its container.
    std::pmr::vector<Item> unchecked_;
    bool all_unchecked_ = false;
    std::pmr::vector<Item> edited_;  // in this frame, if there are no keys
    bool popped_ = false;            // in this frame
    std::pmr::vector<Item> scratch_;
    std::pmr::vector<RowChange> unpublished_;
    bool editing_ = false;
    bool* destroyed_ = nullptr;  // set while listeners are being published
};

}  // namespace uikit::detail
