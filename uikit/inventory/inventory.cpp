#include <uikit/inventory/inventory.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>
#include <uikit/inventory/detail/server_mirror.hpp>
#include <uikit/inventory/detail/tidying.hpp>

#include <algorithm>

namespace uikit {
namespace {

using detail::BagState;
using detail::InventoryState;
using detail::Part;
using Why = Refusal::Reason;

bool are_valid_limits(Slot slots, double weight) {
    return slots >= 0 && slots <= max_slots && weight >= 0;
}

bool expect_new_bag(const InventoryState& inventory, std::string_view call, std::string_view name,
                    const BagOptions& options, bool is_plan) {
    const auto mistake = [&](const char* cause) {
        return detail::concat(call, '(', detail::in_quotes(name), "): ", cause);
    };
    return UIKIT_EXPECT(inventory.can_change(), inventory.locked(call)) &&
           UIKIT_EXPECT(
               are_valid_limits(options.slots, options.weight),
               mistake("a bag has from 0 to max_slots slots, and a weight limit from 0")) &&
           UIKIT_EXPECT(inventory.plans.contains(name) ? is_plan : !inventory.find(name),
                        mistake("the name is taken: open_bag gives the bag that has it"));
}

/// Makes a bag, with whatever is kept aside for it.
BagId make_and_restore(InventoryState& inventory, std::string_view name,
                       std::shared_ptr<const BagOptions> options) {
    const BagState& bag = inventory.make_bag(name, std::move(options));
    const BagId id = bag.id();
    inventory.unclaimed_bags.erase(bag.name());
    if (const auto kept = inventory.kept_aside.take(bag.name()); !kept.empty()) {
        detail::Transaction transaction(inventory, ChangeSet::Cause::load);
        put_back(inventory, transaction, kept);
        transaction.commit();
    }
    return id;
}

void commit_seen(const BagState& bag, detail::Transaction& unmarking) {
    if (bag.server) bag.server->pending.forget_marks(unmarking.changes());
    unmarking.commit();
}

/// How many of `wanted` items a bag could take in at best, whatever their properties.
Count most_room_for(const BagState& bag, ItemId item, Count wanted) {
    Count room = bag.room_for_goods({.item = item, .count = wanted});
    if (const detail::Holding* holding = bag.holdings.find(item)) {
        for (const auto& [properties, equals] : holding->with_properties) {
            if (room == wanted) break;
            room += bag.room_for_goods(
                {.item = item, .count = wanted - room, .properties = properties});
        }
    }
    return room;
}

}  // namespace

Inventory::Inventory(const Catalog& catalog, InventoryOptions options,
                     std::pmr::memory_resource* memory)
    : state_(std::make_shared<InventoryState>(catalog, options, memory)) {
    state_->owner = this;
}

// NOLINTNEXTLINE(performance-move-constructor-init): the game's callbacks may have captured `other`
Inventory::Inventory(Inventory&& other) noexcept : state_(other.state_) {
    if (state_->owner == &other) state_->owner = this;
}

Inventory::~Inventory() {
    if (state_->owner != this) return;
    state_->owner = nullptr;
    state_->changed = {};
    state_->tracked.clear();
}

const Catalog& Inventory::catalog() const noexcept {
    state_->tracked.read(Part::layout);
    return state_->catalog;
}

BagId Inventory::add_bag(std::string_view name, BagOptions options) {
    if (!expect_new_bag(*state_, "Inventory::add_bag", name, options, false)) return {};
    return make_and_restore(*state_, name, std::make_shared<const BagOptions>(std::move(options)));
}

void Inventory::define_bag(std::string_view name, LootTable stock, BagOptions options) {
    if (!expect_new_bag(*state_, "Inventory::define_bag", name, options, true)) return;
    auto shared = std::make_shared<const BagOptions>(std::move(options));
    ++state_->layout_version;
    state_->plans[std::string(name)] = {std::move(stock), shared};
    if (state_->unclaimed_bags.contains(name)) make_and_restore(*state_, name, std::move(shared));
}

Result<BagId, Refusal> Inventory::open_bag(std::string_view name) {
    if (const BagId open = find_bag(name)) return open;
    const auto plan = state_->plans.find(name);
    if (plan == state_->plans.end()) {
        return Refusal{.reason = Why::unknown_bag, .text = std::string(name)};
    }
    if (!UIKIT_EXPECT(state_->can_change(), state_->locked("Inventory::open_bag"))) {
        return Refusal{Why::locked};
    }

    const BagId bag = state_->make_bag(name, plan->second.options).id();
    bool is_stocked = false;
    // Also if the bag's rule throws, since an empty bag would be saved as sold out.
    const detail::ScopeExit undo([&, state = state_] {
        BagState* made = state->find(bag);
        if (!is_stocked && made != nullptr && made->size() == 0) state->remove_bag(*made);
    });
    const auto stocked = trade().add(bag, state_->first_stock(name, plan->second)).commit();
    if (!stocked) return stocked.error();
    is_stocked = true;
    return bag;
}

Result<void, Refusal> Inventory::remove_bag(BagId bag) {
    if (!UIKIT_EXPECT(state_->can_change(), state_->locked("Inventory::remove_bag"))) {
        return Refusal{Why::locked};
    }
    BagState* held = state_->find(bag);
    if (held == nullptr) return Refusal{Why::unknown_bag, bag};
    if (held->server) return Refusal{Why::server_owned, bag};
    if (held->size() > 0) return Refusal{Why::bag_not_empty, bag};
    state_->remove_bag(*held);
    return {};
}

Result<void, Refusal> Inventory::set_limits(BagId bag, BagLimits limits) {
    if (!UIKIT_EXPECT(state_->can_change(), state_->locked("Inventory::set_limits"))) {
        return Refusal{Why::locked};
    }
    BagState* held = state_->find(bag);
    if (held == nullptr) return Refusal{Why::unknown_bag, bag};
    if (!are_valid_limits(limits.slots, limits.weight)) return Refusal{Why::bad_limits, bag};

    std::swap(held->current_limits, limits);
    const auto refuse = [&](Refusal::Reason reason, ItemId item, Count too_many) {
        held->current_limits = limits;
        const Count count = held->count(item);
        return state_->refusal(reason, bag, item, count, std::max<Count>(count - too_many, 0));
    };
    const bool overweight = held->is_overweight();
    ItemId blamed;  // the catalog's first, whatever the order of the holdings
    for (const detail::Holding* holding : held->holdings) {
        const ItemId item = holding->item;
        const bool is_to_blame = !held->accepts(item) || (overweight && holding->micro_weight > 0);
        if (is_to_blame && (!blamed || item < blamed)) blamed = item;
    }
    if (blamed && !held->accepts(blamed)) return refuse(Why::wrong_category, blamed, unlimited);
    if (blamed) return refuse(Why::too_heavy, blamed, -held->weight_room_for(blamed));
    if (held->size() > held->limits().slots) {
        const Entry& last = *held->at(held->extent() - 1);
        return refuse(Why::no_space, last.item, last.count);
    }
    detail::Transaction transaction(*state_, ChangeSet::Cause::load);
    ++state_->layout_version;
    held->tracked.everything_changed();
    if (held->server) {
        held->server->pending.beneath(transaction, [&] { transaction.fit_into_slots(*held); });
    } else {
        transaction.fit_into_slots(*held);
        put_back(*state_, transaction, state_->kept_aside.take(held->name()));
    }
    transaction.commit();
    return {};
}

BagId Inventory::find_bag(std::string_view name) const {
    state_->tracked.read(Part::layout);
    const BagState* bag = state_->find(name);
    return bag != nullptr ? bag->id() : BagId{};
}

bool Inventory::contains(BagId bag) const noexcept {
    state_->tracked.read(Part::layout);
    return state_->find(bag) != nullptr;
}

const Bag& Inventory::operator[](BagId bag) const {
    if (const BagState* held = state_->find_to_read(bag)) return *held;
    UIKIT_MISTAKE(state_->no_such_bag("Inventory::operator[]", bag));
    return state_->no_bag;
}

std::vector<BagId> Inventory::bags() const {
    state_->tracked.read(Part::layout);
    std::vector<BagId> ids;
    ids.reserve(state_->by_name.size());
    for (const auto& [name, bag] : state_->by_name) ids.push_back(bag->id());
    return ids;
}

const Entry* Inventory::find(EntryId entry) const noexcept {
    state_->tracked.read(Part::entries);
    return state_->find(entry);
}

Count Inventory::total(ItemId item) const noexcept {
    state_->tracked.read(item);
    return state_->total(item);
}

Result<Count, Refusal> Inventory::move_up_to(BagId from, BagId to, ItemId item, Count most) {
    const auto moving = [&](Count count) { return trade().move(from, to, item, count); };
    Count count = most;
    if (most > 0 && contains(from) && contains(to)) {
        // Trying one when none can go gets the refusal that says why.
        count = std::min((*this)[from].count(item), most);
        if (count > 0) count = most_room_for(*state_->find(to), item, count);
        count = std::max<Count>(count, 1);
    }
    // A rule, or stacks that cannot merge, may allow fewer than there is room for.
    if (count > 1 && !moving(count).dry_run()) {
        Count refused = std::exchange(count, 1);
        while (refused - count > 1) {
            const Count middle = count + (refused - count) / 2;
            (moving(middle).dry_run() ? count : refused) = middle;
        }
    }
    if (const auto moved = moving(count).commit(); !moved) return moved.error();
    return count;
}

Result<Slot, Refusal> Inventory::tidy_part(BagId bag, Slot first, Slot entries) {
    if (!UIKIT_EXPECT(state_->can_change(), state_->locked("Inventory::tidy_part"))) {
        return Refusal{Why::locked};
    }
    const BagState* held = state_->find(bag);
    if (held == nullptr) return Refusal{Why::unknown_bag, bag};
    if (held->server) return Refusal{Why::server_owned, bag};
    if (first < 0) return Refusal{Why::no_such_slot, bag};
    if (entries < 1) return state_->refusal(Why::bad_amount, bag, {}, entries);

    detail::Transaction transaction(*state_, ChangeSet::Cause::trade);
    const Slot next = tidy_from(*state_, transaction, *held, first, entries);
    detail::Causes causes;
    validate_trade(*state_, transaction, true, causes);
    if (!causes.empty()) return std::move(causes).verdict().error();
    transaction.commit();
    return next;
}

bool Inventory::was_done(std::string_view key) const {
    state_->tracked.read(Part::entries);
    return state_->was_done(key);
}

void Inventory::mark_seen(EntryId entry) {
    const Entry* found = find(entry);
    if (found == nullptr || !found->is_new) return;
    if (!UIKIT_EXPECT(state_->can_change(), state_->locked("Inventory::mark_seen"))) return;
    detail::Transaction transaction(*state_, ChangeSet::Cause::seen);
    transaction.unmark(*found);
    commit_seen(*state_->find(found->bag), transaction);
}

void Inventory::mark_seen(BagId bag, std::optional<std::string_view> category) {
    const BagState* held = state_->find_to_read(bag);
    if (!UIKIT_EXPECT(held, state_->no_such_bag("Inventory::mark_seen", bag)) ||
        !UIKIT_EXPECT(state_->can_change(), state_->locked("Inventory::mark_seen"))) {
        return;
    }
    if ((category ? held->new_count(*category) : held->new_count()) == 0) return;
    detail::Transaction transaction(*state_, ChangeSet::Cause::seen);
    transaction.unmark_all(*state_->find(bag),
                           category ? state_->catalog.find_category(*category) : std::nullopt);
    commit_seen(*held, transaction);
}

Signal<ChangeSet>& Inventory::changed() const noexcept {
    return state_->changed;
}

std::span<const KeptEntry> Inventory::kept_aside() const {
    state_->tracked.read(Part::entries);
    return state_->kept_aside.all();
}

void Inventory::restore_kept() {
    if (!UIKIT_EXPECT(state_->can_change(), state_->locked("Inventory::restore_kept"))) return;
    detail::Transaction transaction(*state_, ChangeSet::Cause::load);
    put_back_everything(*state_, transaction);
    transaction.commit();
}

detail::InventoryRef::InventoryRef(const Inventory& inventory)
    : state_(InventoryState::of(inventory)) {}

Inventory* detail::InventoryRef::get() const noexcept {
    const auto state = state_.lock();
    return state ? state->owner : nullptr;
}

}  // namespace uikit
