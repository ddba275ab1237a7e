#include <uikit/inventory/detail/inventory_state.hpp>

#include <uikit/core/fnv.hpp>
#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>
#include <uikit/inventory/detail/server_mirror.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

constexpr int max_chained_change_sets = 1'000'000;

}  // namespace

InventoryState::InventoryState(const Catalog& items, const InventoryOptions& options,
                               std::pmr::memory_resource* memory)
    : catalog(items, [this](const CatalogReload& reload) { on_catalog_reload(reload); }),
      new_game_seed(options.seed),
      seed(options.seed),
      pool(memory),
      changed(memory),
      holds_(&pool),
      spare_(&pool),
      waiting_(&pool),
      unlisted_(&pool),
      tally_hints_{std::pmr::vector<std::uint32_t>(&pool), std::pmr::vector<std::uint32_t>(&pool)},
      followers_(memory) {}

BagState* InventoryState::find(std::string_view name) const {
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
}

const Entry* InventoryState::find(EntryId entry) const noexcept {
    if (entry.index >= storage->records.size()) return nullptr;
    const Entry& found = storage->records[entry.index];
    return found && found.id == entry ? &found : nullptr;
}

const BagState* InventoryState::find_to_read(BagId bag) const noexcept {
    const bool is_known = bag.index < bags_.size() && bags_[bag.index]->self == bag;
    return is_known && publishing_ ? bags_[bag.index].get() : find(bag);
}

Count InventoryState::total(ItemId item) const noexcept {
    if (item.index >= storage->totals.size() || !catalog.contains(item)) return 0;
    return static_cast<Count>(std::min<std::uint64_t>(storage->totals[item.index], unlimited));
}

BagState& InventoryState::add_bag_state() {
    bags_.push_back(std::make_unique<BagState>(catalog, storage->records, &storage->pool, pool));
    bags_.back()->self.index = static_cast<std::uint32_t>(bags_.size() - 1);
    return *bags_.back();
}

BagState& InventoryState::make_bag(std::string_view name,
                                   std::shared_ptr<const BagOptions> options) {
    BagState* bag = nullptr;
    if (free_bags_.empty() || has_just_freed_) {
        bag = &add_bag_state();
    } else {
        bag = free_bags_.back();
        free_bags_.pop_back();
    }
    ++layout_version;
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
    ++layout_version;
    by_name.erase(bag.key);
    bag.is_removed = true;
    bag.current_limits = no_bag.limits();
    bag.free_slots(storage->records);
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

std::uint32_t InventoryState::next_generation() noexcept {
    return generation_ = std::max(generation_ + 1, 1U);
}

void InventoryState::before_write(std::uint32_t record) {
    storage->records.before_write(record);
    for (std::size_t index = unlisted_.size(); index-- > 0;) {
        if (unlisted_[index]->before_write(record)) continue;
        unlisted_[index] = unlisted_.back();
        unlisted_.pop_back();
    }
}

void InventoryState::link(Entry& entry) {
    if (!entry) return;
    bags_[entry.bag.index]->link(entry);
    auto& totals = storage->totals;
    if (entry.item.index >= totals.size()) totals.resize(std::size_t{entry.item.index} + 1);
    totals[entry.item.index] += static_cast<std::uint64_t>(entry.count);
}

void InventoryState::unlink(const Entry& entry) {
    if (!entry) return;
    bags_[entry.bag.index]->unlink(entry);
    storage->totals[entry.item.index] -= static_cast<std::uint64_t>(entry.count);
}

void InventoryState::recycle_first_of(std::pmr::list<ChangeLog>& list) {
    std::erase(unlisted_, &list.front());
    if (list.front().clear()) {
        spare_.splice(spare_.begin(), list, list.begin());
    } else {
        list.pop_front();
    }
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
    tracked.everything_changed();
    for (const auto& [name, bag] : by_name) {
        bag->tracked.everything_changed();
        bag->recount();
    }
    if (update_followers({.cause = ChangeSet::Cause::load})) {
        UIKIT_MISTAKE("Catalog::operator=: a view's filter, order or row listener threw");
    }
}

void InventoryState::tell_readers(const ChangeLog& log) const noexcept {
    const ChangeSet changes = log.view();
    // Without an entry, a trade or a load may still have changed `once_keys` or `kept_aside`.
    if (changes.entries.empty() && changes.cause == ChangeSet::Cause::seen) return;
    tracked.changed(Part::entries);
    for (const ChangeLog::Tally& kind : log.tallies) {
        if (kind.change != 0) tracked.changed(kind.item);
        bags_[kind.bag.index]->tracked.changed(kind.item);
    }
    for (const auto& [bag, entries, has_marks] : log.bags) {
        bags_[bag.index]->tracked.changed(Part::entries);
        if (has_marks) bags_[bag.index]->tracked.changed(Part::new_marks);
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
