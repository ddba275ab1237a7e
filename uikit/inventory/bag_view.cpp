#include <uikit/inventory/bag_view.hpp>

#include <uikit/core/scope_exit.hpp>
#include <uikit/inventory/detail/inventory_state.hpp>

#include <algorithm>

namespace uikit {

EntryOrder by_item(const Catalog& catalog, CallbackRef<bool(ItemId, ItemId)> less) {
    std::vector<ItemId> sorted(catalog.items().begin(), catalog.items().end());
    std::stable_sort(sorted.begin(), sorted.end(), less);
    std::vector<std::uint32_t> ranks(sorted.size());
    for (std::size_t at = 1; at < sorted.size(); ++at) {
        const ItemId previous = sorted[at - 1];
        ranks[sorted[at].index] = ranks[previous.index] + (less(previous, sorted[at]) ? 1 : 0);
    }
    return [ranks = std::move(ranks)](const Entry& a, const Entry& b) {
        const auto rank = [&](ItemId item) {
            return item.index < ranks.size() ? ranks[item.index] : item.index;
        };
        return rank(a.item) < rank(b.item);
    };
}

struct BagView::State {
    State(detail::InventoryState& owner, const Bag& shown, BagViewOptions options)
        : inventory(owner), id(shown.id()), bag(shown) {
        if (!options.text) {
            options.text = [this](const Entry& entry) -> std::string_view {
                return inventory.catalog[entry.item].name;
            };
        }
        const auto reading = only_reading();
        rows = SortedView(
            {.count = static_cast<std::size_t>(bag.extent()),
             .less = over_slots(std::move(options.less)),
             .filter = over_slots(std::move(options.filter)),
             .text = [this,
                      text = std::move(options.text)](std::size_t slot) { return text(at(slot)); },
             .exists =
                 [this](std::size_t slot) {
                     return inventory.find(id) && bag.at(static_cast<Slot>(slot)) != nullptr;
                 },
             .key =
                 [this](std::size_t slot) {
                     return RowKey{at(slot).id.generation} << 32U | at(slot).id.index;
                 }},
            inventory.pool.upstream_resource());
        changes = inventory.applied.subscribe([this](const ChangeSet& set) { hear(set); });
    }

    struct RestoreBusy {
        bool& busy;
        bool was;
        void operator()() const { busy = was; }
    };
    [[nodiscard]] detail::ScopeExit<RestoreBusy> only_reading() {
        return detail::ScopeExit(RestoreBusy{inventory.busy, std::exchange(inventory.busy, true)});
    }

    [[nodiscard]] const Entry& at(std::size_t slot) const {
        return *bag.at(static_cast<Slot>(slot));
    }

    Callback<bool(std::size_t, std::size_t)> over_slots(EntryOrder order) {
        if (!order) return {};
        return [this, less = std::move(order)](std::size_t a, std::size_t b) {
            return less(at(a), at(b));
        };
    }
    Callback<bool(std::size_t)> over_slots(EntryFilter filter) {
        if (!filter) return {};
        return [this, passes = std::move(filter)](std::size_t slot) { return passes(at(slot)); };
    }

    void hear(const ChangeSet& set) {
        std::pmr::vector<std::size_t> slots(&inventory.pool);
        for (const auto& [before, after] : set.entries) {
            if (before.bag == id) slots.push_back(static_cast<std::size_t>(before.slot));
            if (after.bag == id) slots.push_back(static_cast<std::size_t>(after.slot));
        }
        if (!slots.empty()) rows.changed(slots);
    }

    detail::InventoryState& inventory;
    BagId id;
    const Bag& bag;  // read only through slots that hold something, which a removed bag had none of
    SortedView rows;
    Subscription changes;
};

BagView::BagView(const Inventory& inventory, BagId bag, BagViewOptions options)
    : state_(std::make_unique<State>(detail::InventoryState::of(inventory), inventory[bag],
                                     std::move(options))) {}

BagView::BagView(BagView&&) noexcept = default;
BagView& BagView::operator=(BagView&&) noexcept = default;
BagView::~BagView() = default;

BagId BagView::bag() const noexcept {
    return state_->id;
}

Index BagView::count() const noexcept {
    return state_->rows.count();
}

const Entry& BagView::operator[](Index row) const {
    return state_->at(state_->rows.item(row));
}

Index BagView::row_of(EntryId entry) const noexcept {
    const Entry* found = state_->inventory.find(entry);
    if (found == nullptr || found->bag != state_->id) return no_row;
    return state_->rows.row_of(static_cast<std::size_t>(found->slot));
}

void BagView::sort_by(EntryOrder less, SortOptions options) {
    const auto reading = state_->only_reading();
    state_->rows.sort_by(state_->over_slots(std::move(less)), options);
}

void BagView::filter_by(EntryFilter filter) {
    const auto reading = state_->only_reading();
    state_->rows.filter_by(state_->over_slots(std::move(filter)));
}

void BagView::change_rows(CallbackRef<void(SortedView&)> change) {
    const auto reading = state_->only_reading();
    change(state_->rows);
}

SortedView& BagView::rows() noexcept {
    return state_->rows;
}

}  // namespace uikit
