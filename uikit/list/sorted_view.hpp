#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/list/detail/replacement.hpp>
#include <uikit/list/detail/sort_keys.hpp>
#include <uikit/list/rows.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace uikit {

class BagView;

namespace detail {

class ViewState;

/// `append_folded`, which only a program that searches needs to link.
using FoldText = void (*)(std::string& folded, std::string_view text);

/// Takes a function that returns a string or a view of one, and reads either while it is alive.
struct ItemText {
    ItemText() = default;
    template <std::invocable<std::size_t> F>
    ItemText(F text_of)  // NOLINT(google-explicit-constructor): stands in for any callable
        : read([text_of = std::move(text_of)](std::size_t item,
                                              CallbackRef<void(std::string_view)> use) {
              use(text_of(item));
          }) {}

    Callback<void(std::size_t, CallbackRef<void(std::string_view)>)> read;
};

}  // namespace detail

/// An item is a position in the host's container. Each function is optional, and must not change
/// the view.
struct SortedViewOptions {
    std::size_t count = 0;  ///< The size of the container: at most `SortedView::max_items`.
    /// A strict weak order. Equal items, or all if there is none, keep the container's order.
    Callback<bool(std::size_t, std::size_t)> less{};
    /// Whether to show an item.
    Callback<bool(std::size_t)> filter{};
    /// An item's UTF-8 text for `search`, as a `std::string` or a `std::string_view`.
    detail::ItemText text{};
    /// Other spellings that `search` finds an item by, such as its pinyin and their initials.
    detail::ItemText keywords{};
    /// Whether a slot holds an item. No other function is asked about an empty slot.
    Callback<bool(std::size_t)> exists{};
    /// An item's own identity, such as its id. With keys, the selection follows an item through
    /// `reset` or to another slot. Without them a slot is the item: `reset` clears the selection,
    /// and so that a swap-and-pop is safe, a frame that removes the last item deselects the slots
    /// that it `changed`.
    Callback<RowKey(std::size_t)> key{};
    /// Whether this frame has time for more of the view's work, by the game's own clock. It is
    /// asked every few thousand items, and what is left waits for later frames: see
    /// `SortedView::busy`. Without it, every call finishes its work before it returns.
    Callback<bool()> has_time{};
};

/// Names a group of items, such as a category or a day. Groups are in ascending order.
using GroupKey = std::int64_t;

struct SortOptions {
    bool descending = false;
};

/// The host's own container as sorted, filtered and searched rows. It keeps no copy of the items:
/// about 30 bytes each, and their sort keys. Tell it what changed; `VirtualList::show` passes that
/// on to a list.
///
/// One change costs O(log n) comparisons, and touches about 3,000 + n / 200 plain integers. A
/// filter or a search is one pass, with no sorting. A position that you report is the item's
/// position in the container as it is then, so report what was inserted or erased first, from the
/// front on. Use a view on one thread.
///
/// Give it `SortedViewOptions::has_time`, and a sort, filter, search, reset or large report that
/// does not fit in one frame is spread over several.
///
/// If one of your functions throws, the rows stay valid, and the next call finishes the work.
class SortedView {
public:
    static constexpr std::size_t max_items = 0x7FFF'FFFF;

