#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/inventory/catalog.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Threads: read a bag only on the thread that owns its inventory.

namespace uikit {

class Bag;
struct Entry;

namespace detail {
class ChangeLog;
}

/// Names a bag of an `Inventory`, until the bag is removed.
using BagId = Id<Bag>;
/// Names an entry as it moves from slot to slot and from bag to bag, until it is used up, merged
/// into another or replaced by a load.
using EntryId = Id<Entry>;

/// A position in a bag, from 0.
using Slot = std::int32_t;
/// The slots of a bag that sets no limit of its own.
inline constexpr Slot max_slots = 1 << 24;

/// One stack in one slot. Stacks merge if they have the same item and equal properties.
struct Entry {
    EntryId id{};
    ItemId item{};
    Count count = 0;
    BagId bag{};
    Slot slot = 0;
    bool is_new = false;
    bool is_unique = false;  ///< An instance: a stack that never merges, even with its equal.
    SharedProperties properties{};

    /// False for the side of an `EntryChange` on which there is no entry.
    explicit operator bool() const noexcept { return count > 0; }
    friend bool operator==(const Entry&, const Entry&) = default;
};

/// Which stacks a step of a trade takes, and in what order. Each function is optional, and must
/// only read. A trade keeps a copy, so what they capture must last as long as the trade does.
struct StackChoice {
    std::function<bool(const Entry&)> filter{};  ///< Whether a stack may be taken.
    /// Whether one stack is taken before another. Equal ones keep the order of `Trade::remove`.
    std::function<bool(const Entry&, const Entry&)> less{};
};

/// One entry before and after a change.
struct EntryChange {
    Entry before{};  ///< False if the entry was made.
    Entry after{};   ///< False if it is gone.
};

/// The entries that one call changed, each once. It reads as an array of `EntryChange`s, which is
/// made when it is first asked for. `size`, `count_in` and `each` need no array, so prefer them
/// where a change may be huge, as a load is.
class EntryChanges {
public:
    EntryChanges() = default;

    [[nodiscard]] std::size_t size() const noexcept;
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    /// How many of the entries were in this bag, or are now. O(log bags).
    [[nodiscard]] std::size_t count_in(BagId bag) const noexcept;
    /// Visits the two sides of each `EntryChange`. They are valid until the visitor returns or
    /// trades.
    void each(CallbackRef<void(const Entry& before, const Entry& after)> visit) const;

    [[nodiscard]] const EntryChange* data() const;
    [[nodiscard]] const EntryChange* begin() const { return data(); }
    [[nodiscard]] const EntryChange* end() const { return data() + size(); }
    const EntryChange& operator[](std::size_t index) const { return data()[index]; }
    [[nodiscard]] const EntryChange& front() const { return data()[0]; }
    [[nodiscard]] const EntryChange& back() const { return data()[size() - 1]; }

private:
    friend class detail::ChangeLog;
    explicit EntryChanges(const detail::ChangeLog* log) noexcept : log_(log) {}

    const detail::ChangeLog* log_ = nullptr;
};

/// The net change in how many of an item a bag holds. Never 0.
struct ItemChange {
    BagId bag{};
    ItemId item{};
    Count change = 0;

    friend bool operator==(const ItemChange&, const ItemChange&) = default;
};

/// Everything that one call changed, in every bag. It is valid during the listener or rule that is
/// given it.
struct ChangeSet {
    enum class Cause {
        trade,      ///< A trade was committed.
        seen,       ///< "New" marks were cleared.
        load,       ///< Nothing was earned or spent: a load, new limits, or a link's start or end.
        server,     ///< A server's message was applied, or its answer ended a predicted trade.
        predicted,  ///< A trade is shown ahead of the server's answer.
    };

