#pragma once

#include <uikit/inventory/bag.hpp>

#include <span>
#include <string>
#include <vector>

// Threads: a refusal is a plain value, which any thread may use.

namespace uikit {

/// Why a trade did not happen, in parts that code can read, and in words for a player. The members
/// describe the first cause, and `causes()` lists them all.
struct Refusal {
    enum class Reason {
        not_enough,      ///< The bag must give `needed` of the item, and has `available`.
        no_space,        ///< The bag must take in `needed`, and has slots for `available`.
        too_heavy,       ///< The bag must take in `needed`, and can carry `available`.
        wrong_category,  ///< The bag must take in `needed`, and accepts none.
        overflow,        ///< The item's total over all bags would pass 2^63 - 1.
        bad_amount,      ///< `needed` is zero or negative, or not what the step can take.
        rule,            ///< The bag's own rule said `text`.
        already_done,    ///< The `once` key or the request in `text` has been used.
        server_owned,    ///< Only the server changes this bag.
        unknown_bag,     ///< No bag has this id, or the name in `text`.
        unknown_item,    ///< The catalog has no such item.
        entry_gone,      ///< `entry` has been used up or merged.
        no_such_slot,    ///< The slot is beyond the bag's last.
        cannot_stack,    ///< The entries differ in item or properties, or one is unique.
        bad_property,    ///< A property's number is NaN or infinite.
        bad_limits,      ///< A limit is outside the range that `BagLimits` gives.
        bag_not_empty,   ///< Removing the bag would lose what it holds.
        locked,          ///< The call came from code that may only read, or the inventory is gone.
        not_linked,      ///< A predicted trade changes a bag that its link does not mirror.
        offline,         ///< The link has ended, or waits for a snapshot.
        too_many_pending,  ///< The link has `ServerBag::max_pending` unanswered trades.
    };

    Reason reason = Reason::not_enough;
    BagId bag{};
    ItemId item{};
    Count needed = 0;
    Count available = 0;
    std::string item_name{};
    std::string text{};
    EntryId entry{};                 ///< The entry that the step named, if it named one.
    SharedProperties properties{};   ///< Those that a recipe asks of the item that is lacking.
    std::vector<Refusal> several{};  ///< Holds `causes()` when there is more than one.

    /// How many items are lacking, or do not fit.
    [[nodiscard]] Count missing() const noexcept { return needed - available; }
    /// Every cause, from the first: each item that is lacking, then each that does not fit. Bags'
    /// rules are asked only about a trade that has no other fault. A step that is refused over
    /// hundreds of stacks leaves them alone, so it hides the faults that only moving them would
    /// show.
    [[nodiscard]] std::span<const Refusal> causes() const noexcept {
        return several.empty() ? std::span(this, 1) : std::span(several);
    }
    /// Every cause in English, one to a line: "needs 120 Gold, has 80".
    [[nodiscard]] std::string message() const;
    /// The message in a player's language, with the items' names from `catalog`.
    [[nodiscard]] std::string message(const Catalog& catalog, const Translator& tr) const;
};

}  // namespace uikit
