#include <uikit/inventory/inventory.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>
#include <uikit/inventory/detail/transaction.hpp>

#include <algorithm>
#include <optional>

namespace uikit {
namespace {

constexpr const char* inventory_is_busy = "another trade is under way";

bool expect_valid_limits(Slot slots, double weight) {
    return UIKIT_EXPECT(
        slots >= 0 && slots <= max_slots && weight >= 0,
        "Inventory: a bag has from 0 to max_slots slots, and a weight limit from 0");
}

bool expect_new_bag(const detail::InventoryState& inventory, std::string_view name,
                    const BagOptions& options) {
    return inventory.expect_idle() && expect_valid_limits(options.slots, options.weight) &&
           UIKIT_EXPECT(!inventory.find(name) && !inventory.plans.contains(name),
                        "Inventory: there is a bag named " + detail::in_quotes(name) + " already");
}

/// Makes a bag, with whatever the last load had for it.
BagId make_and_restore(detail::InventoryState& inventory, std::string_view name,
                       std::shared_ptr<const BagOptions> options) {
    const detail::BagState& bag = inventory.make_bag(name, std::move(options));
    const BagId id = bag.self;
    if (inventory.unclaimed_bags.erase(bag.key) > 0) detail::restore_kept(inventory, bag.key);
    return id;
}

}  // namespace

Inventory::Inventory(const Catalog& catalog, InventoryOptions options,
                     std::pmr::memory_resource* memory)
    : state_(std::make_unique<detail::InventoryState>(catalog, options, memory)) {}

Inventory::Inventory(Inventory&&) noexcept = default;
Inventory& Inventory::operator=(Inventory&&) noexcept = default;
Inventory::~Inventory() = default;

const Catalog& Inventory::catalog() const noexcept {
    return state_->catalog;
}

BagId Inventory::add_bag(std::string_view name, BagOptions options) {
    if (!expect_new_bag(*state_, name, options)) return {};
    return make_and_restore(*state_, name, std::make_shared<const BagOptions>(std::move(options)));
}

void Inventory::define_bag(std::string_view name, LootTable stock, BagOptions options) {
    if (!expect_new_bag(*state_, name, options)) return;
    auto shared = std::make_shared<const BagOptions>(std::move(options));
    state_->plans.emplace(name, detail::InventoryState::Plan{std::move(stock), shared});
    if (state_->unclaimed_bags.contains(name)) make_and_restore(*state_, name, std::move(shared));
}

Result<BagId, Refusal> Inventory::open_bag(std::string_view name) {
    if (const BagId open = find_bag(name)) return open;
    const auto plan = state_->plans.find(name);
    if (plan == state_->plans.end()) {
        return detail::invalid("there is no bag named " + detail::in_quotes(name));
    }
    if (!state_->expect_idle()) return detail::invalid(inventory_is_busy);

    const BagId bag = state_->make_bag(name, plan->second.options).self;
    const auto stocked = trade().add(bag, state_->first_stock(name, plan->second)).commit();
    if (stocked) return bag;
    state_->destroy_bag(bag);
    return stocked.error();
}

Result<void, Refusal> Inventory::remove_bag(BagId bag) {
    if (!state_->expect_idle()) return detail::invalid(inventory_is_busy);
    const detail::BagState* state = state_->find(bag);
    if (state == nullptr) return detail::invalid("no such bag", bag);
    if (state->server_owned) return state_->refusal(Refusal::Reason::server_owned, bag, {});
    if (state->size() > 0) return detail::invalid(translatable("the bag is not empty"), bag);
    state_->destroy_bag(bag);
    return {};
}

Result<void, Refusal> Inventory::set_limits(BagId bag, BagLimits limits) {
    if (!state_->expect_idle()) return detail::invalid(inventory_is_busy);
    if (!expect_valid_limits(limits.slots, limits.weight))
        return detail::invalid("bad limits", bag);
    detail::BagState* state = state_->find(bag);
    if (state == nullptr) return detail::invalid("no such bag", bag);

    std::swap(state->current_limits, limits);
    const auto refuse = [&](Refusal::Reason reason, ItemId item, Count too_many) {
        state->current_limits = limits;
        const Count held = state->count(item);
        return state_->refusal(reason, bag, item, held, std::max<Count>(held - too_many, 0));
    };
    const bool overweight = state->is_overweight();
    for (const auto& [item, holding] : state->holdings) {
        if (!state->accepts(item)) return refuse(Refusal::Reason::wrong_category, item, unlimited);
        if (overweight && state->unit_micro_weight(item) > 0) {
            return refuse(Refusal::Reason::too_heavy, item, -state->weight_room_for(item));
        }
    }
    if (state->size() > state->current_limits.slots) {
        const Entry& last = *state->at(state->extent() - 1);
        return refuse(Refusal::Reason::no_space, last.item, last.count);
    }
    detail::Transaction transaction(*state_, ChangeSet::Cause::trade);
    transaction.fit_into_slots(*state);
    transaction.commit();
    return {};
}

BagId Inventory::find_bag(std::string_view name) const {
    const detail::BagState* bag = state_->find(name);
    return bag != nullptr ? bag->self : BagId{};
}

bool Inventory::contains(BagId bag) const noexcept {
    return state_->find(bag) != nullptr;
}

const Bag& Inventory::operator[](BagId bag) const {
    UIKIT_ASSERT(contains(bag), "Inventory: no such bag");
    return *state_->find(bag);
}

std::vector<BagId> Inventory::bags() const {
    std::vector<BagId> ids;
    ids.reserve(state_->by_name.size());
    for (const auto& [name, bag] : state_->by_name) ids.push_back(bag->self);
    return ids;
}

const Entry* Inventory::find(EntryId entry) const noexcept {
    return state_->find(entry);
}

Count Inventory::total(ItemId item) const noexcept {
    return state_->total(item);
}

Trade Inventory::trade() {
    return {*state_, true};
}

Trade Inventory::trade() const {
    return {*state_, false};
}

Result<Count, Refusal> Inventory::move_up_to(BagId from, BagId to, ItemId item, Count most) {
    const auto moving = [&](Count count) { return std::move(trade().move(from, to, item, count)); };
    Count count = most;
    if (most > 0 && contains(from) && contains(to)) {
        // Trying one when none can go gets the refusal that says why.
        const Count possible = std::min((*this)[from].count(item), (*this)[to].room_for(item));
        count = std::clamp<Count>(possible, 1, most);
    }
    // A rule, or instances that each need a slot, may allow fewer than there is room for.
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

bool Inventory::was_done(std::string_view key) const {
    return state_->once_keys.contains(key);
}

void Inventory::mark_seen(EntryId entry) {
    const Entry* found = find(entry);
    if (found == nullptr || !found->is_new || !state_->expect_idle()) return;
    detail::Transaction transaction(*state_, ChangeSet::Cause::seen);
    transaction.unmark(*found);
    transaction.commit();
}

void Inventory::mark_seen(BagId bag) {
    detail::mark_seen(*state_, bag, std::nullopt);
}

void Inventory::mark_seen(BagId bag, std::string_view category) {
    detail::mark_seen(*state_, bag, category);
}

Signal<ChangeSet>& Inventory::changed() const noexcept {
    return state_->changed;
}

std::span<const KeptEntry> Inventory::kept_aside() const noexcept {
    return state_->kept_aside;
}

void Inventory::restore_kept() {
    if (state_->expect_idle()) detail::restore_kept(*state_, std::nullopt);
}

}  // namespace uikit
