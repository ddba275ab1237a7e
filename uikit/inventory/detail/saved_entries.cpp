#include <uikit/inventory/detail/saved_entries.hpp>

#include <uikit/inventory/detail/server_mirror.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

/// A saved count may be any size, so a few bytes could otherwise fill millions of slots. This is
/// how many stacks one call may open beyond one for each entry. The rest stays kept aside.
constexpr Count max_spread_stacks = 65'536;

/// Even empty slots below a bag's last entry take memory, so one far entry in each bag could take
/// gigabytes. This is how many one call may leave. An entry beyond them goes to the first free
/// slot.
constexpr Slot max_skipped_slots = 1 << 22;

class Restorer {
public:
    Restorer(InventoryState& inventory, Transaction& transaction)
        : inventory_(inventory), transaction_(transaction) {}

    /// With `anywhere` false, only into its own slot.
    void restore(KeptEntry& kept, bool anywhere) {
        BagState* bag = inventory_.find(kept.bag);
        const ItemId item = inventory_.catalog.find(kept.item);
        if (bag == nullptr) {
            kept.reason = KeptEntry::Reason::unknown_bag;
        } else if (bag->server) {
            kept.reason = KeptEntry::Reason::server_owned;
        } else if (!item) {
            kept.reason = KeptEntry::Reason::unknown_item;
        } else {
            kept.reason = KeptEntry::Reason::does_not_fit;
            if (!bag->accepts(item)) return;
            const Count most = std::min(
                {kept.count, unlimited - inventory_.total(item), bag->weight_room_for(item)});
            const Entry goods{{},
                              item,
                              most,
                              bag->self,
                              kept.slot,
                              kept.is_new && bag->options->marks_new,
                              kept.is_unique,
                              kept.properties};
            const Count restored = !goods ? 0 : anywhere ? spread(goods, *bag) : put(goods, *bag);
            if (kept.is_saved) bag->count_as_players({item, kept.properties}, restored);
            kept.count -= restored;
        }
    }

private:
    Count put(Entry goods, const BagState& bag) {
        if (goods.slot >= bag.current_limits.slots || bag.at(goods.slot) != nullptr) return 0;
        const Slot skipped = std::max(goods.slot - bag.slots.extent(), 0);
        if (skipped > skippable_slots_) return 0;
        skippable_slots_ -= skipped;
        goods.count = std::min(goods.count, inventory_.catalog[goods.item].stack_limit);
        return transaction_.create(std::move(goods)).count;
    }

    Count spread(Entry goods, const BagState& bag) {
        const Count limit = inventory_.catalog[goods.item].stack_limit;
        const Count stacks = spare_stacks_ + 1;
        if (goods.count / stacks >= limit) goods.count = stacks * limit;
        goods.count = bag.space_for(goods);
        const Slot before = bag.slots.size();
        transaction_.add_to_stacks(goods);
        spare_stacks_ -= std::max(bag.slots.size() - before - 1, 0);
        return goods.count;
    }

    InventoryState& inventory_;
    Transaction& transaction_;
    Count spare_stacks_ = max_spread_stacks;
    Slot skippable_slots_ = max_skipped_slots;
};

void keep_aside(InventoryState& inventory, Transaction& transaction, const Entry& entry,
                KeptEntry::Reason reason) {
    BagState& bag = *inventory.find(entry.bag);
    const Count saved = bag.saved()
                            ? entry.count
                            : -bag.count_as_players({entry.item, entry.properties}, -entry.count);
    for (const bool is_saved : {true, false}) {
        KeptEntry kept = to_kept_entry(bag, entry);
        kept.count = is_saved ? saved : entry.count - saved;
        kept.reason = reason;
        kept.is_saved = is_saved;
        if (kept.count > 0) inventory.kept_aside.add(std::move(kept));
    }
    transaction.erase(entry);
}

}  // namespace

KeptEntry to_kept_entry(const BagState& bag, const Entry& entry) {
    return {bag.name(),     bag.catalog[entry.item].key,
            entry.count,    entry.slot,
            entry.is_new,   entry.properties,
            entry.is_unique};
}

void keep_aside_for_server(InventoryState& inventory, Transaction& transaction,
                           const BagState& bag) {
    for (const Entry& entry : bag) {
        keep_aside(inventory, transaction, entry, KeptEntry::Reason::server_owned);
    }
}

void keep_aside_unknown_items(InventoryState& inventory, Transaction& transaction) {
    for (const auto& [name, bag] : inventory.by_name) {
        if (bag->server) continue;
        for (const Entry& entry : *bag) {
            if (inventory.catalog.contains(entry.item)) continue;
            keep_aside(inventory, transaction, entry, KeptEntry::Reason::unknown_item);
        }
    }
}

void put_back(InventoryState& inventory, Transaction& transaction, std::vector<KeptEntry> entries) {
    Restorer restorer(inventory, transaction);
    // Two passes, so that an entry that must move does not take the slot of one that need not.
    for (const bool anywhere : {false, true}) {
        for (KeptEntry& entry : entries) restorer.restore(entry, anywhere);
        std::erase_if(entries, [](const KeptEntry& entry) { return entry.count == 0; });
    }
    for (KeptEntry& entry : entries) inventory.kept_aside.add(std::move(entry));
}

void put_back_everything(InventoryState& inventory, Transaction& transaction) {
    for (ServerMirror* mirror : inventory.mirrors()) mirror->follow_catalog(transaction);
    put_back(inventory, transaction, inventory.kept_aside.take());
}

}  // namespace uikit::detail