    /// `memory` must outlive the view.
    explicit SortedView(SortedViewOptions options = {},
                        std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    SortedView(SortedView&&) noexcept;
    SortedView& operator=(SortedView&&) noexcept;
    ~SortedView();

    /// The number of rows, which are the items that pass the filter and the search.
    [[nodiscard]] Index count() const noexcept;
    /// The item that `row` shows, or nothing for `no_row` or a row that is gone.
    [[nodiscard]] std::optional<std::size_t> find_item(Index row) const noexcept;
    /// The item of a row that exists, such as one being drawn. Any other row aborts.
    [[nodiscard]] std::size_t item(Index row) const;
    /// The row that shows `item`, or `no_row`.
    [[nodiscard]] Index row_of(std::size_t item) const noexcept;
    /// The items with these keys, in the container's order, whether shown or not. One pass.
    [[nodiscard]] std::vector<std::size_t> find_items(std::span<const RowKey> keys) const;

    /// Sorts the rows by `less`. Equal items keep the container's order, also when descending.
    void sort_by(Callback<bool(std::size_t, std::size_t)> less, SortOptions options = {});
    /// Sorts the rows by what `key_of` returns for each item: a number, a string, a tuple of those,
    /// or any other value with `<`. The view keeps each key, and asks again only for an item that
    /// changed. Numbers, and tuples of them, sort in O(n) with no comparisons. `natural_key` makes
    /// a key that puts "Sword 2" before "Sword 10". NaN counts as the highest number.
    template <std::invocable<std::size_t> F>
    void sort_by_key(F key_of, SortOptions options = {}) {
        sort_by_keys(std::make_unique<detail::SortKeysFrom<F>>(std::move(key_of), memory()),
                     options);
    }
    /// Keeps each group's rows together, however they are sorted, for a `GroupedView` to put under
    /// headers. An empty `group_of` ends that.
    void group_by(Callback<GroupKey(std::size_t item)> group_of);
    /// Shows the items that `filter` accepts; all, if it is empty.
    void filter_by(Callback<bool(std::size_t)> filter);
    /// Asks again about every item's filter and text, for when what those depend on has changed.
    void refilter();
    /// Shows the items whose text and keywords match `query`, as a `SearchQuery` does. The first
    /// search folds and keeps every text, and the same query again costs nothing. Link
    /// `uikit::search` to call it.
    void search(std::string_view query);

    /// Reports that an item was edited, or its slot filled or emptied. The item just past the end
    /// extends the container, and with `exists` so does any later one.
    void changed(std::size_t item);
    /// Reports several items at once, which is quicker, and follows items that changed slots.
    void changed(std::span<const std::size_t> items);
    /// Reports that any item may have been edited, but that each is still in its slot. Unlike
    /// `reset`, it asks nothing at once and keeps the selection without keys.
    void changed_all();
    /// Reports a `std::vector::insert`, after which later items have shifted. O(n) unless at the
    /// end.
    void inserted(std::size_t first, std::size_t count = 1);
    /// Reports a `std::vector::erase`, after which later items have shifted. O(n) unless at the
    /// end.
    void removed(std::size_t first, std::size_t count = 1);
    /// Reports a swap-and-pop: `item` is gone, and the container's last item has taken its slot.
    void removed_by_swap(std::size_t item);
    /// Reports that anything may have changed, and reads `count` items again.
    void reset(std::size_t count);
    /// Puts `fresh` in the place of `items`, the vector or deque that the view shows. With keys,
    /// the place and the selection are kept, and only items that are no longer `==` are refreshed.
    template <class Items>
    void replace(Items& items, std::type_identity_t<Items> fresh) {
        detail::with_replacement(items, fresh,
                                 [this](const detail::Replacement& both) { replace_items(both); });
    }

    /// Whether work is left that `has_time` put off. Until it is done the rows keep their old order
    /// and new items have none. The rows stay safe to read: an item that you report as gone loses
    /// its row at once, and so does one that changed slots, until the work is done. Go on reporting
    /// changes as usual. A new order, filter or search starts its work again, so set one only when
    /// it changes.
    [[nodiscard]] bool busy() const noexcept;
    /// About how much of that work is done, from 0 to 1. It never falls while the view is `busy`.
    [[nodiscard]] float progress() const noexcept;
    /// Does a little of that work, and more for as long as `has_time` allows. The `advance` of a
    /// list that shows the view calls it, so call it each frame only if none does. The step that
    /// swaps in the new rows is one pass over integers that cannot be split: above 131,072 items it
    /// waits for a call of its own.
    void work();
    /// Does all of that work now.
    void finish();

    /// Calls `listener` with each `RowChange`, in order, once the call that made it has done its
    /// work. A listener may change the view: what follows from that waits its turn.
    template <detail::ListenerOf<RowChange> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return row_changes().subscribe(std::move(listener), options);
    }

private:
    friend class BagView;
    friend class GroupedView;
    friend class VirtualList;

    [[nodiscard]] Signal<RowChange>& row_changes() const noexcept;
    [[nodiscard]] std::pmr::memory_resource* memory() const noexcept;
    [[nodiscard]] std::size_t item_count() const noexcept;
    /// Gives the order of equal items, once that is no longer the order of their slots.
    void set_positions(Callback<std::size_t(std::size_t)> position) noexcept;
    /// Whether it has a filter, groups, or an order that is not built in.
    [[nodiscard]] bool asks_the_game() const noexcept;
    /// Has the lists draw every row again, for an edit that none of the functions can see.
    void refresh();
    void sort_by_keys(std::unique_ptr<detail::SortKeys> keys, SortOptions options);
    void replace_items(const detail::Replacement& replacement);
    // What `search` is built on.
    [[nodiscard]] std::string_view searched() const noexcept;
    void search_for(std::string_view typed, std::string_view words, detail::FoldText fold);

    std::unique_ptr<detail::ViewState> state_;
};

}  // namespace uikit