    Cause cause = Cause::trade;
    EntryChanges entries{};               ///< Each changed entry, once.
    std::span<const ItemChange> items{};  ///< Net changes, sorted by bag and then by item.
};

/// What a bag can hold. Limits apply to the state that a trade would leave, not to its steps.
struct BagLimits {
    Slot slots = max_slots;  ///< From 0 to `max_slots`.
    double weight = std::numeric_limits<double>::infinity();
    std::vector<std::string> categories{};  ///< The categories that may go in. If empty, any.
};

/// A new bag's settings. `slots`, `weight` and `categories` are its first `BagLimits`.
struct BagOptions {
    Slot slots = max_slots;
    double weight = std::numeric_limits<double>::infinity();
    std::vector<std::string> categories{};
    /// The game's own limit, asked about each trade that changes the bag. It sees every bag as the
    /// trade would leave it, and must only read. Its error becomes the refusal's message.
    Callback<Result<>(const Bag&, const ChangeSet&)> rule{};
    bool marks_new = false;  ///< Whether what arrives is marked as new.
    /// If false, the bag starts each run afresh. In a bag from `add_bag`, such as a cursor, a save
    /// still keeps what came from a saved bag, was paid for from one, or was claimed with
    /// `Trade::once`, so the player loses nothing. A load tells of anything else that was there.
    bool saved = true;
};

/// What one bag holds. An `Inventory` owns it, and only trades change it. Pointers to entries are
/// valid until the next change. Calls take O(1) unless they say otherwise.
class Bag {
public:
    Bag(const Bag&) = delete;
    Bag& operator=(const Bag&) = delete;

    [[nodiscard]] BagId id() const noexcept;
    [[nodiscard]] const std::string& name() const noexcept;
    [[nodiscard]] const BagLimits& limits() const noexcept;
    /// The bag's `BagOptions::saved`.
    [[nodiscard]] bool saved() const noexcept;

    /// How many of the item the bag holds, over all its stacks.
    [[nodiscard]] Count count(ItemId item) const;
    /// How many of the item are in the stacks that `filter` accepts. O(the item's stacks).
    [[nodiscard]] Count count(ItemId item, CallbackRef<bool(const Entry&)> filter) const;
    /// How many more with these properties would fit, by slots, weight and category. The bag's rule
    /// is not asked. O(partial stacks that they could join).
    [[nodiscard]] Count room_for(ItemId item, const SharedProperties& properties = {}) const;
    /// The weight of everything in the bag.
    [[nodiscard]] double weight() const;
    /// How many entries are marked as new, in all or in one category.
    [[nodiscard]] Count new_count() const noexcept;
    [[nodiscard]] Count new_count(std::string_view category) const;

    /// The number of entries.
    [[nodiscard]] Slot size() const noexcept;
    /// One past the last slot in use.
    [[nodiscard]] Slot extent() const noexcept;
    /// The entry in a slot. Null if the slot is empty or does not exist.
    [[nodiscard]] const Entry* at(Slot slot) const noexcept;
    /// The entry that a removal would draw on first, or null. O(log entries).
    [[nodiscard]] const Entry* find(ItemId item) const;

    /// Visits the entries in slot order: `for (const Entry& entry : bag)`. The loop may trade.
    class Iterator {
    public:
        const Entry& operator*() const noexcept { return *bag_->at(slot_); }
        Iterator& operator++() noexcept;
        bool operator==(const Iterator& other) const noexcept { return slot_ == other.slot_; }

    private:
        friend class Bag;
        static constexpr Slot past_the_end = INT32_MAX;
        Iterator(const Bag* bag, Slot slot) noexcept
            : bag_(bag), slot_(slot), end_(bag->extent()) {}

        const Bag* bag_;
        Slot slot_;
        Slot end_;  // the extent when the loop began, so a loop that adds entries ends
    };
    [[nodiscard]] Iterator begin() const noexcept { return ++Iterator(this, -1); }
    [[nodiscard]] Iterator end() const noexcept { return {this, Iterator::past_the_end}; }

protected:
    Bag() = default;
    ~Bag() = default;
};

}  // namespace uikit
