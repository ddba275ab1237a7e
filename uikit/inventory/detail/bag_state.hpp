#pragma once

#include <uikit/inventory/bag.hpp>
#include <uikit/inventory/detail/holdings.hpp>
#include <uikit/inventory/detail/slot_table.hpp>
#include <uikit/inventory/detail/tracked_parts.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <memory_resource>
#include <utility>
#include <vector>

namespace uikit::detail {

class ServerMirror;

/// What equal stacks have in common.
using StackKind = std::pair<ItemId, SharedProperties>;

/// A running sum of whole numbers below 2^114. Unlike a double it never rounds, so taking a weight
/// out undoes putting it in.
class WeightSum {
public:
    /// `sign` is 1 to add `weight`, and -1 to take it out again.
    void add(double weight, int sign) noexcept;
    [[nodiscard]] double value() const noexcept;

private:
    std::array<std::int64_t, 3> digits_{};  // from the lowest, and never carried
};

/// The only kind of `Bag`: its settings, and indexes over entries that the `InventoryState` owns.
class BagState final : public Bag {
public:
    /// The indexes take their memory from `index_pool`, and the rest from `pool`.
    BagState(const Catalog& items, const EntryStore& records, std::pmr::memory_resource* index_pool,
             std::pmr::unsynchronized_pool_resource& pool)
        : catalog(items),
          players_items(index_pool),
          slots(records, index_pool),
          holdings(index_pool),
          new_by_category(index_pool),
          tracked(key, items, &pool),
          batches_(pool.upstream_resource()) {}

    /// Indexes an entry, which from then on shares its properties with the bag's equal stacks.
    void link(Entry& entry);
    void unlink(const Entry& entry);
    /// Gives a linked entry another count, from 1, and mark: quicker than linking it anew.
    void amend(Entry& entry, Count count, bool is_new);
    /// Counts the weight and the marks again, for a catalog whose definitions have changed.
    void recount();
    /// Finishes indexing the entries that were linked, so that no later call pays for that.
    void finish_linking() const { batches_.flush(); }
    /// Gives back the memory of an empty bag's slots.
    void free_slots(const EntryStore& records);
    /// Exchanges all that two bags hold, with the pools that it is in. O(1).
    void swap_contents(BagState& other) noexcept;

    /// Adds to `players_items`, or takes from it, and gives the change that it could make. A
    /// planned bag has none: it starts afresh.
    Count count_as_players(const StackKind& kind, Count change);

    /// Visits the item's entries in the order in which a removal draws on them, for as long as
    /// `visit` returns true. It passes over those that lack any of the `wanted` properties.
    void visit_stacks(ItemId item, CallbackRef<bool(const Entry&)> visit,
                      const SharedProperties& wanted = {}) const;
    /// The fullest stack before slot `end` that `goods` can join and that has room, or null.
    [[nodiscard]] const Entry* stack_to_top_up(const Entry& goods,
                                               Slot end = SlotTable::no_slot) const;

    /// Whether a server owns the bag, or the one that this stands in for during a load.
    [[nodiscard]] bool is_servers() const noexcept { return server || stands_in_for_servers; }
    [[nodiscard]] bool accepts(ItemId item) const;
    /// How many of `goods` fit by category, weight and slots.
    [[nodiscard]] Count room_for_goods(const Entry& goods) const;
    /// How many of `goods` fit by slots alone: in stacks that they can join, and in free slots.
    [[nodiscard]] Count space_for(const Entry& goods) const;
    /// How many more of the item the weight limit allows. Negative: how many too many.
    [[nodiscard]] Count weight_room_for(ItemId item) const;
    /// In millionths, which a double holds exactly up to 2^53.
    [[nodiscard]] double micro_weight() const noexcept { return carried_.value(); }
    [[nodiscard]] double unit_micro_weight(ItemId item) const;
    [[nodiscard]] bool is_overweight() const;

    const Catalog& catalog;
    BagId self{};
    std::string key;
    BagLimits current_limits{.slots = 0};
    std::shared_ptr<const BagOptions> options;  // shared with the plan, if there is one
    bool is_planned = false;
    bool is_removed = false;
    bool stands_in_for_servers = false;
    std::shared_ptr<ServerMirror> server;  // shared by the bags of one link; null for a local bag
    /// If the bag is not saved, how many of each kind a save keeps all the same.
    std::pmr::map<StackKind, Count> players_items;

    SlotTable slots;
    Holdings holdings;
    std::pmr::vector<Count> new_by_category;
    Count new_entries = 0;
    TrackedParts tracked;

private:
    /// Adds an entry to the weight and the marks or, with a `sign` of -1, takes it out.
    void tally(const Entry& entry, const Holding& holding, int sign);
    void read_definition(Holding& holding) const;
    void visit_partial(const Entry& goods, CallbackRef<bool(StackOrder::Key)> visit) const;

    WeightSum carried_;
    mutable StackBatches batches_;
};

/// Whether `held` has each of the `wanted` properties, with the same value.
[[nodiscard]] bool has_all(const SharedProperties& held, const SharedProperties& wanted);

/// The sum of two counts from 0, or `unlimited` if that is less.
[[nodiscard]] constexpr Count capped_sum(Count a, Count b) noexcept {
    return a > unlimited - b ? unlimited : a + b;
}

}  // namespace uikit::detail
