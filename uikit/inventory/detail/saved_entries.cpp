#include <uikit/inventory/detail/saved_entries.hpp>

#include <uikit/inventory/detail/server_mirror.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

/// A saved count may be any size, so a few bytes could otherwise fill millions of slots. This is
/// how many stacks one call may open beyond one for each entry. The rest stays kept aside.
constexpr Count max_spread_stacks = 65'536;

/// Even empty slots below a bag's last entry take memory, so one far entry in each bag could take
/// gigabytes. This is how many one call may leave. An entry beyond them goes to the first free
/// slot.
constexpr Slot max_skipped_slots = 1 << 22;

KeptEntry::Reason why_kept(const InventoryState& inventory, const BagState* bag,
                           const KeptEntry& kept) {
    using Reason = KeptEntry::Reason;
    if (bag == nullptr) return Reason::unknown_bag;
    if (bag->is_servers()) return Reason::server_owned;
    return inventory.catalog.find(kept.item) ? Reason::does_not_fit : Reason::unknown_item;
}

void keep_aside(InventoryState& inventory, Transaction& transaction, const Entry& entry,
                KeptEntry::Reason reason) {
    BagState& bag = *inventory.find(entry.bag);
    const Count saved = bag.saved()
                            ? entry.count
                            : -bag.count_as_players({entry.item, entry.properties}, -entry.count);
    for (const bool is_saved : {true, false}) {
        KeptEntry kept = to_kept_entry(
            bag.key, {bag.catalog[entry.item].key, is_saved ? saved : entry.count - saved,
                      entry.slot, entry.is_new, entry.is_unique, entry.properties});
        kept.reason = reason;
        kept.is_saved = is_saved;
        if (kept.count > 0) inventory.kept_aside.add(std::move(kept));
    }
    transaction.erase(entry);
}

}  // namespace

KeptEntry to_kept_entry(std::string_view bag, const SavedStack& stack) {
    return {std::string(bag), std::string(stack.item), stack.count,    stack.slot,
            stack.is_new,     stack.properties,        stack.is_unique};
}

SavedStack to_saved_stack(const KeptEntry& entry) {
    return {entry.item, entry.count, entry.slot, entry.is_new, entry.is_unique, entry.properties};
}

Restorer::Restorer(InventoryState& inventory, Transaction& transaction)
    : inventory_(inventory),
      transaction_(transaction),
      spare_stacks_(max_spread_stacks),
      skippable_slots_(max_skipped_slots) {}

void Restorer::put_in_own_slot(std::string_view name, BagState* bag, const SavedStack& stack,
                               bool is_saved) {
    const Count restored = restore(bag, stack, is_saved, false);
    if (restored == stack.count) return;
    KeptEntry& left = left_.emplace_back(to_kept_entry(name, stack));
    left.count -= restored;
    left.is_saved = is_saved;
}

void Restorer::put_rest_anywhere() {
    for (KeptEntry& kept : std::exchange(left_, {})) {
        BagState* bag = inventory_.find(kept.bag);
        kept.count -= restore(bag, to_saved_stack(kept), kept.is_saved, true);
        if (kept.count == 0) continue;
        kept.reason = why_kept(inventory_, bag, kept);
        inventory_.kept_aside.add(std::move(kept));
    }
}

Count Restorer::restore(BagState* bag, const SavedStack& stack, bool is_saved, bool anywhere) {
    if (bag == nullptr || bag->is_servers()) return 0;
    const ItemId item = inventory_.catalog.find(stack.item);
    if (!item || !bag->accepts(item)) return 0;
    Entry goods{.item = item,
                .count = std::min(
                    {stack.count, inventory_.room_in_total(item), bag->weight_room_for(item)}),
                .bag = bag->self,
                .slot = stack.slot,
                .is_new = stack.is_new && bag->options->marks_new,
                .is_unique = stack.is_unique,
                .properties = stack.properties};
    const Count restored = !goods ? 0 : anywhere ? spread(goods, *bag) : put(goods, *bag);
    if (is_saved && !bag->options->saved) bag->count_as_players({item, stack.properties}, restored);
    return restored;
}

Count Restorer::put(Entry& goods, const BagState& bag) {
    if (goods.slot >= bag.current_limits.slots || bag.slots.at(goods.slot) != nullptr) return 0;
    const Slot skipped = std::max(goods.slot - bag.slots.extent(), 0);
    if (skipped > skippable_slots_) return 0;
    skippable_slots_ -= skipped;
    goods.count = std::min(goods.count, inventory_.catalog[goods.item].stack_limit);
    return transaction_.create(goods).count;
}

Count Restorer::spread(Entry& goods, const BagState& bag) {
    const Count limit = inventory_.catalog[goods.item].stack_limit;
    const Count stacks = spare_stacks_ + 1;
    if (goods.count / stacks >= limit) goods.count = stacks * limit;
    goods.count = bag.space_for(goods);
    const Slot before = bag.slots.size();
    transaction_.add_to_stacks(goods);
    spare_stacks_ -= std::max(bag.slots.size() - before - 1, 0);
    return goods.count;
}

void keep_aside_for_server(InventoryState& inventory, Transaction& transaction,
                           const BagState& bag) {
    for (const Entry& entry : bag) {
        keep_aside(inventory, transaction, entry, KeptEntry::Reason::server_owned);
    }
}

void keep_aside_unknown_items(InventoryState& inventory, Transaction& transaction) {
    for (const auto& [name, bag] : inventory.by_name) {
        const auto is_known = [&](const Holding* held) {
            return inventory.catalog.contains(held->item);
        };
        if (bag->server || std::ranges::all_of(bag->holdings, is_known)) continue;
        for (const Entry& entry : *bag) {
            if (inventory.catalog.contains(entry.item)) continue;
            keep_aside(inventory, transaction, entry, KeptEntry::Reason::unknown_item);
        }
    }
}

void put_back(InventoryState& inventory, Transaction& transaction,
              std::span<const KeptEntry> entries) {
    Restorer restorer(inventory, transaction);
    for (const KeptEntry& kept : entries) {
        restorer.put_in_own_slot(kept.bag, inventory.find(kept.bag), to_saved_stack(kept),
                                 kept.is_saved);
    }
    restorer.put_rest_anywhere();
}

void put_back_everything(InventoryState& inventory, Transaction& transaction) {
    for (ServerMirror* mirror : inventory.mirrors()) mirror->follow_catalog(transaction);
    put_back(inventory, transaction, inventory.kept_aside.take());
}

}  // namespace uikit::detail
