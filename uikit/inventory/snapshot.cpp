#include <uikit/inventory/snapshot.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>

#include <algorithm>
#include <iterator>

namespace uikit {
namespace {

/// Of a bag that is not saved, only what the player has put there or paid for.
void add_bag_to(InventorySnapshot& snapshot, const detail::BagState& bag) {
    if (!bag.saved() && bag.players_items.empty()) return;
    snapshot.bags.insert(bag.name());
    if (bag.server) return;
    auto left_to_save = bag.players_items;
    for (const Entry& entry : bag) {
        Count count = entry.count;
        if (!bag.saved()) {
            count = std::min(count, left_to_save[entry.item]);
            left_to_save[entry.item] -= count;
        }
        if (count > 0) snapshot.entries.emplace_back(to_kept_entry(bag, entry)).count = count;
    }
}

/// As if the bag had never been opened. Stock that does not fit was never the player's to lose.
void restock(detail::InventoryState& inventory, detail::Transaction& transaction,
             const detail::BagState& bag) {
    const auto& plan = inventory.plans.find(bag.name())->second;
    for (auto [item, count] : inventory.first_stock(bag.name(), plan)) {
        count = std::min({count, bag.room_for(item), unlimited - inventory.total(item)});
        if (count > 0) transaction.add_to_stacks(bag, item, count, bag.options->marks_new);
    }
}

Result<> check_snapshot(const InventorySnapshot& snapshot) {
    for (const auto* entries : {&snapshot.entries, &snapshot.kept_aside}) {
        for (const KeptEntry& entry : *entries) {
            if (entry.slot >= 0 && entry.count >= 1 && !entry.item.empty()) continue;
            return Error({.within = "bag " + detail::in_quotes(entry.bag)},
                         "an entry needs a slot from 0, an item and a count from 1");
        }
    }
    return {};
}

}  // namespace

Result<InventorySnapshot> Inventory::snapshot() const {
    const detail::InventoryState& inventory = *state_;
    if (!inventory.can_dry_run()) {
        return Error(ErrorCode::wrong_state, inventory.locked("Inventory::snapshot"));
    }
    inventory.tracked.read(detail::Part::entries);
    InventorySnapshot snapshot{inventory.seed, inventory.once_keys, inventory.unclaimed_bags};
    for (const auto& [name, bag] : inventory.by_name) add_bag_to(snapshot, *bag);
    for (const KeptEntry& entry : inventory.kept_aside) {
        // A shop that starts afresh gets this stock again in the next run.
        const detail::BagState* bag = inventory.find(entry.bag);
        if (bag != nullptr && bag->server && bag->is_planned && !bag->saved()) continue;
        snapshot.kept_aside.push_back(entry);
    }
    return snapshot;
}

Result<> Inventory::restore(InventorySnapshot snapshot, bool notify) {
    detail::InventoryState& inventory = *state_;
    if (!inventory.can_change()) {
        return Error(ErrorCode::wrong_state, inventory.locked("Inventory::restore"));
    }
    if (auto valid = check_snapshot(snapshot); !valid) return valid;
    inventory.seed = snapshot.seed.value_or(inventory.new_game_seed);
    inventory.once_keys = std::move(snapshot.once_keys);
    inventory.kept_aside.clear();
    inventory.unclaimed_bags.clear();

    // Even bags that are not saved are emptied, or what was moved there since would double.
    detail::Transaction transaction(inventory, ChangeSet::Cause::load);
    for (const auto& [name, bag] : inventory.by_name) {
        transaction.clear(*bag);
        bag->players_items.clear();
        if (bag->is_planned && !snapshot.bags.contains(name)) restock(inventory, transaction, *bag);
        if (!bag->server) continue;
        *bag->server = {};  // the snapshot may be another account's
        keep_aside_for_server(inventory, transaction, *bag);
    }
    for (const std::string& name : snapshot.bags) {
        if (inventory.find(name) != nullptr) continue;
        if (const auto plan = inventory.plans.find(name); plan != inventory.plans.end()) {
            inventory.make_bag(name, plan->second.options);
        } else {
            inventory.unclaimed_bags.insert(name);
        }
    }

    // What was in the bags goes first, so that nothing returning can push it out.
    for (auto* entries : {&snapshot.entries, &snapshot.kept_aside}) {
        put_back(inventory, transaction, *entries, std::nullopt);
        std::move(entries->begin(), entries->end(), std::back_inserter(inventory.kept_aside));
    }
    for (const KeptEntry& entry : inventory.kept_aside) {
        if (entry.reason == KeptEntry::Reason::unknown_bag)
            inventory.unclaimed_bags.insert(entry.bag);
    }
    transaction.commit(notify);
    return {};
}

void Inventory::notify_listeners() {
    const auto alive = state_;  // a listener may destroy the inventory
    if (const auto thrown = alive->publish_waiting()) std::rethrow_exception(thrown);
}

}  // namespace uikit
