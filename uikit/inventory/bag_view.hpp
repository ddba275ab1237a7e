#pragma once

#include <uikit/inventory/inventory.hpp>
#include <uikit/list/sorted_view.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Threads: use a view on the thread that owns its inventory.

namespace uikit {

/// Whether one entry comes before another: a strict weak order. Equal entries keep slot order.
/// Make one from any such function, or with `by_item`.
class EntryOrder {
public:
    EntryOrder() = default;
    template <detail::WrappableAs<EntryOrder, bool, const Entry&, const Entry&> F>
    EntryOrder(F less)  // NOLINT(google-explicit-constructor): stands in for any callable
        : less_(std::move(less)) {}

    explicit operator bool() const noexcept { return less_ || !ranks_.empty(); }
    bool operator()(const Entry& a, const Entry& b) const {
        return ranks_.empty() ? less_(a, b) : rank_of(a.item) < rank_of(b.item);
    }

private:
    friend class BagView;
    friend EntryOrder by_item(const Catalog& catalog, CallbackRef<bool(ItemId, ItemId)> less);

    [[nodiscard]] std::uint32_t rank_of(ItemId item) const noexcept {
        return item.index < ranks_.size() ? ranks_[item.index] : item.index;
    }

    Callback<bool(const Entry&, const Entry&)> less_;
    std::vector<std::uint32_t> ranks_;  // by item, in place of `less_`
};

/// Whether an entry is shown.
using EntryFilter = Callback<bool(const Entry&)>;

/// A function that gives an entry's text, as a `std::string` or as a view of a lasting one.
struct EntryText {
    EntryText() = default;
    template <std::invocable<const Entry&> F>
    EntryText(F text_of)  // NOLINT(google-explicit-constructor): stands in for any callable
        : read([text_of = std::move(text_of), copy = std::string()](const Entry& entry) mutable {
              if constexpr (detail::Dangling<std::string_view, decltype(text_of(entry))>) {
                  return std::string_view(copy = text_of(entry));
              } else {
                  return std::string_view(text_of(entry));
              }
          }) {}

    Callback<std::string_view(const Entry&)> read;  ///< The text is valid until the next call.
};

/// Each function is optional. It may read the inventory and call `Trade::dry_run`, but not commit.
struct BagViewOptions {
    EntryOrder less{};
    EntryFilter filter{};
    /// The text that `search` looks in, beside the item's keywords. By default, the item's name.
    EntryText text{};
    /// Spreads long work over frames, as `SortedViewOptions::has_time` does.
    Callback<bool()> has_time{};
};

/// Orders entries by their items. It sorts the catalog once, now, so that a view sorts its entries
/// in O(n) with no comparisons. Items that the catalog gains later come last, so call it again
/// after a reload.
[[nodiscard]] EntryOrder by_item(const Catalog& catalog, CallbackRef<bool(ItemId, ItemId)> less);

/// A bag's entries as sorted, filtered and searched rows. The rows are up to date before any
/// listener of the inventory runs, unless the view is `busy`, and a change costs what
/// `SortedView::changed` does. A filter or order that calls `dry_run` depends on every bag, so each
/// change asks it about all entries again.
///
///     uikit::BagView view(inventory, player);
///     list.show(view.rows());
///     uikit::imgui::list("bag", list, [&](uikit::Index row) { draw(view[row]); });
class BagView {
public:
    /// An unknown bag is a mistake, and gives a view with no rows.
    BagView(const Inventory& inventory, BagId bag, BagViewOptions options = {});
    BagView(BagView&&) noexcept = default;
    BagView& operator=(BagView&&) noexcept = default;

    [[nodiscard]] BagId bag() const noexcept;
    /// The number of rows.
    [[nodiscard]] Index count() const noexcept;
    /// The entry in a row, valid until the inventory changes. A row that does not exist is a
    /// mistake, and gives an entry that is false.
    const Entry& operator[](Index row) const;
    /// The entry's row, or `no_row` if it is not shown.
    [[nodiscard]] Index row_of(EntryId entry) const noexcept;

    /// Sorts the rows by `less`, or by slot if that is empty.
    void sort_by(EntryOrder less, SortOptions options = {});
    /// Sorts the rows by what `key_of` returns for each entry, as `SortedView::sort_by_key` does.
    template <std::invocable<const Entry&> F>
    void sort_by_key(F key_of, SortOptions options = {}) {
        using Key = detail::SortKey<F, const Entry&>;
        rows().sort_by_key(
            [&state = begin_sorting(), key_of = std::move(key_of)](std::size_t item) {
                const KeyReading reading(state, item);
                return reading.entry != nullptr ? Key(key_of(*reading.entry)) : Key{};
            },
            options);
    }
    /// Keeps each group's entries together, as `SortedView::group_by` does, for a `GroupedView` of
    /// `rows()`. For a bag by category, return `Catalog::category_of`.
    void group_by(Callback<GroupKey(const Entry&)> group_of);
    /// Shows the entries that `filter` accepts, or all if it is empty.
    void filter_by(EntryFilter filter);
    /// Asks the filter about every entry again, for when something else that it reads has changed.
    void refilter() { rows().refilter(); }
    /// Shows the entries whose text matches `query`. Link `uikit::search` to call it.
    void search(std::string_view query) { rows().search(query); }

    /// Whether work is left that `has_time` put off. Each row still shows an entry of the bag, but
    /// the order, filter and search may be the old ones, and new or moved entries may have no row.
    [[nodiscard]] bool busy() const noexcept;
    /// About how much of that work is done, from 0 to 1.
    [[nodiscard]] float progress() const noexcept;
    /// Carries on with that work, as `SortedView::work` does. A list that shows the rows calls it.
    void work() { rows().work(); }
    /// Does all of that work now.
    void finish() { rows().finish(); }

    /// The rows, to give to `VirtualList::show`, read or subscribe to. Their items are the bag's
    /// slots, but not past slot 16,383 in a bag that is mostly empty: `operator[]` always gives a
    /// row's entry. A trade that one of their listeners commits during another is refused.
    [[nodiscard]] SortedView& rows() noexcept;

private:
    struct State;

    /// Lets an order's function read an item's entry, and nothing change, for as long as it lives.
    struct KeyReading {
        KeyReading(State& view, std::size_t item) noexcept;
        KeyReading(const KeyReading&) = delete;
        KeyReading& operator=(const KeyReading&) = delete;
        ~KeyReading();

        State& state;
        const Entry* entry;  // null if the function has just thrown
        std::uint64_t dry_runs;
    };

    /// Forgets what was known of the last order.
    [[nodiscard]] State& begin_sorting() noexcept;

    std::shared_ptr<State> state_;
};

}  // namespace uikit
