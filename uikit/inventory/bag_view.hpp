#pragma once

#include <uikit/inventory/inventory.hpp>
#include <uikit/list/sorted_view.hpp>

#include <memory>
#include <string_view>

// Threads: the inventory's.

namespace uikit {

/// A strict weak order. Equal entries keep the order of their slots.
using EntryOrder = Callback<bool(const Entry&, const Entry&)>;
using EntryFilter = Callback<bool(const Entry&)>;

/// Each function is optional, and only reads.
struct BagViewOptions {
    EntryOrder less{};
    EntryFilter filter{};
    /// What `search` looks in, which must outlast the call. By default, the item's name.
    Callback<std::string_view(const Entry&)> text{};
};

/// Orders entries by their items. It sorts the catalog once, now, so that sorting a million entries
/// compares integers and not names. Items that the catalog gains later come last.
[[nodiscard]] EntryOrder by_item(const Catalog& catalog, CallbackRef<bool(ItemId, ItemId)> less);

/// A bag's entries as sorted, filtered and searched rows. It is up to date before any listener of
/// the inventory runs, and a change costs what `SortedView::changed` does.
///
///     uikit::BagView view(inventory, player);
///     list.show(view.rows());
///     uikit::imgui::list("bag", list, [&](uikit::Index row) { draw(view[row]); });
class BagView {
public:
    /// The bag must exist, and the inventory must outlive the view.
    BagView(const Inventory& inventory, BagId bag, BagViewOptions options = {});
    BagView(BagView&& other) noexcept;
    BagView& operator=(BagView&& other) noexcept;
    ~BagView();

    [[nodiscard]] BagId bag() const noexcept;
    [[nodiscard]] Index count() const noexcept;
    /// `row` must be below `count()`. The reference is valid until the inventory changes.
    const Entry& operator[](Index row) const;
    /// `no_row` if the entry is not shown.
    [[nodiscard]] Index row_of(EntryId entry) const noexcept;

    /// As in `SortedView`.
    void sort_by(EntryOrder less, SortOptions options = {});
    void filter_by(EntryFilter filter);
    /// Link `uikit::search` to call it. It is inline, so that a bag that is never searched need
    /// not.
    void search(std::string_view query) {
        change_rows([query](SortedView& rows) { rows.search(query); });
    }

    /// For `VirtualList::show`, and to read or subscribe to: only the bag view may change it. Its
    /// items are the bag's slots. Its listeners must not trade.
    [[nodiscard]] SortedView& rows() noexcept;

private:
    struct State;

    void change_rows(CallbackRef<void(SortedView&)> change);

    std::unique_ptr<State> state_;
};

}  // namespace uikit
