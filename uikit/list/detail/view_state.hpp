#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/list/detail/item_order.hpp>
#include <uikit/list/sorted_view.hpp>

#include <cstddef>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

namespace uikit::detail {

/// What a view tells its lists, at the moment that it happens. No code of the host's runs then.
struct ViewNews {
    enum class Kind {
        rows,          ///< `change` was made.
        rearranging,   ///< The rows are about to be rearranged, and still have their old keys.
        filtered_out,  ///< The row of `change` is about to be removed, but its item, `key`,
                       ///< remains.
        item_edited,   ///< The item `key` has new content, whether it is shown or not.
        all_edited,    ///< Any item may have.
    };

    Kind kind = Kind::rows;
    RowChange change{};
    RowKey key = 0;
};

/// The work behind `SortedView`. It keeps all items in order as well as those that are shown, so a
/// filter needs no sort. The host's functions run before anything is changed, since they may throw.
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
    void mark_changed(std::size_t item);
    /// Puts every item that was marked where it now belongs.
    void place_changed();
    void open_gap(std::size_t first, std::size_t count);
    void close_gap(std::size_t first, std::size_t count);

    SortedViewOptions options;
    bool descending = false;
    std::string typed;
    Callback<bool(std::string_view)> text_matches;  // empty without a search
    ItemOrder shown;
    Signal<ViewNews> to_lists;
    Signal<RowChange> to_listeners;

private:
    struct Flags {
        bool exists : 1 = false;
        bool passes : 1 = false;
        bool changed : 1 = false;  // so its place in the two orders means nothing
    };

    [[nodiscard]] bool less(Item a, Item b) const;
    [[nodiscard]] bool before(Item a, Item b) const;
    [[nodiscard]] bool exists(Item item) const;
    [[nodiscard]] bool passes(Item item);
    [[nodiscard]] RowKey key_for(Item item);
    [[nodiscard]] Index position_for(const ItemOrder& order, Item item) const;
    [[nodiscard]] bool many(std::size_t changes) const noexcept;

    /// An item that moved to another slot takes its row along.
    void follow_keys();
    void place(Item item);
    void place_all_at_once();
    /// Shows those of `scratch_` that pass. `commit` runs once the lists have read the old keys.
    void show_scratch(CallbackRef<void()> commit);
    void tell(const RowChange& change);

    ItemOrder all_;
    std::pmr::vector<RowKey> keys_;  // kept, since an item's key is needed after it is gone
    std::pmr::vector<Flags> flags_;
    std::pmr::vector<Item> changed_;
    std::pmr::vector<Item> scratch_;
    std::pmr::vector<RowChange> untold_;
    RowKey next_key_ = 0;
    bool editing_ = false;
    bool* destroyed_ = nullptr;  // set while listeners are being told
};

}  // namespace uikit::detail
