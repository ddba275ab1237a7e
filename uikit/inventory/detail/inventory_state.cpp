#include <uikit/inventory/detail/inventory_state.hpp>

#include <uikit/core/fnv.hpp>
#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>
#include <uikit/inventory/detail/server_mirror.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

// Beyond this, a change set's buffers are given back rather than kept for the next trade.
constexpr std::size_t max_spare_changes = 4096;
// The unused end of the pool's last chunk could otherwise be megabytes.
constexpr std::size_t max_blocks_per_chunk = 2048;
constexpr int max_chained_change_sets = 1'000'000;

}  // namespace

InventoryState::InventoryState(const Catalog& items, const InventoryOptions& options,
                               std::pmr::memory_resource* memory)
    : catalog(items, [this](const CatalogReload& reload) { on_catalog_reload(reload); }),
      new_game_seed(options.seed),
      seed(options.seed),
      pool({.max_blocks_per_chunk = max_blocks_per_chunk}, memory),
      changed(memory),
      free_records_(&pool),
      holds_(&pool),
      totals_(&pool),
      spare_(&pool),
      waiting_(&pool),
      followers_(memory) {}

BagState* InventoryState::find(BagId bag) const noexcept {
    BagState* found = bag.index < bags_.size() ? bags_[bag.index].get() : nullptr;
    return found != nullptr && found->self == bag && !found->is_removed ? found : nullptr;
}

BagState* InventoryState::find(std::string_view name) const {
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
}

const Entry* InventoryState::find(EntryId entry) const noexcept {
    if (entry.index >= records.size()) return nullptr;
    const Entry& found = records[entry.index];
    return found && found.id == entry ? &found : nullptr;
}

const BagState* InventoryState::find_to_read(BagId bag) const noexcept {
    const bool is_known = bag.index < bags_.size() && bags_[bag.index]->self == bag;
    return is_known && publishing_ ? bags_[bag.index].get() : find(bag);
}

Count InventoryState::total(ItemId item) const noexcept {
    if (item.index >= totals_.size() || !catalog.contains(item)) return 0;
    return static_cast<Count>(std::min<std::uint64_t>(totals_[item.index], unlimited));
}

BagState& InventoryState::make_bag(std::string_view name,
                                   std::shared_ptr<const BagOptions> options) {
    BagState* bag = nullptr;
    if (free_bags_.empty() || has_just_freed_) {
        bag = bags_.emplace_back(std::make_unique<BagState>(catalog, records, &pool)).get();
        bag->self.index = static_cast<std::uint32_t>(bags_.size() - 1);
    } else {
        bag = free_bags_.back();
        free_bags_.pop_back();
    }
    ++bag->self.generation;
    bag->is_removed = false;
    bag->is_planned = plans.contains(name);
    bag->key = name;
    bag->current_limits = {options->slots, options->weight, options->categories};
    bag->options = std::move(options);
    by_name.emplace(name, bag);
    bag->tracked.clear();
    tracked.changed(Part::layout);
    tracked.changed(Part::entries);
    return *bag;
}

void InventoryState::remove_bag(BagState& bag) {
    by_name.erase(bag.key);
    bag.is_removed = true;
    bag.current_limits = no_bag.limits();
    bag.slots = SlotTable(records, &pool);
    free_bags_.push_back(&bag);
    if (publishing_) has_just_freed_ = true;
    bag.tracked.everything_changed();
    tracked.changed(Part::layout);
    tracked.changed(Part::entries);
    bag.options.reset();
}

std::vector<ServerMirror*> InventoryState::mirrors() const {
    std::vector<ServerMirror*> found;
    for (const auto& [name, bag] : by_name) {
        if (bag->server && bag->server->bags.front() == bag) found.push_back(bag->server.get());
    }
    return found;
}

std::vector<Amount> InventoryState::first_stock(std::string_view name, const Plan& plan) const {
    const std::uint64_t mixed = Fnv().add(name).add(seed).value;
    Random random(mixed, mixed);
    std::vector<Amount> stock = plan.stock.roll(random);
    std::erase_if(stock, [this](const Amount& amount) {  // those that a reload has dropped
        return catalog.has_defined(amount.item) && !catalog.contains(amount.item);
    });
    return stock;
}

std::string InventoryState::locked(std::string_view call) const {
    if (owner == nullptr) return concat(call, ": the inventory has been destroyed");
    const char* caller =
        editing_ ? "a step's choice or a bag's rule" : "a view's filter, order or row listener";
    return concat(call, ": ", caller,
                  " must only read: use Inventory::subscribe to act on a change");
}

Subscription InventoryState::follow(Callback<void(const ChangeSet&)> update) {
    return followers_.subscribe([this, update = std::move(update)](const ChangeSet& changes) {
        const auto thrown = exception_from([&] { update(changes); });
        if (!follower_exception_) follower_exception_ = thrown;
    });
}

