#pragma once

#include <uikit/inventory/bag.hpp>

#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Threads: use a trade on the thread that owns its inventory.

namespace uikit {

/// Why a trade did not happen, in parts that code can read, and in words for a player.
struct Refusal {
    enum class Reason {
        not_enough,      ///< The bag must give `needed` of the item, and has `available`.
        no_space,        ///< The bag must take in `needed`, and has slots for `available`.
        too_heavy,       ///< The bag must take in `needed`, and can carry `available`.
        wrong_category,  ///< The bag must take in `needed`, and accepts none.
        overflow,        ///< The item's total over all bags would pass 2^63 - 1.
        bad_amount,      ///< `needed` is zero or negative, or not what the step can take.
        rule,            ///< The bag's own rule said `text`.
        already_done,    ///< A trade with the `once` key in `text` was committed before.
        server_owned,    ///< Only the server changes this bag.
        invalid,  ///< A bag, item, entry or slot is not there or does not suit; `text` says which.
    };

    Reason reason = Reason::invalid;
    BagId bag{};
    ItemId item{};
    Count needed = 0;
    Count available = 0;
    std::string item_name{};
    std::string text{};

    /// How many items are lacking, or do not fit.
    [[nodiscard]] Count missing() const noexcept { return needed - available; }
    /// The refusal in English, for a player: "needs 120 Gold, has 80".
    [[nodiscard]] std::string message() const;
    /// The message in a player's language, with the item's name from `catalog`.
    [[nodiscard]] std::string message(const Catalog& catalog, const Translator& tr) const;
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

namespace detail {

struct TradeStep {
    enum class Kind {
        add,
        add_entry,
        remove,
        move,
        move_all,
        clear,
        tidy,
        overflow,  // a price times a count was too large
        // The rest act on `entry`.
        remove_entry,
        move_entry,
        place,
        split,
        merge,
        swap,
        set_properties,
    };

    Kind kind;
    Slot slot = 0;
    BagId from{};
    BagId to{};
    ItemId item{};
    Count count = 1;
    EntryId entry{};
    EntryId other{};
    std::shared_ptr<const Properties> properties{};
};

}  // namespace detail

/// Steps over any number of bags that happen all together or not at all. Nothing is looked at
/// before `dry_run` or `commit`, and either can be called again. Destroying a trade that has steps
/// without calling `commit`, `dry_run` or `discard` is a mistake.
///
/// A step takes only what is there. If it is short, later `move`s that bring the item go first; but
/// what a later `add` makes never pays for it, so a recipe cannot pay for itself. A trade costs
/// O(log entries) for each entry that it touches, and allocates nothing once the inventory is warm.
class [[nodiscard]] Trade final {
public:
    Trade(const Trade& other);
    Trade(Trade&& other) noexcept = default;
    Trade& operator=(Trade other) noexcept;
    ~Trade();

    /// Makes items. Tops up the fullest stacks, then takes the first free slots.
    Trade& add(BagId bag, ItemId item, Count count = 1) &;
    Trade& add(BagId bag, std::span<const Amount> amounts) &;
    /// Makes one new stack, of up to the stack limit, that tops up nothing.
    Trade& add_stack(BagId bag, ItemId item, Count count) &;
    /// Makes one item with properties of its own.
    Trade& add_instance(BagId bag, ItemId item, Properties properties) &;

    /// Destroys items. Draws on the smallest stacks first, and on instances last.
    Trade& remove(BagId bag, ItemId item, Count count = 1) &;
    /// Destroys some or all of one entry.
    Trade& remove(EntryId entry, Count count = unlimited) &;
    /// Destroys everything in a bag.
    Trade& clear(BagId bag) &;

    /// Moves items as `remove` and `add` would, but instances keep their properties.
    Trade& move(BagId from, BagId to, ItemId item, Count count = 1) &;
    Trade& move(EntryId entry, BagId to, Count count = unlimited) &;
    Trade& move_all(BagId from, BagId to) &;

    /// Moves `price` times `count` of a currency. The price may be 0.
    Trade& pay(BagId from, BagId to, ItemId currency, Count price, Count count = 1) &;
    /// Removes what the recipe takes and adds what it gives, `times` over.
    Trade& craft(BagId bag, const Recipe& recipe, Count times = 1) &;

