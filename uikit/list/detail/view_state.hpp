#pragma once

#include <uikit/list/detail/item_order.hpp>
#include <uikit/list/detail/reordering.hpp>
#include <uikit/list/detail/row_source.hpp>
#include <uikit/list/detail/view_items.hpp>

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace uikit::detail {

/// The work behind `SortedView`. It keeps all items in order as well as those that are shown, so a
/// filter needs no sort. None of the host's functions runs while the lists are being told.
///
/// Each call only notes what is out of date, and then `run` works through that in slices, for as
/// long as the host has time. A few edited items are placed one by one. Anything more is a rebuild,
/// which leaves the rows alone until its last step replaces them. Only a removal does not wait: by
/// the end of any call, even one that throws, every row shows the item whose key it has.
///
/// The host may have edited items that it has yet to report, and those mislead a binary search. So
/// any two items that become neighbours are compared, and both are placed again if they are out of
/// order. Once every edit is reported, each pair of neighbours is in order, and so is the whole.
///
/// view_state.cpp has the settings, view_reports.cpp the host's reports of its edits, view_work.cpp
/// the loop and the rebuild, and view_placing.cpp the search for one item's place.
class ViewState final : public RowSource {
public:
    ViewState(SortedViewOptions options, std::pmr::memory_resource* resource);
    ~ViewState() override;

    [[nodiscard]] Index count() const noexcept override { return shown_.size(); }
    [[nodiscard]] RowKey key_at(Index row) const override { return items_.key(shown_.at(row)); }
    [[nodiscard]] const ViewState* view() const noexcept override { return this; }
    [[nodiscard]] const ViewItems& items() const noexcept { return items_; }
    [[nodiscard]] const ItemOrder& shown() const noexcept { return shown_; }
    [[nodiscard]] Item item_at(Index row, RowKey under) const noexcept override;
    void each_run(VisitRun visit) const override;
    void find_keys(KeySet& keys, Found found) const override;
    void settle() override;
    void forget_edits() noexcept override;

    /// Whether work was put off for lack of time.
    [[nodiscard]] bool busy() const noexcept { return busy_; }
    [[nodiscard]] float progress() const noexcept { return busy_ ? progress_ : 1; }

    /// Runs `work`, which calls the functions below, then tells the listeners what it did.
    void edit(CallbackRef<void()> work);

    enum class Pace {
        report,   ///< Leave the work for later if some is waiting already.
        setting,  ///< Do a slice, and more while there is time.
        frame,    ///< The same, in a call that is made for the work's sake.
        finish,   ///< Do it all.
    };
    void run(Pace pace);

    void sort_by(ViewItems::Sorting sorting);
    void group_by(Callback<GroupKey(std::size_t)> group_of);
    void set_positions(Callback<std::size_t(std::size_t)> position) noexcept {
        items_.position = std::move(position);
    }
    void filter_by(Callback<bool(std::size_t)> filter);
    void refilter();
    void search(std::string_view query, std::string_view words, FoldText fold);

    void changed(std::span<const std::size_t> items);
    void changed_all();
    void inserted(std::size_t first, std::size_t count);
    void removed(std::size_t first, std::size_t count);
    void removed_by_swap(Item item);
    void reset(std::size_t count);
    void replace(const Replacement& replacement);
    void refresh_all();

    std::pmr::memory_resource* memory;
    std::string typed;  // the query of the last search
    Signal<RowChange> to_listeners;

private:
    using Status = ViewItems::Status;
    using Event = SourceEvent::Kind;

    /// Swaps `setting` with `value`, calls `outdate` and runs. A throw takes the setting back.
    template <class T>
    void change_setting(T& setting, T& value, CallbackRef<void()> outdate);
    void sort_again();
    void announce(const RowChange& change);

    [[nodiscard]] bool has_work() const noexcept;
    /// Does a slice of anything but a rebuild's last step, and returns the steps that it took.
    /// Returns nothing if that last step is next.
    std::optional<std::size_t> work();
    void begin_rebuild();
    void start_reordering(Reordering::Needs needs);
    void end_rebuild();
    void show_new_order();
    void show_passing();
    /// Makes the rows anew, from `all_` and `passing_`.
    void show_all_passing();
    void list_pending();
    void note_progress() noexcept;

    /// Has every item read again. A rebuild that is under way ends first: it cannot compare edited
    /// items, so it would shuffle the rows, and a call in every frame would never let them sort.
    void outdate_all();
    void mark_all_edited();
    /// Reads `count` items anew and sorts them, without saying that their content changed.
    void read_all(std::size_t count);
    void open_gap(Item first, Item count);
    void close_gap(Item first, Item count);
    void erase_slots(Item first, Item count);
    /// Takes away the rows of the items that are `stale`, and calls none of the host's functions.
    void drop_stale(Event how);
    /// Forgets those items, while the lists are rearranging.
    void forget_stale(Event how);
    void drop_item(Item item, Event how);
    /// What to tell the lists of an item that left its slot, and may turn up in another.
    [[nodiscard]] Event left() const noexcept {
        return items_.options.key ? Event::item_left : Event::item_gone;
    }
    void exchange(Item a, Item b);
    /// Tells the lists at which edge these new items arrived, even if none of them is shown.
    void announce_growth(std::size_t first, std::size_t count);
    /// Without keys, a swap-and-pop is reported just as an edit and an unrelated pop are, yet it
    /// leaves another item in the edited slot. So a frame with a pop deselects every edited slot.
    void deselect_if_swapped();

    [[nodiscard]] bool many(std::size_t changes) const noexcept;
    /// Whether a rebuild is better than going on with placing items one by one.
    [[nodiscard]] bool too_many_to_place(std::size_t waiting, std::size_t placed) const noexcept;
    [[nodiscard]] Index rank_for(Item item) const;
    [[nodiscard]] Index row_for(Item item, Index rank) const;
    /// Adds items that have just become pending to `pending_`, unless a rebuild will find them.
    void note_pending(Item first, std::size_t count = 1);
    /// Has an item placed again, though its content is as it was.
    void mark_misplaced(Item item);
    void mark_edited(Item item);
    /// Marks the neighbours on each side of the gap before `rank`, for as long as they are out of
    /// order.
    void check_gap(Index rank);
    /// An item that moved to another slot takes its row along.
    void follow_keys();
    /// `item` is the last of `pending_`.
    void place(Item item);
    /// Adds, moves or removes the row of an item that is now at `rank` of `all_`.
    void update_row(Item item, Status status, Index rank);

    ViewItems items_;
    ItemOrder all_;
    ItemOrder shown_;

    // What is out of date.
    std::pmr::vector<Item> pending_;
    bool unlisted_ = false;  // some pending items are not in `pending_`, nor known to `reordering_`
    /// Items whose left neighbour was removed. They cannot be compared with the new one until the
    /// host has reported all of its removals, since until then an item may be beyond its container.
    std::pmr::vector<Item> unchecked_;
    bool all_unchecked_ = false;
    bool all_edited_ = false;
    bool wants_all_read_ = false;  // by the next reordering
    bool wants_refilter_ = false;
    bool edits_untold_ = false;
    bool growth_untold_ = false;

    // The work under way.
    Reordering reordering_;
    bool rebuilding_ = false;
    bool must_rearrange_ = false;  // even if the rows come out the same
    bool only_checking_ = false;   // the rebuild was caused by none of the host's calls
    bool last_step_is_due_ = false;
    bool catching_up_ = false;  // with what was reported during a rebuild
    bool has_garbage_ = false;
    std::size_t rebuilt_slots_ = 0;       // the size of the container when the rebuild began
    std::unique_ptr<SortKeys> old_keys_;  // being destroyed
    std::size_t placed_ = 0;              // since `pending_` was empty
    std::size_t steps_unasked_ = 0;       // since `has_time` was last asked
    std::size_t steps_done_ = 0;
    bool busy_ = false;
    float progress_ = 0;

    std::pmr::vector<Item> edited_;  // in this frame, if there are no keys
    bool popped_ = false;            // in this frame
    ItemSet passing_;
    std::pmr::vector<std::pair<RowKey, Item>> leavers_;
    std::pmr::vector<RowChange> unpublished_;
    bool editing_ = false;
    bool* destroyed_ = nullptr;  // set while listeners are being published
};

}  // namespace uikit::detail
