#pragma once

#include <uikit/inventory/bag.hpp>
#include <uikit/inventory/detail/trade_plan.hpp>
#include <uikit/inventory/refusal.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

// Threads: use a trade on the thread that owns its inventory.

namespace uikit {

/// Whether a trade went through, or else its `Refusal`.
struct [[nodiscard]] TradeResult : Result<void, Refusal> {
    using Result::Result;

    /// How many of an item, or with no id of all items, `arrivals` lists for a bag.
    [[nodiscard]] Count arrived(BagId bag, ItemId item = {}) const;

    /// How much went where: what each bag that a `Trade::overflow` names has gained, sorted by bag
    /// and then by item.
    std::vector<ItemChange> arrivals{};
};

/// What `Trade::craft` uses up, and what it makes.
struct Recipe {
    std::vector<Amount> takes{};
    std::vector<Amount> gives{};
};

/// A player's drag or split as plain data, which a widget gives and a command can carry.
struct BagMove {
    enum class Kind {
        place,  ///< Drop the items on `slot` of the bag `to`.
        move,   ///< Move the items to wherever they fit in `to`, another bag.
        split,  ///< Put the items in a free slot of their own bag.
    };

    Kind kind = Kind::place;
    EntryId entry{};
    Count count = unlimited;
    BagId to{};
    Slot slot = 0;
};

/// Steps over any number of bags that happen all together or not at all. Nothing is looked at
/// before `dry_run` or `commit`, and either can be called again. Destroying a trade that has steps
/// without calling `commit`, `dry_run` or `discard` is a mistake.
///
/// A step takes only what is there. If it is short, later `move`s that bring the item go first; but
/// what a later `add` makes never pays for it, so a recipe cannot pay for itself. A trade costs
/// O(log entries) for each entry that it touches, and allocates nothing once the inventory is warm.
/// A step with a `StackChoice`, or that asks for properties, may also look at every stack of its
/// item.
class [[nodiscard]] Trade final {
public:
    Trade(const Trade& other);
    Trade(Trade&& other) noexcept = default;
    Trade& operator=(Trade other) noexcept;
    ~Trade();

    /// Makes items. Tops up the fullest stacks that have equal properties, then takes the first
    /// free slots.
    Trade& add(BagId bag, ItemId item, Count count = 1, SharedProperties properties = {}) &;
    Trade& add(BagId bag, std::span<const Amount> amounts) &;
    /// Makes one new stack, of up to the stack limit, that tops up nothing.
    Trade& add_stack(BagId bag, ItemId item, Count count, SharedProperties properties = {}) &;
    /// Makes one item that never merges with another.
    Trade& add_instance(BagId bag, ItemId item, SharedProperties properties) &;

    /// Destroys items. Unless `choice` says otherwise, it draws on stacks without properties, then
    /// on those with some, and on instances last. Of equal stacks, the smallest goes first.
    Trade& remove(BagId bag, ItemId item, Count count = 1, StackChoice choice = {}) &;
    /// Destroys some or all of one entry.
    Trade& remove(EntryId entry, Count count = unlimited) &;
    /// Destroys everything in a bag, or every stack that `choice` accepts, even if that is none.
    Trade& clear(BagId bag, StackChoice choice = {}) &;

    /// Moves items, with their properties, as `remove` and `add` would.
    Trade& move(BagId from, BagId to, ItemId item, Count count = 1, StackChoice choice = {}) &;
    Trade& move(EntryId entry, BagId to, Count count = unlimited) &;
    /// Moves everything in a bag, or every stack that `choice` accepts, even if that is none.
    Trade& move_all(BagId from, BagId to, StackChoice choice = {}) &;

    /// Moves `price` times `count` of a currency. The price may be 0.
    Trade& pay(BagId from, BagId to, ItemId currency, Count price, Count count = 1,
               StackChoice choice = {}) &;
    /// Removes what the recipe takes and adds what it gives, `times` over.
    Trade& craft(BagId bag, const Recipe& recipe, Count times = 1, StackChoice choice = {}) &;

    /// Sends to `into` whatever this trade adds or moves to `bag` that does not fit there, by
    /// slots, weight or category. `into` may overflow in turn. Earlier steps get the room first,
    /// and the excess moves on after the last step. `TradeResult::arrivals` tells what went where.
    Trade& overflow(BagId bag, BagId into) &;

