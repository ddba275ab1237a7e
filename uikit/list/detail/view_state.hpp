#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/list/detail/item_order.hpp>
#include <uikit/list/sorted_view.hpp>

#include <cstddef>
#include <memory_resource>
#include <string>
#include <vector>

namespace uikit::detail {

/// What a view tells its lists, at the moment that it happens. No code of the host's runs then.
struct ViewEvent {
    enum class Kind {
        rows,          ///< `change` was made.
        rearranging,   ///< The rows are about to be rearranged, and still have their old keys.
        filtered_out,  ///< The row of `change` is about to be removed, but its item, `key`,
                       ///< remains.
        item_edited,   ///< The item `key` has new content, whether it is shown or not.
        all_edited,    ///< Any item may have.
        replaced,      ///< Any key may stand for another item, as the host gives none.
        destroyed,     ///< The view is going, with all its rows.
    };

    Kind kind = Kind::rows;
    RowChange change{};
    RowKey key = 0;
};

/// The work behind `SortedView`. It keeps all items in order as well as those that are shown, so a
/// filter needs no sort. The host's functions run before anything is changed, since they may throw.
///
/// The host may have edited items that it has yet to report, and those mislead a binary search. So
/// any two items that become neighbours are compared, and both are placed again if they are out of
/// order. Once every edit is reported, each pair of neighbours is in order, and so is the whole.
class ViewState {
public:
    ViewState(SortedViewOptions view_options, std::pmr::memory_resource* memory);
    ViewState(const ViewState&) = delete;
    ViewState& operator=(const ViewState&) = delete;
    ~ViewState();

    [[nodiscard]] std::size_t items() const noexcept { return flags_.size(); }
    [[nodiscard]] RowKey key_at(Index row) const noexcept { return keys_[shown.at(row)]; }

    /// Runs `work`, which changes the view, then tells the listeners what it did.
    void edit(CallbackRef<void()> work);

    void reset(std::size_t count);
    void sort();
    /// With `narrower`, no item that is hidden now can pass.
    void filter(bool narrower);
    void mark_edited(std::size_t item);
    /// Puts every item that was marked where it now belongs.
    void place_pending(bool at_once = false);
    void open_gap(std::size_t first, std::size_t count);
    void close_gap(std::size_t first, std::size_t count);

    SortedViewOptions options;
    bool descending = false;
    std::string typed;
    Callback<bool(std::string_view)> text_matches;  // empty without a search
    ItemOrder shown;
    Signal<ViewEvent> to_lists;
    Signal<RowChange> to_listeners;

private:
    struct Flags {
        bool exists : 1 = false;
        bool passes : 1 = false;
        bool pending : 1 = false;  // in `pending_`, so its place in the two orders means nothing
        bool edited : 1 = false;   // pending, and its key and `passes` are out of date too
        bool emptied : 1 = false;  // pending, and known not to exist
        bool moved : 1 = false;    // placed since the last full sort
    };
    struct Status {
        RowKey key = 0;
        Flags flags{};
    };

    [[nodiscard]] bool less(Item a, Item b) const;
    [[nodiscard]] bool before(Item a, Item b) const;
    [[nodiscard]] bool exists(Item item) const;
    [[nodiscard]] bool passes(Item item);
    /// What a pending item will have once it is placed.
    [[nodiscard]] Status status_of(Item item);
    [[nodiscard]] Index rank_for(Item item) const;
    [[nodiscard]] Index row_for(Item item, Index rank) const;
    [[nodiscard]] bool many(std::size_t changes) const noexcept;

    void mark_pending(Item item);
    /// Marks the neighbours on each side of the gap before `rank`, for as long as they are out of
    /// order.
    void check_gap(Index rank);
    /// Does so at every pending item and, with `moved_too`, every moved one. `kept` gets the rest.
    void check_all_gaps(std::pmr::vector<Item>& kept, bool moved_too);

    void rebuild();
    /// An item that moved to another slot takes its row along.
    void follow_keys();
    /// `item` is the last of `pending_`.
    void place(Item item);
    /// Adds, moves or removes the row of an item that is now at `rank` of `all_`.
    void update_row(Item item, Status status, Index rank);
    void place_all_at_once();
    /// Takes items out of both orders, in one pass that calls none of the host's functions.
    void erase_items(CallbackRef<bool(Item)> gone);
    /// Shows those of `scratch_` that pass. `commit` runs once the lists have read the old keys.
    void show_scratch(CallbackRef<void()> commit);
    void announce(const RowChange& change);

    ItemOrder all_;
    std::pmr::vector<RowKey> keys_;  // kept, since an item's key is needed after it is gone
    std::pmr::vector<Flags> flags_;
    std::pmr::vector<Item> pending_;
    std::pmr::vector<Item> scratch_;
    std::pmr::vector<RowChange> unpublished_;
    RowKey next_key_ = 0;
    bool editing_ = false;
    bool* destroyed_ = nullptr;  // set while listeners are being published
};

}  // namespace uikit::detail
