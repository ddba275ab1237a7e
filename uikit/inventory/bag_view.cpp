#include <uikit/inventory/bag_view.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/inventory_state.hpp>
#include <uikit/inventory/detail/slot_items.hpp>

#include <algorithm>
#include <climits>

namespace uikit {

EntryOrder by_item(const Catalog& catalog, CallbackRef<bool(ItemId, ItemId)> less) {
    std::vector<ItemId> sorted(catalog.items().begin(), catalog.items().end());
    std::stable_sort(sorted.begin(), sorted.end(), less);
    const std::uint32_t ids = sorted.empty() ? 0 : catalog.items().back().index + 1;
    std::vector<std::uint32_t> ranks(ids, ids);  // an item that a reload has dropped comes last
    if (!sorted.empty()) ranks[sorted.front().index] = 0;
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

struct BagView::State : std::enable_shared_from_this<State> {
    State(const Inventory& owner, BagId shown, BagViewOptions options)
        : inventory(detail::InventoryState::of(owner)),
          id(shown),
          items(&inventory->pool),
          unplaced(&inventory->pool) {
        const detail::BagState* found = inventory->find_to_read(id);
        if (UIKIT_EXPECT(found, inventory->no_such_bag("BagView", id))) bag = found;
        for (const Entry& entry : *bag) items.include(entry.slot, *bag);
        rows =
            SortedView({.count = items.count_for(*bag),
                        .less = over_items(std::move(options.less)),
                        .filter = over_items(std::move(options.filter)),
                        .text = [this, text = std::move(options.text.read)](
                                    std::size_t item) -> std::string_view {
                            const auto lock = inventory->read_only();
                            if (text && !is_recovering) return text(at(item));
                            return inventory->catalog[at(item).item].name;
                        },
                        .keywords = [this](std::size_t item) -> std::string_view {
                            return inventory->catalog[at(item).item].keywords;
                        },
                        .exists = [this](std::size_t item) { return static_cast<bool>(at(item)); },
                        .key = [this](std::size_t item) { return at(item).id.to_uint64(); }},
                       inventory->pool.upstream_resource());
        changes = inventory->follow([this](const ChangeSet& set) { update(set); });
    }

    [[nodiscard]] const Entry& at(std::size_t item) const {
        const Entry* entry = bag->at(items.slot_of(item));
        return entry != nullptr && entry->bag == id ? *entry : no_entry;
    }

    /// Calls the game's filter or order, and notices whether it makes a dry run.
    bool ask(bool& makes_dry_runs, const auto& function, auto... asked) {
        const auto lock = inventory->read_only();
        const std::uint64_t before = inventory->dry_runs;
        const bool answer = function(at(asked)...);
        makes_dry_runs = makes_dry_runs || inventory->dry_runs != before;
        return answer;
    }

    Callback<bool(std::size_t, std::size_t)> over_items(EntryOrder order) {
        order_makes_dry_runs = false;
        if (!order) return {};
        return [this, less = std::move(order)](std::size_t a, std::size_t b) {
            return !is_recovering && ask(order_makes_dry_runs, less, a, b);
        };
    }
    Callback<bool(std::size_t)> over_items(EntryFilter filter) {
        filter_makes_dry_runs = false;
        if (!filter) return {};
        return [this, passes = std::move(filter)](std::size_t item) {
            return is_recovering || ask(filter_makes_dry_runs, passes, item);
        };
    }

    void update(const ChangeSet& set) {
        const auto alive = shared_from_this();  // a listener of the rows may destroy the view
        bool is_renumbered = false;
        for (const auto& [before, after] : set.entries) {
            if (after && after.bag == id && items.include(after.slot, *bag)) is_renumbered = true;
        }
        for (const auto& [before, after] : set.entries) {
            if (before && before.bag == id) unplaced.push_back(items.item_of(before.slot));
            if (after && after.bag == id) unplaced.push_back(items.item_of(after.slot));
        }
        const auto thrown = detail::exception_from([&] {
            if (is_renumbered) {
                rows.reset(items.count_for(*bag));
            } else if (!unplaced.empty()) {
                rows.changed(unplaced);
            }
            unplaced.clear();
            unplaced.shrink_to_fit();
            if (set.cause == ChangeSet::Cause::seen) return;
            if (order_makes_dry_runs) {
                rows.reset(items.count_for(*bag));
            } else if (filter_makes_dry_runs) {
                rows.refilter();
            }
        });
        if (!thrown) return;
        // The rows must still be the bag's entries. The next change puts these in their places.
        is_recovering = true;
        const detail::ScopeExit recovered([this] { is_recovering = false; });
        rows.changed(unplaced);
        std::rethrow_exception(thrown);
    }

    /// The rows, for a caller that may be a dot's or a `Derived`'s function.
    SortedView& read_rows() {
        if (Tracked::is_reading() && !row_changes.active()) {
            row_changes = rows.subscribe([this] { tracked.changed(); }, {.priority = INT_MAX});
        }
        tracked.read();
        return rows;
    }

    std::shared_ptr<detail::InventoryState> inventory;
    BagId id;
    const Bag* bag = &inventory->no_bag;
    const Entry no_entry{};
    detail::SlotItems items;
    std::pmr::vector<std::size_t> unplaced;  // items that changed
    bool is_recovering = false;              // from an exception, without the game's functions
    bool order_makes_dry_runs = false;
    bool filter_makes_dry_runs = false;
    SortedView rows;
    Subscription changes;
    Tracked tracked{"BagView"};
    Subscription row_changes;
};

BagView::BagView(const Inventory& inventory, BagId bag, BagViewOptions options)
    : state_(std::make_shared<State>(inventory, bag, std::move(options))) {}

BagId BagView::bag() const noexcept {
    return state_->id;
}

Index BagView::count() const noexcept {
    return state_->read_rows().count();
}

const Entry& BagView::operator[](Index row) const {
    if (row >= 0 && row < count()) return state_->at(state_->rows.item(row));
    UIKIT_MISTAKE(detail::concat("BagView::operator[]: the view of ",
                                 detail::in_quotes(state_->bag->name()), " has no row ", row,
                                 ": compare with count() first"));
    return state_->no_entry;
}

Index BagView::row_of(EntryId entry) const noexcept {
    const SortedView& shown = state_->read_rows();
    const Entry* found = state_->inventory->find(entry);
    if (found == nullptr || found->bag != state_->id) return no_row;
    return shown.row_of(state_->items.item_of(found->slot));
}

void BagView::sort_by(EntryOrder less, SortOptions options) {
    rows().sort_by(state_->over_items(std::move(less)), options);
}

void BagView::filter_by(EntryFilter filter) {
    rows().filter_by(state_->over_items(std::move(filter)));
}

void BagView::group_by(Callback<GroupKey(const Entry&)> group_of) {
    if (!group_of) return rows().group_by({});
    rows().group_by([state = state_.get(), group_of = std::move(group_of)](std::size_t item) {
        const auto lock = state->inventory->read_only();
        return state->is_recovering ? 0 : group_of(state->at(item));
    });
}

Callback<void(std::size_t, CallbackRef<void(const Entry&)>)> BagView::entry_reader() {
    state_->order_makes_dry_runs = false;
    return [state = state_.get()](std::size_t item, CallbackRef<void(const Entry&)> use) {
        const auto read = [use](const Entry& entry) {
            use(entry);
            return true;
        };
        if (!state->is_recovering) state->ask(state->order_makes_dry_runs, read, item);
    };
}

SortedView& BagView::rows() noexcept {
    return state_->read_rows();
}

}  // namespace uikit
