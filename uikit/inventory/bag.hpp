#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/inventory/catalog.hpp>

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Threads: the inventory's, even to read a bag.

namespace uikit {

class Bag;
struct Entry;

using BagId = Id<Bag>;
/// It follows its entry from slot to slot and from bag to bag, until the entry is used up, merged
/// into another or replaced by a load.
using EntryId = Id<Entry>;

/// A position in a bag, from 0.
using Slot = std::int32_t;
/// The slots of a bag that sets no limit of its own.
inline constexpr Slot max_slots = 1 << 24;

/// One stack, or one unique instance, in one slot.
struct Entry {
    EntryId id{};
    ItemId item{};
    Count count = 0;
    BagId bag{};
    Slot slot = 0;
    bool is_new = false;
    /// Set for an instance, which never merges with anything.
    std::shared_ptr<const Properties> properties{};

    /// False for the side of an `EntryChange` on which there is no entry.
    explicit operator bool() const noexcept { return count > 0; }
    friend bool operator==(const Entry&, const Entry&) = default;
};

struct EntryChange {
    Entry before{};  ///< False if the entry was made.
    Entry after{};   ///< False if it is gone.
};

/// The net change in how many of an item a bag holds. Never 0.
struct ItemChange {
    BagId bag{};
    ItemId item{};
    Count change = 0;

    friend bool operator==(const ItemChange&, const ItemChange&) = default;
};

/// Everything that one call changed, in every bag. Valid during the call that is handed it.
struct ChangeSet {
    enum class Cause { trade, seen, load, server };

    Cause cause = Cause::trade;
    std::span<const EntryChange> entries{};  ///< Each entry once.
    std::span<const ItemChange> items{};     ///< By bag, then by item.
};

/// Limits are judged on the state that a trade would leave, never on the way there.
struct BagLimits {
    Slot slots = max_slots;  ///< From 0 to `max_slots`.
    double weight = std::numeric_limits<double>::infinity();
    std::vector<std::string> categories{};  ///< What may be put in. Empty: anything.
};

struct BagOptions {
    Slot slots = max_slots;  ///< These three are the bag's first `BagLimits`.
    double weight = std::numeric_limits<double>::infinity();
    std::vector<std::string> categories{};
    /// The game's own limit, asked about each trade that changes the bag. It sees every bag as the
    /// trade would leave it, and must only read. Its error becomes the refusal's message.
    Callback<Result<>(const Bag&, const ChangeSet&)> rule{};
    bool marks_new = false;  ///< Whether what arrives is marked as new.
    bool saved = true;
};

/// What one bag holds. An `Inventory` owns it, and only trades change it. Pointers to entries are
/// valid until the next change. Calls take O(1) or O(log kinds of item) unless they say otherwise.
class Bag {
public:
    Bag(const Bag&) = delete;
    Bag& operator=(const Bag&) = delete;

    [[nodiscard]] BagId id() const noexcept;
    [[nodiscard]] const std::string& name() const noexcept;
    [[nodiscard]] const BagLimits& limits() const noexcept;

    /// Over all its stacks and instances.
    [[nodiscard]] Count count(ItemId item) const;
    /// How many more would fit, by slots, weight and category. It does not ask the rule.
    /// O(the item's partial stacks), plus `weight()` if that is limited.
    [[nodiscard]] Count room_for(ItemId item) const;
    /// O(kinds of item).
    [[nodiscard]] double weight() const;
    /// How many entries are marked as new.
    [[nodiscard]] Count new_count() const noexcept;
    [[nodiscard]] Count new_count(std::string_view category) const;

    /// The number of entries.
    [[nodiscard]] Slot size() const noexcept;
    /// One past the last slot in use.
    [[nodiscard]] Slot extent() const noexcept;
    /// Null for an empty slot, or one that does not exist.
    [[nodiscard]] const Entry* at(Slot slot) const noexcept;
    /// The entry that a removal would draw on first, or null. O(log entries).
    [[nodiscard]] const Entry* find(ItemId item) const;

    /// Visits the entries in slot order: `for (const Entry& entry : bag)`.
    class Iterator {
    public:
        const Entry& operator*() const noexcept { return *bag_->at(slot_); }
        Iterator& operator++() noexcept;
        bool operator==(const Iterator&) const = default;

    private:
        friend class Bag;
        Iterator(const Bag* bag, Slot slot) noexcept : bag_(bag), slot_(slot) {}

        const Bag* bag_;
        Slot slot_;
    };
    [[nodiscard]] Iterator begin() const noexcept { return ++Iterator(this, -1); }
    [[nodiscard]] Iterator end() const noexcept { return {this, extent()}; }

protected:
    Bag() = default;
    ~Bag() = default;
};

}  // namespace uikit
