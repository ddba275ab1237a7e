#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/inventory/detail/bag_state.hpp>
#include <uikit/inventory/inventory.hpp>

#include <deque>
#include <list>
#include <set>

namespace uikit::detail {

using TradeResult = Result<void, Refusal>;

/// All the state of an `Inventory`. Entries change only through a `Transaction`.
class InventoryState {
public:
    struct Plan {
        LootTable stock;
        std::shared_ptr<const BagOptions> options;
    };

    InventoryState(const Catalog& items, const InventoryOptions& options,
                   std::pmr::memory_resource* memory);
    [[nodiscard]] static InventoryState& of(const Inventory& inventory) {
        return *inventory.state_;
    }

    [[nodiscard]] BagState* find(BagId bag) const noexcept;
    [[nodiscard]] BagState* find(std::string_view name) const;
    [[nodiscard]] const Entry* find(EntryId entry) const noexcept;
    [[nodiscard]] Count total(ItemId item) const noexcept;

    BagState& make_bag(std::string_view name, std::shared_ptr<const BagOptions> options);
    void destroy_bag(BagId bag);
    [[nodiscard]] std::vector<Amount> first_stock(std::string_view name, const Plan& plan) const;

    /// False, and a mistake, inside a rule, filter or comparator.
    [[nodiscard]] bool expect_idle() const;
    [[nodiscard]] Refusal refusal(Refusal::Reason reason, BagId bag, ItemId item, Count needed = 0,
                                  Count available = 0) const;

    const Catalog& catalog;
    std::uint64_t seed;
    std::pmr::unsynchronized_pool_resource pool;

    std::map<std::string, BagState*, std::less<>> by_name;
    std::map<std::string, Plan, std::less<>> plans;
    std::set<std::string, std::less<>> once_keys;  ///< `Trade::once` keys.
    std::vector<KeptEntry> kept_aside;
    std::set<std::string, std::less<>> unclaimed_bags;  ///< In the last load, and not made since.

    /// For views and dots. It never waits its turn, so they are never behind the bags.
    Signal<ChangeSet> applied;
    Signal<ChangeSet> changed;
    bool busy = false;

private:
    friend class Transaction;

    struct Record {
        Entry entry;  // its id stays when it is gone, for the generation
        bool is_journaled = false;
    };
    struct BagSlot {
        std::unique_ptr<BagState> bag;
        std::uint32_t generation = 0;
    };
    struct Changes {
        explicit Changes(std::pmr::memory_resource* memory) : entries(memory), items(memory) {}
        [[nodiscard]] ChangeSet view() const { return {cause, entries, items}; }

        ChangeSet::Cause cause = ChangeSet::Cause::trade;
        std::pmr::vector<EntryChange> entries;
        std::pmr::vector<ItemChange> items;
    };

    void link(const Entry& entry);
    void unlink(const Entry& entry);
    void recycle_first_of(std::pmr::list<Changes>& list);
    void publish_waiting();

    std::vector<BagSlot> bags_;
    std::vector<std::uint32_t> free_bags_;
    std::pmr::deque<Record> records_;  // never moved, so bags point at their entries
    std::pmr::vector<std::uint32_t> free_records_;
    std::pmr::vector<Count> totals_;

    // A change set's buffers pass through these in turn, so a warm trade allocates nothing.
    std::pmr::list<Changes> spare_;
    std::pmr::list<Changes> waiting_;
    bool publishing_ = false;
};

/// A refusal for something that is not there or does not suit.
[[nodiscard]] Refusal invalid(std::string text, BagId bag = {});

}  // namespace uikit::detail