Refusal InventoryState::refusal(Refusal::Reason reason, BagId bag, ItemId item, Count needed,
                                Count available) const {
    return {reason, bag, item, needed, available, catalog.contains(item) ? catalog[item].name : ""};
}

std::string InventoryState::no_such_bag(std::string_view call, BagId bag) const {
    const bool is_known = bag.index < bags_.size() && bags_[bag.index]->self == bag;
    return concat(
        call, ": ",
        is_known ? "the bag " + in_quotes(bags_[bag.index]->key) + " was removed" : "no such bag",
        ": ask Inventory::contains first");
}

void InventoryState::link(Entry& entry) {
    if (!entry) return;
    find(entry.bag)->link(entry);
    if (entry.item.index >= totals_.size()) totals_.resize(std::size_t{entry.item.index} + 1);
    totals_[entry.item.index] += static_cast<std::uint64_t>(entry.count);
}

void InventoryState::unlink(const Entry& entry) {
    if (!entry) return;
    find(entry.bag)->unlink(entry);
    totals_[entry.item.index] -= static_cast<std::uint64_t>(entry.count);
}

void InventoryState::recycle_first_of(std::pmr::list<Changes>& list) {
    Changes& changes = list.front();
    if (changes.entries.capacity() > max_spare_changes) {
        list.pop_front();
        return;
    }
    changes.entries.clear();
    changes.items.clear();
    spare_.splice(spare_.begin(), list, list.begin());
}

void InventoryState::on_catalog_reload(const CatalogReload& reload) {
    if (owner == nullptr) return;
    const auto alive = shared_from_this();
    std::exception_ptr thrown;
    switch (reload.step) {
        case CatalogReload::Step::ask:
            if (!UIKIT_EXPECT(can_change(), locked("Catalog::operator=")))
                *reload.is_refused = true;
            break;
        case CatalogReload::Step::apply:
            refresh_entries();
            thrown = exception_from([this] {
                Transaction transaction(*this, ChangeSet::Cause::load);
                keep_aside_unknown_items(*this, transaction);
                put_back_everything(*this, transaction);
                transaction.commit(false);
            });
            break;
        case CatalogReload::Step::notify: thrown = publish_waiting(); break;
    }
    if (thrown) UIKIT_MISTAKE("Catalog::operator=: a listener or a view threw during the reload");
}

void InventoryState::refresh_entries() {
    std::vector<EntryChange> entries;
    tracked.everything_changed();
    for (const auto& [name, bag] : by_name) {
        bag->tracked.everything_changed();
        bag->recount();
        for (const Entry& entry : *bag) entries.push_back({entry, entry});
    }
    if (update_followers({ChangeSet::Cause::load, entries})) {
        UIKIT_MISTAKE("Catalog::operator=: a view's filter, order or row listener threw");
    }
}

void InventoryState::tell_readers(const ChangeSet& changes) const noexcept {
    // Without an entry, a trade or a load may still have changed `once_keys` or `kept_aside`.
    if (changes.entries.empty() && changes.cause == ChangeSet::Cause::seen) return;
    tracked.changed(Part::entries);
    for (const ItemChange& change : changes.items) tracked.changed(change.item);
    for (const auto& [before, after] : changes.entries) {
        for (const Entry* entry : {&before, &after}) {
            if (!*entry) continue;
            const TrackedParts& bag = bags_[entry->bag.index]->tracked;
            bag.changed(Part::entries);
            bag.changed(entry->item);
            if (entry->is_new) bag.changed(Part::new_marks);
        }
    }
}

std::exception_ptr InventoryState::update_followers(const ChangeSet& changes) {
    const auto lock = read_only();
    followers_.publish(changes);
    return std::exchange(follower_exception_, nullptr);
}

std::exception_ptr InventoryState::publish_waiting() {
    if (publishing_) return nullptr;
    publishing_ = true;
    const ScopeExit finish([&] {
        publishing_ = false;
        has_just_freed_ = false;
    });
    std::exception_ptr first;
    for (int published = 0; !waiting_.empty(); ++published) {
        if (!UIKIT_EXPECT(published < max_chained_change_sets,
                          "Inventory: runaway listener: each change set makes it trade again")) {
            break;
        }
        const auto thrown = exception_from([&] { changed.publish(waiting_.front().view()); });
        if (!first) first = thrown;
        recycle_first_of(waiting_);
    }
    return first;
}

std::exception_ptr exception_from(CallbackRef<void()> call) {
#ifdef __cpp_exceptions
    try {
        call();
    } catch (...) {
        return std::current_exception();
    }
#else
    call();
#endif
    return nullptr;
}

}  // namespace uikit::detail
