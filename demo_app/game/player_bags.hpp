#pragma once

#include <demo_app/game/content.hpp>
#include <demo_app/game/services.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/inventory/new_item_dots.hpp>

#include <cstdint>
#include <span>
#include <string>

namespace demo {

/// What the player owns.
class PlayerBags {
public:
    /// What the bag holds in normal play.
    static constexpr uikit::Slot usual_slots = 24;

    /// The bag starts with `bag_slots`, so that any save fits, and `begin` narrows it.
    PlayerBags(Services& services, const Content& content, std::uint64_t seed,
               uikit::Slot bag_slots);

    /// Gives a new player the first items, and anyone one of each guest item that no bag holds.
    uikit::Result<> begin();
    /// Gives the bag all the slots that it may have, for a million items or a guest table.
    void widen();
    /// Narrows the bag to `usual_slots`, or to that many more than it needs if it needs more.
    void fit_capacity();

    [[nodiscard]] const uikit::Inventory& inventory() const { return inventory_; }
    [[nodiscard]] uikit::Inventory& inventory() { return inventory_; }
    [[nodiscard]] uikit::BagId bag() const { return bag_; }
    [[nodiscard]] uikit::BagId purse() const { return purse_; }
    /// The purse for gold, else the bag.
    [[nodiscard]] uikit::BagId bag_for(uikit::ItemId item) const;
    [[nodiscard]] const uikit::Bindable<uikit::Count>& gold() const { return gold_; }
    [[nodiscard]] const uikit::NewItemDots& new_items() const { return new_items_; }

    /// A trade that gives these to the player.
    uikit::Trade gift(std::span<const uikit::Amount> amounts);
    /// Commits a trade, or explains why not.
    uikit::Result<> commit(const uikit::Trade& trade) const;
    /// In the player's language.
    [[nodiscard]] uikit::Error explain(const uikit::Refusal& refusal) const;
    /// "3 Iron Ore, 20 Gold".
    [[nodiscard]] std::string list(std::span<const uikit::Amount> amounts) const;

private:
    const Content& content_;
    uikit::Inventory inventory_;
    uikit::Slot most_slots_;
    uikit::BagId bag_;
    uikit::BagId purse_;
    uikit::NewItemDots new_items_;
    uikit::Observable<uikit::Count> gold_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
