#pragma once

#include <demo_app/game/player_bags.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace demo {

/// What items do for the squad. Armor is in points, and the rest in percent.
struct Bonus {
    std::int64_t attack = 0;
    std::int64_t armor = 0;
    std::int64_t health = 0;
    std::int64_t speed = 0;

    /// From the item table's columns of the same names.
    static Bonus of(const uikit::Item& item);
    friend bool operator==(const Bonus&, const Bonus&) = default;
};

/// What was in the item's slot goes back to the bag.
struct Equip {
    uikit::EntryId entry{};
};
struct Unequip {
    uikit::EntryId entry{};
};
/// Drinks a potion, or opens a chest.
struct UseItem {
    uikit::EntryId entry{};
};

/// What the squad takes into battle. A gear slot is a bag of one slot, and the potions that have
/// been drunk wait in another bag, so all of it is traded and saved like any item.
class Equipment {
public:
    struct GearSlot {
        std::string_view name;  ///< As in the item table's `slot` column.
        uikit::BagId bag{};
    };

    Equipment(Services& services, const Content& content, PlayerBags& bags, std::uint64_t seed);

    [[nodiscard]] std::span<const GearSlot> slots() const { return slots_; }
    /// No id for an item that cannot be worn.
    [[nodiscard]] uikit::BagId slot_for(uikit::ItemId item) const;
    [[nodiscard]] bool is_potion(uikit::ItemId item) const;
    [[nodiscard]] bool is_chest(uikit::ItemId item) const;
    [[nodiscard]] const uikit::Bag& potions() const { return bags_.inventory()[potions_]; }
    /// The gear that is worn, then the potions that were drunk.
    void each_item(uikit::CallbackRef<void(uikit::ItemId)> visit) const;
    /// Of the gear and the potions together.
    [[nodiscard]] Bonus bonus() const;

    /// Uses up the potions that a battle began with. Call it when that battle ends, so that one
    /// which is left unfinished costs nothing.
    void spend_potions(std::span<const uikit::ItemId> drunk);

private:
    uikit::Result<> use(uikit::EntryId entry);
    void notice_equipping(const uikit::ChangeSet& changes);

    Services& services_;
    const Content& content_;
    PlayerBags& bags_;
    std::array<GearSlot, 3> slots_{{{"weapon"}, {"armor"}, {"charm"}}};
    uikit::BagId potions_;
    uikit::Random random_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