    /// Drops an entry on a slot. An empty slot gets the items. An equal stack is topped
    /// up, and the rest stay behind. Any other entry changes places with this one, which must go
    /// whole.
    Trade& place(EntryId entry, BagId to, Slot slot, Count count = unlimited) &;
    /// Puts `count`, which must leave some behind, in the bag's first free slot.
    Trade& split(EntryId entry, Count count) &;
    /// Tops up `into`, an equal stack. What does not fit stays behind.
    Trade& merge(EntryId entry, EntryId into) &;
    /// Makes two entries change places.
    Trade& swap(EntryId entry, EntryId other) &;
    /// Adds the step that a `BagMove` describes, and makes the trade `unmarked`.
    Trade& apply(const BagMove& move) &;
    /// Merges equal stacks, and packs the bag by category, then item, in the catalog's order. For
    /// more than a few thousand entries, see `Inventory::tidy_part`.
    Trade& tidy(BagId bag) &;
    /// Replaces the properties of a whole stack, which keeps its id and its slot.
    Trade& set_properties(EntryId entry, SharedProperties properties) &;

    /// Refuses the trade if one with this key was ever committed. Keys are saved with the bags, so
    /// a battle's loot or a mail's gift is paid once, even across restarts.
    Trade& once(std::string_view key) &;
    /// What this trade adds or moves is not marked as new. Drops and swaps never mark.
    Trade& unmarked() &;

    /// Gives the answer that `commit` would, with no change and no event.
    TradeResult dry_run() const { return run(false); }
    /// Carries the trade out, and publishes one change set unless nothing changed.
    TradeResult commit() const { return run(true); }
    /// Drops the steps and keys, for a trade that the game has decided against.
    void discard() noexcept;

    // The same steps on a temporary give the trade by value. So the compiler warns of a chain that
    // is not committed, and no reference to a chain can dangle.
    Trade add(BagId bag, ItemId item, Count count = 1, SharedProperties properties = {}) && {
        return std::move(add(bag, item, count, std::move(properties)));
    }
    Trade add(BagId bag, std::span<const Amount> amounts) && {
        return std::move(add(bag, amounts));
    }
    Trade add_stack(BagId bag, ItemId item, Count count, SharedProperties properties = {}) && {
        return std::move(add_stack(bag, item, count, std::move(properties)));
    }
    Trade add_instance(BagId bag, ItemId item, SharedProperties properties) && {
        return std::move(add_instance(bag, item, std::move(properties)));
    }
    Trade remove(BagId bag, ItemId item, Count count = 1, StackChoice choice = {}) && {
        return std::move(remove(bag, item, count, std::move(choice)));
    }
    Trade remove(EntryId entry, Count count = unlimited) && {
        return std::move(remove(entry, count));
    }
    Trade clear(BagId bag, StackChoice choice = {}) && {
        return std::move(clear(bag, std::move(choice)));
    }
    Trade move(BagId from, BagId to, ItemId item, Count count = 1, StackChoice choice = {}) && {
        return std::move(move(from, to, item, count, std::move(choice)));
    }
    Trade move(EntryId entry, BagId to, Count count = unlimited) && {
        return std::move(move(entry, to, count));
    }
    Trade move_all(BagId from, BagId to, StackChoice choice = {}) && {
        return std::move(move_all(from, to, std::move(choice)));
    }
    Trade pay(BagId from, BagId to, ItemId currency, Count price, Count count = 1,
              StackChoice choice = {}) && {
        return std::move(pay(from, to, currency, price, count, std::move(choice)));
    }
    Trade craft(BagId bag, const Recipe& recipe, Count times = 1, StackChoice choice = {}) && {
        return std::move(craft(bag, recipe, times, std::move(choice)));
    }
    Trade overflow(BagId bag, BagId into) && { return std::move(overflow(bag, into)); }
    Trade place(EntryId entry, BagId to, Slot slot, Count count = unlimited) && {
        return std::move(place(entry, to, slot, count));
    }
    Trade split(EntryId entry, Count count) && { return std::move(split(entry, count)); }
    Trade merge(EntryId entry, EntryId into) && { return std::move(merge(entry, into)); }
    Trade swap(EntryId entry, EntryId other) && { return std::move(swap(entry, other)); }
    Trade apply(const BagMove& move) && { return std::move(apply(move)); }
    Trade tidy(BagId bag) && { return std::move(tidy(bag)); }
    Trade set_properties(EntryId entry, SharedProperties properties) && {
        return std::move(set_properties(entry, std::move(properties)));
    }
    Trade once(std::string_view key) && { return std::move(once(key)); }
    Trade unmarked() && { return std::move(unmarked()); }

private:
    friend class Inventory;
    friend class ServerBag;
    Trade(std::shared_ptr<detail::InventoryState> inventory, bool may_commit);

    /// Keeps a choice, and gives its number for `TradeStep::choice`.
    std::uint32_t keep(StackChoice choice);
    Trade& push(detail::TradeStep&& step);
    Trade& push_times(detail::TradeStep step, Count times);
    TradeResult run(bool commit) const;

    std::shared_ptr<detail::InventoryState> inventory_;  // its pool holds the steps
    detail::TradePlan plan_;
    bool may_commit_;
    mutable bool was_used_ = false;  // run or copied since its last step
};

}  // namespace uikit
