#include <uikit/inventory/detail/saved_entries.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

/// A saved count may be any size, so a few bytes could otherwise fill millions of slots. This is
/// how many stacks one call may open beyond one for each entry. The rest stays kept aside.
constexpr Count max_spread_stacks = 65'536;

/// An empty slot below a bag's last entry takes 8 bytes, so one far entry in each bag could take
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
            const auto [weight, is_first] = weights_.try_emplace(bag->self);
            if (is_first) weight->second = bag->micro_weight();
            const Count most = std::min({kept.count, unlimited - inventory_.total(item),
                                         bag->weight_room_for(item, weight->second)});
            const Count restored = most > 0 ? put(kept, most, *bag, item, anywhere) : 0;
            weight->second += bag->unit_micro_weight(item) * static_cast<double>(restored);
            bag->count_as_players(item, restored);
            kept.count -= restored;
        }
    }

private:
    Count put(const KeptEntry& kept, Count count, const BagState& bag, ItemId item, bool anywhere) {
        const bool is_new = kept.is_new && bag.options->marks_new;
        if (anywhere && !kept.properties) {
            const Count limit = inventory_.catalog[item].stack_limit;
            const Count stacks = spare_stacks_ + 1;
            if (count / stacks >= limit) count = stacks * limit;
            count = bag.space_for(item, count);
            const Slot before = bag.slots.size();
            transaction_.add_to_stacks(bag, item, count, is_new);
            spare_stacks_ -= std::max(bag.slots.size() - before - 1, 0);
            return count;
        }
        const Slot slot = anywhere ? bag.slots.first_free() : kept.slot;
        if (slot >= bag.current_limits.slots || bag.at(slot) != nullptr) return 0;
        const Slot skipped = std::max(slot - bag.slots.extent(), 0);
        if (skipped > skippable_slots_) return 0;
        skippable_slots_ -= skipped;
        count = std::min(count, inventory_.catalog[item].stack_limit);
        transaction_.create({{}, item, count, bag.self, slot, is_new, kept.properties});
        return count;
    }

    InventoryState& inventory_;
    Transaction& transaction_;
    std::map<BagId, double> weights_;  // so that no entry has to weigh its whole bag
    Count spare_stacks_ = max_spread_stacks;
    Slot skippable_slots_ = max_skipped_slots;
};

}  // namespace

KeptEntry to_kept_entry(const BagState& bag, const Entry& entry) {
    return {bag.name(),      bag.catalog[entry.item].key, entry.count, entry.slot, entry.is_new,
            entry.properties};
}

void keep_aside_for_server(InventoryState& inventory, Transaction& transaction, BagState& bag) {
    for (const Entry& entry : bag) {
        inventory.kept_aside.push_back(to_kept_entry(bag, entry));
        inventory.kept_aside.back().reason = KeptEntry::Reason::server_owned;
    }
    transaction.clear(bag);
    bag.players_items.clear();
}

void put_back(InventoryState& inventory, Transaction& transaction, std::vector<KeptEntry>& entries,
              std::optional<std::string_view> only_bag) {
    Restorer restorer(inventory, transaction);
    // Two passes, so that an entry that must move does not take the slot of one that need not.
    for (const bool anywhere : {false, true}) {
        for (KeptEntry& entry : entries) {
            if (!only_bag || entry.bag == *only_bag) restorer.restore(entry, anywhere);
        }
        std::erase_if(entries, [](const KeptEntry& entry) { return entry.count == 0; });
    }
    entries.shrink_to_fit();
}

void restore_kept(InventoryState& inventory, std::optional<std::string_view> only_bag) {
    Transaction transaction(inventory, ChangeSet::Cause::load);
    put_back(inventory, transaction, inventory.kept_aside, only_bag);
    transaction.commit();
}

}  // namespace uikit::detail
