#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/list/rows.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace uikit {

namespace detail {

class ViewState;

/// Takes a function that returns a string or a view of one, and reads either while it is alive.
struct ItemText {
    ItemText() = default;
    template <std::invocable<std::size_t> F>
    ItemText(F text_of)  // NOLINT(google-explicit-constructor): stands in for any callable
        : read([text_of = std::move(text_of)](std::size_t item,
                                              CallbackRef<bool(std::string_view)> use) {
              return use(text_of(item));
          }) {}

    Callback<bool(std::size_t, CallbackRef<bool(std::string_view)>)> read;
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
    /// `reset` or to another slot. Without them a slot is the item, and `reset` clears the
    /// selection.
    Callback<RowKey(std::size_t)> key{};
};

struct SortOptions {
    bool descending = false;
};

/// The host's own container as sorted, filtered and searched rows. It keeps no copy of the items:
/// about 40 bytes each. Tell it what changed; `VirtualList::show` passes that on to a list.
///
/// One change costs O(log n) comparisons and O(sqrt n) moves of plain integers. A filter or a
/// search is one pass, with no sorting. Use a view on one thread.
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

    /// Sorts the rows by `less`. Equal items keep the container's order, also when descending.
    void sort_by(Callback<bool(std::size_t, std::size_t)> less, SortOptions options = {});
    /// Shows the items that `filter` accepts; all, if it is empty.
    void filter_by(Callback<bool(std::size_t)> filter);
    /// Asks the filter again about every item, for when what it depends on has changed.
    void refilter();
    /// Shows the items whose text matches `query`, as a `SearchQuery` does. The same query again
    /// costs nothing. Link `uikit::search` to call it.
    void search(std::string_view query);

    /// Reports that an item was edited, or its slot filled or emptied. The item just past the end
    /// extends the container, and with `exists` so does any later one.
    void changed(std::size_t item);
    /// Reports several items at once, which is quicker, and follows items that changed slots.
    void changed(std::span<const std::size_t> items);
    /// Reports a `std::vector::insert`, after which later items have shifted. O(n) unless at the
    /// end.
    void inserted(std::size_t first, std::size_t count = 1);
    /// Reports a `std::vector::erase`, after which later items have shifted. O(n) unless at the
    /// end.
    void removed(std::size_t first, std::size_t count = 1);
    /// Reports that anything may have changed, and sorts `count` items again.
    void reset(std::size_t count);

    /// Calls `listener` with each `RowChange`, in order, once the call that made it has done its
    /// work. A listener may change the view: what follows from that waits its turn.
    template <detail::ListenerOf<RowChange> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return row_changes().subscribe(std::move(listener), options);
    }

private:
    friend class VirtualList;

    [[nodiscard]] Signal<RowChange>& row_changes() const noexcept;
    // What `search` is built on. With `narrower`, no item that is hidden now can match.
    [[nodiscard]] std::string_view searched() const noexcept;
    void filter_by_text(std::string_view typed, Callback<bool(std::string_view)> matches,
                        bool narrower);

    std::unique_ptr<detail::ViewState> state_;
};

}  // namespace uikit