    /// Drops an entry on a slot. An empty slot gets the items. A stack of the same item is topped
    /// up, and the rest stay behind. Any other entry changes places with this one, which must go
    /// whole.
    Trade& place(EntryId entry, BagId to, Slot slot, Count count = unlimited) &;
    /// Puts `count`, which must leave some behind, in the bag's first free slot.
    Trade& split(EntryId entry, Count count) &;
    /// Tops up `into`, a stack of the same item. What does not fit stays behind.
    Trade& merge(EntryId entry, EntryId into) &;
    /// Makes two entries change places.
    Trade& swap(EntryId entry, EntryId other) &;
    /// Adds the step that a `BagMove` describes, and makes the trade `unmarked`.
    Trade& apply(const BagMove& move) &;
    /// Merges stacks and packs the bag by category, then item, in the catalog's order.
    Trade& tidy(BagId bag) &;
    /// Makes an entry of one item an instance, or replaces an instance's properties.
    Trade& set_properties(EntryId entry, Properties properties) &;

    /// Refuses the trade if one with this key was ever committed. Keys are saved with the bags, so
    /// a battle's loot or a mail's gift is paid once, even across restarts.
    Trade& once(std::string_view key) &;
    /// What this trade adds or moves is not marked as new. Drops and swaps never mark.
    Trade& unmarked() &;

    /// Gives the answer that `commit` would, with no change and no event.
    Result<void, Refusal> dry_run() const { return run(false); }
    /// Carries the trade out, and publishes one change set unless nothing changed.
    Result<void, Refusal> commit() const { return run(true); }
    /// Drops the steps and keys, for a trade that the game has decided against.
    void discard() noexcept;

    // The same steps on a temporary give the trade by value. So the compiler warns of a chain that
    // is not committed, and no reference to a chain can dangle.
    Trade add(BagId bag, ItemId item, Count count = 1) && {
        return std::move(add(bag, item, count));
    }
    Trade add(BagId bag, std::span<const Amount> amounts) && {
        return std::move(add(bag, amounts));
    }
    Trade add_stack(BagId bag, ItemId item, Count count) && {
        return std::move(add_stack(bag, item, count));
    }
    Trade add_instance(BagId bag, ItemId item, Properties properties) && {
        return std::move(add_instance(bag, item, std::move(properties)));
    }
    Trade remove(BagId bag, ItemId item, Count count = 1) && {
        return std::move(remove(bag, item, count));
    }
    Trade remove(EntryId entry, Count count = unlimited) && {
        return std::move(remove(entry, count));
    }
    Trade clear(BagId bag) && { return std::move(clear(bag)); }
    Trade move(BagId from, BagId to, ItemId item, Count count = 1) && {
        return std::move(move(from, to, item, count));
    }
    Trade move(EntryId entry, BagId to, Count count = unlimited) && {
        return std::move(move(entry, to, count));
    }
    Trade move_all(BagId from, BagId to) && { return std::move(move_all(from, to)); }
    Trade pay(BagId from, BagId to, ItemId currency, Count price, Count count = 1) && {
        return std::move(pay(from, to, currency, price, count));
    }
    Trade craft(BagId bag, const Recipe& recipe, Count times = 1) && {
        return std::move(craft(bag, recipe, times));
    }
    Trade place(EntryId entry, BagId to, Slot slot, Count count = unlimited) && {
        return std::move(place(entry, to, slot, count));
    }
    Trade split(EntryId entry, Count count) && { return std::move(split(entry, count)); }
    Trade merge(EntryId entry, EntryId into) && { return std::move(merge(entry, into)); }
    Trade swap(EntryId entry, EntryId other) && { return std::move(swap(entry, other)); }
    Trade apply(const BagMove& move) && { return std::move(apply(move)); }
    Trade tidy(BagId bag) && { return std::move(tidy(bag)); }
    Trade set_properties(EntryId entry, Properties properties) && {
        return std::move(set_properties(entry, std::move(properties)));
    }
    Trade once(std::string_view key) && { return std::move(once(key)); }
    Trade unmarked() && { return std::move(unmarked()); }

private:
    friend class Inventory;
    Trade(std::shared_ptr<detail::InventoryState> inventory, bool may_commit);

    Trade& push(detail::TradeStep step);
    Trade& push_times(detail::TradeStep step, Count times);
    Result<void, Refusal> run(bool commit) const;

    std::shared_ptr<detail::InventoryState> inventory_;  // its pool holds the steps
    std::pmr::vector<detail::TradeStep> steps_;
    std::pmr::vector<std::pmr::string> once_;
    bool marks_ = true;
    bool may_commit_;
    mutable bool was_used_ = false;  // run or copied since its last step
};

}  // namespace uikit
