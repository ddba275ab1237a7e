#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/inventory/bag.hpp>
#include <uikit/inventory/loot.hpp>
#include <uikit/inventory/snapshot.hpp>
#include <uikit/inventory/trade.hpp>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit {

struct SaveSection;

struct InventoryOptions {
    /// The seed and a bag's name decide the stock that `open_bag` gives the bag. It is saved.
    std::uint64_t seed = 0;
};

/// Every bag of a game: the player's, purses, equipment slots, chests and shops. An item's total
/// over all of them is at most 2^63 - 1.
///
/// Trades, views, grids, dots, server links and save sections follow an inventory that is moved,
/// and stop working, safely, when it is destroyed.
///
/// Threads: use an inventory on one thread, even for dry runs.
class Inventory {
public:
    /// `memory` must outlive the inventory, its trades and its views.
    explicit Inventory(const Catalog& catalog, InventoryOptions options = {},
                       std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Inventory(Inventory&& other) noexcept;
    /// For a new game, call `SaveGame::reset()` or `restore({})`. They keep the bags, views and
    /// listeners that assigning would cut off.
    Inventory& operator=(Inventory&&) = delete;
    ~Inventory();

    [[nodiscard]] const Catalog& catalog() const noexcept;

    /// Makes a bag. `name` is its id in saves: if the last load had a bag of this name, its
    /// contents come back. A taken name or a negative limit is a mistake, and gives no id.
    BagId add_bag(std::string_view name, BagOptions options = {});
    /// Plans a bag, such as a shop's, that `open_bag` makes and stocks on first use. Planning it
    /// again, as after a reload, replaces the plan and leaves a bag that is open as it is.
    void define_bag(std::string_view name, LootTable stock, BagOptions options = {});
    /// The bag of this name, made now if need be. Refused if there is no such bag or plan, or if
    /// the stock does not fit. The stock does not depend on the order in which bags are opened.
    Result<BagId, Refusal> open_bag(std::string_view name);
    /// Removes a bag, but not its plan. Refused unless the bag is empty, so that nothing is lost.
    Result<void, Refusal> remove_bag(BagId bag);
    /// Changes a bag's limits, and puts back what was kept aside and now fits. Refused if what the
    /// bag holds would not fit. Limits are not saved.
    Result<void, Refusal> set_limits(BagId bag, BagLimits limits);

    /// The bag of this name. No id if there is none, or it has not been opened.
    [[nodiscard]] BagId find_bag(std::string_view name) const;
    [[nodiscard]] bool contains(BagId bag) const noexcept;
    /// The bag with this id. An unknown id is a mistake, and gives an empty bag. Listeners may
    /// still read a bag that an earlier listener has removed.
    const Bag& operator[](BagId bag) const;
    /// Every bag, in the order of their names.
    [[nodiscard]] std::vector<BagId> bags() const;
    /// The entry with this id, or null once it is gone. Valid until the next change. O(1).
    [[nodiscard]] const Entry* find(EntryId entry) const noexcept;
    /// How many of the item all bags hold together. O(1).
    [[nodiscard]] Count total(ItemId item) const noexcept;

    /// An empty trade, to add steps to and commit.
    Trade trade() { return {state_, true}; }
    /// An empty trade for code that may only ask "can I?": it has `dry_run`, but `commit` refuses.
    Trade trade() const { return {state_, false}; }
    /// Moves as many as `from` has and `to` takes, up to `most`, and says how many that was.
    /// Refused if that is none.
    Result<Count, Refusal> move_up_to(BagId from, BagId to, ItemId item, Count most = unlimited);
    /// `Trade::tidy` in parts, to spread a huge bag over frames. It puts the next `entries` entries
    /// in their places from slot `first` on, as one trade, and gives the next call's `first`. Start
    /// at 0, and stop at `Bag::extent`. Anything may happen between calls: what arrives too late
    /// goes at the end. Instances of one item are ordered by their properties only within a part.
    /// O(kinds of item in the bag + `entries` log size).
    Result<Slot, Refusal> tidy_part(BagId bag, Slot first, Slot entries);
    /// Whether a trade with this `Trade::once` key has been committed.
    [[nodiscard]] bool was_done(std::string_view key) const;

    /// Clears an entry's "new" mark. An entry that is gone is ignored.
    void mark_seen(EntryId entry);
    /// Clears the "new" marks of a bag, or of one category in it. It costs a step for each marked
    /// entry of the bag, and for each 64 slots.
    void mark_seen(BagId bag, std::optional<std::string_view> category = std::nullopt);

    /// Calls `listener`, which takes a `const ChangeSet&` or nothing, after each change. A listener
    /// may trade: that takes effect at once, and its change set waits until every listener has had
    /// the current one.
    template <detail::ListenerOf<ChangeSet> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return changed().subscribe(std::move(listener), options);
    }

    /// `snapshot` and `restore` as a section for `SaveGame::add_section`. Listeners hear of a
    /// load once every section has loaded. Link `uikit::save` to call it.
    [[nodiscard]] SaveSection save_section();
    /// What a save of the inventory holds. It fails inside a bag's rule, where a trade is half
    /// done.
    [[nodiscard]] Result<InventorySnapshot> snapshot() const;
    /// Replaces everything that the player has with `snapshot`, as one change set that asks no
    /// rule. Planned bags that it lacks get their first stock again, and a server's bags are empty
    /// until the server's next snapshot. `restore({})` starts a new game.
    Result<> restore(InventorySnapshot snapshot) { return restore(std::move(snapshot), true); }
    /// The player's items that have no place in their bag for now. Valid until the next change.
    [[nodiscard]] std::span<const KeptEntry> kept_aside() const;
    /// Puts back as much of `kept_aside()` and `ServerBag::unknown_items()` as has a place now, as
    /// after `Catalog::add`.
    void restore_kept();

private:
    friend class detail::InventoryState;
    [[nodiscard]] Signal<ChangeSet>& changed() const noexcept;
    /// Without `notify`, the listeners wait for `notify_listeners`.
    Result<> restore(InventorySnapshot snapshot, bool notify);
    void notify_listeners();

    std::shared_ptr<detail::InventoryState> state_;
};

namespace detail {

/// Finds an inventory wherever it has been moved.
class InventoryRef {
public:
    explicit InventoryRef(const Inventory& inventory);
    /// Null once the inventory is destroyed.
    [[nodiscard]] Inventory* get() const noexcept;

private:
    std::weak_ptr<InventoryState> state_;
};

}  // namespace detail
}  // namespace uikit
