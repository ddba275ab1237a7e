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
    const std::uint32_t ids = sorted.empty() ? 1 : catalog.items().back().index + 1;
    std::vector<std::uint32_t> ranks(ids, ids);  // an item that a reload has dropped comes last
    if (!sorted.empty()) ranks[sorted.front().index] = 0;
    for (std::size_t at = 1; at < sorted.size(); ++at) {
        const ItemId previous = sorted[at - 1];
        ranks[sorted[at].index] = ranks[previous.index] + (less(previous, sorted[at]) ? 1 : 0);
    }
    EntryOrder order;
    order.ranks_ = std::move(ranks);
    return order;
}

struct BagView::State : std::enable_shared_from_this<State> {
    State(const Inventory& owner, BagId shown, BagViewOptions options)
        : inventory(detail::InventoryState::of(owner)),
          id(shown),
          items(&inventory->pool),
          unplaced(&inventory->pool) {
        const detail::BagState* found = inventory->find_to_read(id);
        if (UIKIT_EXPECT(found, inventory->no_such_bag("BagView", id))) bag = found;
        has_own_text = static_cast<bool>(options.text.read);
        rows =
            SortedView({.filter = over_items(std::move(options.filter)),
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
                        .key = [this](std::size_t item) { return at(item).id.to_uint64(); },
                        .has_time = std::move(options.has_time)},
                       inventory->pool.upstream_resource());
        sort_by(std::move(options.less), {});
        read_bag();
        changes = inventory->follow([this](const ChangeSet& set) { update(set); });
    }

    [[nodiscard]] const Entry& at(std::size_t item) const {
        const Entry* entry = bag->slots.at(items.slot_of(item));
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

    void sort_by(EntryOrder order, SortOptions options) {
        order_makes_dry_runs = false;
        if (!order) return rows.sort_by({}, options);
        if (order.less_) {
            return rows.sort_by(
                [this, less = std::move(order.less_)](std::size_t a, std::size_t b) {
                    return !is_recovering && ask(order_makes_dry_runs, less, a, b);
                },
                options);
        }
        auto rank_of = [this, by = std::move(order)](std::size_t item) {
            return by.rank_of(at(item).item);
        };
        auto ranks = std::make_unique<detail::SortKeysFrom<decltype(rank_of)>>(std::move(rank_of),
                                                                               rows.memory());
        ranks->is_built_in = true;
        rows.sort_by_keys(std::move(ranks), options);
    }
    Callback<bool(std::size_t)> over_items(EntryFilter filter) {
        filter_makes_dry_runs = false;
        if (!filter) return {};
        return [this, passes = std::move(filter)](std::size_t item) {
            return is_recovering || ask(filter_makes_dry_runs, passes, item);
        };
    }

    void note_far_slots() {
        if (items.in_slot_order()) return rows.set_positions({});
        rows.set_positions(
            [this](std::size_t item) { return static_cast<std::size_t>(items.slot_of(item)); });
    }

    void read_bag() {
        entries = static_cast<std::size_t>(bag->size());
        unplaced.clear();
        items.include_all(*bag);
        note_far_slots();
        rows.reset(items.count_for(*bag));
    }

    void update(const ChangeSet& set) {
        const auto alive = shared_from_this();  // a listener of the rows may destroy the view
        const auto thrown = detail::exception_from([&] {
            follow(set);
            if (set.cause == ChangeSet::Cause::seen) return;
            if (order_makes_dry_runs) {
                rows.changed_all();
            } else if (filter_makes_dry_runs) {
                rows.refilter();
            }
        });
        if (!thrown) return;
        // The rows must still be the bag's entries. The next change puts these in their places.
        is_recovering = true;
        const detail::ScopeExit recovered([this] { is_recovering = false; });
        rows.changed(unplaced);
        all_unplaced = all_unplaced || unplaced.empty();
        std::rethrow_exception(thrown);
    }

    void follow(const ChangeSet& set) {
        if (set.entries.empty()) {  // the catalog was reloaded
            return std::exchange(all_unplaced, false) ? read_bag() : rows.changed_all();
        }
        const std::size_t changed = set.entries.count_in(id);
        // After a load no entry is the same, so none of the rows is worth asking about.
        const auto size = static_cast<std::size_t>(bag->size());
        if (changed == std::exchange(entries, size) + size && changed > 1024) {
            rows.removed(0, rows.item_count());
            return read_bag();
        }
        // Looking at every entry in order is quicker than looking up this many.
        const bool is_most = changed > 1024 && changed > items.count_for(*bag) / 4;
        if (std::exchange(all_unplaced, false) || (is_most && set.cause != ChangeSet::Cause::seen))
            return read_bag();
        if (is_most)
            return has_own_text || rows.asks_the_game() ? rows.changed_all() : rows.refresh();

        bool is_numbered = true;
        const auto note = [&](const Entry& before, const Entry& after) {
            const bool was_here = before && before.bag == id;
            if (was_here && is_numbered) unplaced.push_back(items.item_of(before.slot));
            if (!after || after.bag != id || (was_here && after.slot == before.slot)) return;
            is_numbered = is_numbered && items.include(after.slot, *bag);
            if (is_numbered) unplaced.push_back(items.item_of(after.slot));
        };
        if (changed > 0) set.entries.each(note);
        if (!is_numbered) return read_bag();
        note_far_slots();
        if (!unplaced.empty()) rows.changed(unplaced);
        unplaced.clear();
        unplaced.shrink_to_fit();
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
    const detail::BagState* bag = &inventory->no_bag;
    const Entry no_entry{};
    detail::SlotItems items;
    std::pmr::vector<std::size_t> unplaced;  // items that changed
    std::size_t entries = 0;                 // in the bag, at the last change
    bool all_unplaced = false;
    bool has_own_text = false;
    bool is_recovering = false;  // from an exception, without the game's functions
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
    state_->read_rows();
    state_->sort_by(std::move(less), options);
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

BagView::KeyReading::KeyReading(State& view, std::size_t item) noexcept
    : state(view),
      entry(view.is_recovering ? nullptr : &view.at(item)),
      dry_runs(view.inventory->dry_runs) {
    view.inventory->begin_reading();
}

BagView::KeyReading::~KeyReading() {
    state.inventory->end_reading();
    if (state.inventory->dry_runs != dry_runs) state.order_makes_dry_runs = true;
}

BagView::State& BagView::begin_sorting() noexcept {
    state_->order_makes_dry_runs = false;
    return *state_;
}

bool BagView::busy() const noexcept {
    return state_->rows.busy();
}

float BagView::progress() const noexcept {
    return state_->rows.progress();
}

SortedView& BagView::rows() noexcept {
    return state_->read_rows();
}

}  // namespace uikit
