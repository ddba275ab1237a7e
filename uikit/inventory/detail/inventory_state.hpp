#pragma once

#include <uikit/core/scope_exit.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/inventory/detail/bag_state.hpp>
#include <uikit/inventory/detail/change_log.hpp>
#include <uikit/inventory/detail/kept_aside.hpp>
#include <uikit/inventory/inventory.hpp>

#include <exception>
#include <list>
#include <set>
#include <unordered_map>

namespace uikit::detail {

/// All the state of an `Inventory`, which its trades and views keep alive. Entries change only
/// through a `Transaction`.
class InventoryState : public std::enable_shared_from_this<InventoryState> {
public:
    struct Plan {
        LootTable stock;
        std::shared_ptr<const BagOptions> options;
    };

    InventoryState(const Catalog& items, const InventoryOptions& options,
                   std::pmr::memory_resource* memory);
    static const std::shared_ptr<InventoryState>& of(const Inventory& inventory) {
        return inventory.state_;
    }

    [[nodiscard]] BagState* find(BagId bag) const noexcept {
        BagState* found = bag.index < bags_.size() ? bags_[bag.index].get() : nullptr;
        return found != nullptr && found->self == bag && !found->is_removed ? found : nullptr;
    }
    [[nodiscard]] BagState* find(std::string_view name) const;
    [[nodiscard]] const Entry* find(EntryId entry) const noexcept;
    /// Also finds a bag that was removed during the change set that listeners are being given.
    [[nodiscard]] const BagState* find_to_read(BagId bag) const noexcept;
    [[nodiscard]] Count total(ItemId item) const noexcept;
    /// How many more of an item of the catalog all bags together may hold.
    [[nodiscard]] Count room_in_total(ItemId item) const noexcept {
        const std::uint64_t held =
            item.index < storage->totals.size() ? storage->totals[item.index] : 0;
        return held < std::uint64_t{unlimited} ? unlimited - static_cast<Count>(held) : 0;
    }
    [[nodiscard]] bool was_done(std::string_view key) const {
        return once_keys.contains(key) || confirmed_keys.contains(key);
    }

    BagState& make_bag(std::string_view name, std::shared_ptr<const BagOptions> options);
    void remove_bag(BagState& bag);
    /// Each link's mirror, once.
    [[nodiscard]] std::vector<ServerMirror*> mirrors() const;
    [[nodiscard]] std::vector<Amount> first_stock(std::string_view name, const Plan& plan) const;

    /// False while a transaction is open, as in a bag's rule, and once the inventory is destroyed.
    [[nodiscard]] bool can_dry_run() const noexcept { return owner != nullptr && !editing_; }
    /// Also false under `read_only`.
    [[nodiscard]] bool can_change() const noexcept { return can_dry_run() && readers_ == 0; }
    /// The message for a `call` that was made while one of those was false.
    [[nodiscard]] std::string locked(std::string_view call) const;
    /// Refuses changes for as long as the result lives.
    [[nodiscard]] auto read_only() {
        begin_reading();
        return ScopeExit([this] { end_reading(); });
    }
    void begin_reading() noexcept { ++readers_; }
    void end_reading() noexcept { --readers_; }

    /// For views and dots: `update` runs at each commit, before any listener, even if another
    /// throws. A change set with no entries means that any item may have a new definition.
    Subscription follow(Callback<void(const ChangeSet&)> update);

    /// Gives the listeners every change set that waits. Returns the first exception that one threw.
    [[nodiscard]] std::exception_ptr publish_waiting();

    [[nodiscard]] Refusal refusal(Refusal::Reason reason, BagId bag, ItemId item, Count needed = 0,
                                  Count available = 0) const;
    /// The message for a `call` that was given an id that names no bag.
    [[nodiscard]] std::string no_such_bag(std::string_view call, BagId bag) const;

    Inventory* owner = nullptr;
    const Catalog catalog;
    const std::uint64_t new_game_seed;
    std::uint64_t seed;
    std::pmr::unsynchronized_pool_resource pool;
    std::shared_ptr<Storage> storage = std::make_shared<Storage>(pool.upstream_resource());
    /// Rises when a bag, a plan, a limit or a link changes, for a load to tell that it is stale.
    std::uint64_t layout_version = 0;

    std::map<std::string, BagState*, std::less<>> by_name;
    std::map<std::string, Plan, std::less<>> plans;
    std::set<std::string, std::less<>> once_keys;
    /// The `once` keys that servers have confirmed, each with the first bag of its link. They are
    /// one account's, and the server remembers them, so they are not saved.
    std::map<std::string, const BagState*, std::less<>> confirmed_keys;
    KeptAside kept_aside;
    std::vector<ServerMarks> server_marks;  ///< Of the accounts that no link is open for.
    std::set<std::string, std::less<>> unclaimed_bags;  ///< In the last load, and not made since.
    const BagState no_bag{catalog, storage->records, &pool, pool};
    std::uint64_t dry_runs = 0;
    Signal<ChangeSet> changed;
    const std::string tracked_name = "inventory";
    TrackedParts tracked{tracked_name, catalog, &pool};

private:
    friend class InventoryLoad;
    friend class Transaction;

    BagState& add_bag_state();
    /// Starts a new generation of entries' ids, and gives it.
    std::uint32_t next_generation() noexcept;
    /// Whether `before_write` has anything to do.
    [[nodiscard]] bool is_watched() const noexcept {
        return storage->records.is_frozen() || !unlisted_.empty();
    }
    /// Lets captures and unpublished change sets keep what a record says now.
    void before_write(std::uint32_t record);
    void link(Entry& entry);
    void unlink(const Entry& entry);
    void recycle_first_of(std::pmr::list<ChangeLog>& list);
    void on_catalog_reload(const CatalogReload& reload);
    /// Has views and dots look at every entry again, since any item may have a new definition.
    void refresh_entries();
    /// Has the dots and derived values that read what `log` touched run again.
    void tell_readers(const ChangeLog& log) const noexcept;
    /// Gives the first exception that a follower threw.
    [[nodiscard]] std::exception_ptr update_followers(const ChangeSet& changes);

    // A removed bag stays here, empty, until it is reused, so a reference to it never dangles.
    std::vector<std::unique_ptr<BagState>> bags_;
    std::vector<BagState*> free_bags_;
    bool has_just_freed_ = false;  // a bag that listeners may still read, so none is reused
    // Of the entries that the next transaction makes. None reuses a record that it has freed
    // itself.
    std::uint32_t generation_ = 1;
    std::pmr::unordered_map<std::uint32_t, int> holds_;  // by record: see `Transaction::hold`

    // A change set's buffers pass through these in turn, so a warm trade allocates nothing.
    std::pmr::list<ChangeLog> spare_;
    std::pmr::list<ChangeLog> waiting_;
    std::pmr::vector<ChangeLog*> unlisted_;  // those that wait, and still read the records
    ChangeLog::TallyHints tally_hints_;
    Signal<ChangeSet> followers_;
    std::exception_ptr follower_exception_;
    bool editing_ = false;
    bool publishing_ = false;
    int readers_ = 0;
};

/// Runs the game's code, and gives what it threw, or null.
[[nodiscard]] std::exception_ptr exception_from(CallbackRef<void()> call);

}  // namespace uikit::detail
