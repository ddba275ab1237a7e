#pragma once

#include <uikit/inventory/bag.hpp>
#include <uikit/inventory/detail/stack_order.hpp>
#include <uikit/inventory/detail/tracked_parts.hpp>
#include <uikit/inventory/server_bag.hpp>

#include <cstdint>
#include <map>
#include <memory_resource>
#include <unordered_map>
#include <vector>

namespace uikit::detail {

/// Which entry is in each slot, and the first slot with none.
class SlotTable {
public:
    explicit SlotTable(std::pmr::memory_resource* memory) : entries_(memory), used_(memory) {}

    void fill(Slot slot, const Entry* entry);
    void vacate(Slot slot) noexcept;

    [[nodiscard]] const Entry* at(Slot slot) const noexcept;
    [[nodiscard]] Slot first_free() const noexcept;
    [[nodiscard]] Slot size() const noexcept { return size_; }
    [[nodiscard]] Slot extent() const noexcept { return extent_; }

private:
    std::pmr::vector<const Entry*> entries_;
    std::pmr::vector<std::uint64_t> used_;  // a bit for each slot
    mutable std::size_t full_words_ = 0;    // no word before this one has a free slot
    Slot size_ = 0;
    Slot extent_ = 0;
};

/// What a bag has of one item.
struct Holding {
    explicit Holding(std::pmr::memory_resource* memory) : entries(memory) {}

    Count count = 0;
    StackOrder entries;
};

/// What a bag knows of the server that owns it.
struct ServerMirror {
    [[nodiscard]] EntryId find(std::uint64_t uid) const {
        const auto found = entry_by_uid.find(uid);
        return found == entry_by_uid.end() ? EntryId{} : found->second;
    }

    std::optional<std::uint64_t> number;  // of the last message
    bool was_filled = false;
    std::unordered_map<std::uint64_t, EntryId> entry_by_uid;
    std::unordered_map<EntryId, std::uint64_t> uid_by_entry;
    std::map<std::uint64_t, ServerEntry> unknown;
};

/// The only kind of `Bag`: its settings, and indexes over entries that the `InventoryState` owns.
class BagState final : public Bag {
public:
    BagState(const Catalog& items, std::pmr::memory_resource* memory)
        : catalog(items),
          players_items(memory),
          slots(memory),
          holdings(memory),
          new_by_category(memory),
          tracked(key, items, memory) {}

    void link(const Entry& entry);
    void unlink(const Entry& entry);

    /// Adds to `players_items`, or takes from it. A planned bag has none: it starts afresh.
    void count_as_players(ItemId item, Count change);

    [[nodiscard]] bool accepts(ItemId item) const;
    /// The fullest stack of the item that has room, or null.
    [[nodiscard]] const Entry* stack_to_top_up(ItemId item) const;
    /// Room in partial stacks and free slots, counted no further than `enough`.
    [[nodiscard]] Count space_for(ItemId item, Count enough) const;
    /// How many more of the item the weight limit allows. Negative: how many too many.
    [[nodiscard]] Count weight_room_for(ItemId item) const;
    /// The same in O(1), for a caller that keeps track of `micro_weight()`.
    [[nodiscard]] Count weight_room_for(ItemId item, double carried) const;
    /// In millionths, which a double adds exactly up to 2^53.
    [[nodiscard]] double micro_weight() const;
    [[nodiscard]] double unit_micro_weight(ItemId item) const;
    [[nodiscard]] bool is_overweight() const;

    const Catalog& catalog;
    BagId self{};
    std::string key;
    BagLimits current_limits{.slots = 0};
    std::shared_ptr<const BagOptions> options;  // shared with the plan, if there is one
    bool is_planned = false;
    bool is_removed = false;
    std::shared_ptr<ServerMirror> server;  // null for a local bag
    /// If the bag is not saved, how many of each item a save keeps all the same.
    std::pmr::map<ItemId, Count> players_items;

    SlotTable slots;
    std::pmr::map<ItemId, Holding> holdings;
    std::pmr::vector<Count> new_by_category;
    Count new_entries = 0;
    TrackedParts tracked;
};

/// The sum of two counts from 0, or `unlimited` if that is less.
[[nodiscard]] constexpr Count capped_sum(Count a, Count b) noexcept {
    return a > unlimited - b ? unlimited : a + b;
}

}  // namespace uikit::detail
