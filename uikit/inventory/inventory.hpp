#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/inventory/bag.hpp>
#include <uikit/inventory/loot.hpp>
#include <uikit/inventory/trade.hpp>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit {

struct SaveSection;

struct InventoryOptions {
    /// With a bag's name, it decides the stock that the bag is made with. It is saved.
    std::uint64_t seed = 0;
};

/// Saved items that could not go back in their bag. They stay in every save until they can.
struct KeptEntry {
    enum class Reason { unknown_item, unknown_bag, does_not_fit };

    std::string bag{};
    std::string item{};  ///< Its key.
    Count count = 0;
    Slot slot = 0;
    bool is_new = false;
    std::shared_ptr<const Properties> properties{};
    Reason reason = Reason::does_not_fit;
};

/// Every bag of a game: the player's, purses, equipment slots, chests and shops. An item's total
/// over all of them is at most 2^63 - 1. It belongs to one thread, even for dry runs.
class Inventory {
public:
    /// `catalog` and `memory` must outlive the inventory, and not be moved.
    explicit Inventory(const Catalog& catalog, InventoryOptions options = {},
                       std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    explicit Inventory(const Catalog&&, InventoryOptions = {},
                       std::pmr::memory_resource* = nullptr) = delete;
    /// Trades, views and save sections follow the inventory when it is moved.
    Inventory(Inventory&& other) noexcept;
    Inventory& operator=(Inventory&& other) noexcept;
    ~Inventory();

    [[nodiscard]] const Catalog& catalog() const noexcept;

    /// `name` is the bag's id in saves, and must be unused. If the last load had a bag of this
    /// name, its contents come back.
    BagId add_bag(std::string_view name, BagOptions options = {});
    /// Plans a bag, such as a shop's, that `open_bag` makes and stocks on first use.
    void define_bag(std::string_view name, LootTable stock, BagOptions options = {});
    /// The bag of this name, made now if need be. Refused if there is no such bag or plan, or if
    /// the stock does not fit. The stock does not depend on the order in which bags are opened.
    Result<BagId, Refusal> open_bag(std::string_view name);
    /// Refused unless the bag is empty, so that nothing is lost by accident. A plan stays.
    Result<void, Refusal> remove_bag(BagId bag);
    /// Refused, changing nothing, if what the bag holds would not fit. Limits are not saved.
    Result<void, Refusal> set_limits(BagId bag, BagLimits limits);

    /// No id if there is no such bag, or it has not been opened.
    [[nodiscard]] BagId find_bag(std::string_view name) const;
    [[nodiscard]] bool contains(BagId bag) const noexcept;
    /// The bag must exist. The reference is valid until the bag is removed.
    const Bag& operator[](BagId bag) const;
    /// In the order of their names.
    [[nodiscard]] std::vector<BagId> bags() const;
    /// Null once the entry is gone. The pointer is valid until the next change. O(1).
    [[nodiscard]] const Entry* find(EntryId entry) const noexcept;
    /// Over all bags. O(1).
    [[nodiscard]] Count total(ItemId item) const noexcept;

    Trade trade();
    /// For code that may only ask "can I?": this trade can be checked, but not committed.
    Trade trade() const;
    /// Moves as many as `from` has and `to` takes, up to `most`, and says how many that was.
    /// Refused if that is none.
    Result<Count, Refusal> move_up_to(BagId from, BagId to, ItemId item, Count most = unlimited);
    /// Whether a trade with this `Trade::once` key has been committed.
    [[nodiscard]] bool was_done(std::string_view key) const;

    /// Clears "new" marks. An entry that is gone is ignored. For a bag it takes O(entries).
    void mark_seen(EntryId entry);
    void mark_seen(BagId bag);
    void mark_seen(BagId bag, std::string_view category);

    /// `listener` takes a `const ChangeSet&`, or nothing, after each change. It may trade: that
    /// takes effect at once, and its change set waits until every listener has had this one. It
    /// must not destroy the inventory.
    template <detail::ListenerOf<ChangeSet> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return changed().subscribe(std::move(listener), options);
    }

    /// For `SaveGame::add_section`. A load replaces what every local bag holds, and gives planned
    /// bags that it lacks their first stock again. It publishes one change set, and asks no rule.
    [[nodiscard]] SaveSection save_section();
    /// What loads have kept aside. Valid until the next change.
    [[nodiscard]] std::span<const KeptEntry> kept_aside() const noexcept;
    /// Puts back as much of that as fits now.
    void restore_kept();

private:
    friend class detail::InventoryState;
    [[nodiscard]] Signal<ChangeSet>& changed() const noexcept;

    std::unique_ptr<detail::InventoryState> state_;
};

}  // namespace uikit
