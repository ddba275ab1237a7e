#include <uikit/inventory/snapshot.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>
#include <uikit/inventory/detail/server_mirror.hpp>

#include <algorithm>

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
            Count& left = left_to_save[{entry.item, entry.properties}];
            count = std::min(count, left);
            left -= count;
        }
        if (count > 0) snapshot.entries.emplace_back(to_kept_entry(bag, entry)).count = count;
    }
}

/// As if the bag had never been opened. Stock that does not fit was never the player's to lose.
void restock(detail::InventoryState& inventory, detail::Transaction& transaction,
             const detail::BagState& bag) {
    const auto& plan = inventory.plans.find(bag.name())->second;
    for (const auto& [item, count, properties] : inventory.first_stock(bag.name(), plan)) {
        if (!detail::has_finite_numbers(properties)) continue;
        const Count room =
            std::min(bag.room_for(item, properties), unlimited - inventory.total(item));
        if (room == 0) continue;
        transaction.add_to_stacks({.item = item,
                                   .count = std::min(count, room),
                                   .bag = bag.self,
                                   .is_new = bag.options->marks_new,
                                   .properties = properties});
    }
}

Result<> check_snapshot(const InventorySnapshot& snapshot) {
    for (const auto* entries : {&snapshot.entries, &snapshot.kept_aside}) {
        for (const KeptEntry& entry : *entries) {
            const char* cause = nullptr;
            if (entry.slot < 0 || entry.count < 1 || entry.item.empty()) {
                cause = "an entry needs a slot from 0, an item and a count from 1";
            } else if (!detail::has_finite_numbers(entry.properties)) {
                cause = "a property's number must be finite";
            }
            if (cause) return Error({.within = "bag " + detail::in_quotes(entry.bag)}, cause);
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
    for (const KeptEntry& entry : inventory.kept_aside.all()) {
        if (entry.is_saved) snapshot.kept_aside.push_back(entry);
    }
    snapshot.server_marks = inventory.server_marks;
    for (const detail::ServerMirror* mirror : inventory.mirrors()) {
        mirror->save_marks(snapshot.server_marks);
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
    inventory.kept_aside = {};
    inventory.server_marks = std::move(snapshot.server_marks);
    inventory.unclaimed_bags.clear();

    // Even bags that are not saved are emptied, or what was moved there since would double.
    detail::Transaction transaction(inventory, ChangeSet::Cause::load);
    for (detail::ServerMirror* mirror : inventory.mirrors()) {
        mirror->start_afresh(transaction);  // the snapshot may be another account's
    }
    for (const auto& [name, bag] : inventory.by_name) {
        transaction.clear(*bag);
        bag->players_items.clear();
        if (bag->is_planned && !snapshot.bags.contains(name)) restock(inventory, transaction, *bag);
        if (bag->server) keep_aside_for_server(inventory, transaction, *bag);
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
    put_back(inventory, transaction, std::move(snapshot.entries));
    put_back(inventory, transaction, std::move(snapshot.kept_aside));
    for (const KeptEntry& entry : inventory.kept_aside.all()) {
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
