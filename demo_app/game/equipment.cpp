#include <demo_app/game/equipment.hpp>

#include <demo_app/game/player_stats.hpp>

#include <algorithm>

namespace demo {
namespace {

/// A bag rule: the slot is empty, or holds gear that is made for it.
auto only_gear_for(const uikit::Catalog& catalog, std::string_view slot) {
    return [&catalog, slot](const uikit::Bag& bag, const uikit::ChangeSet&) -> uikit::Result<> {
        const uikit::Entry* worn = bag.at(0);
        if (worn == nullptr || catalog[worn->item].properties.text("slot") == slot) return {};
        return uikit::Error(tr("That does not go in this slot"));
    };
}

uikit::Result<> one_of_each_potion(const uikit::Bag& bag, const uikit::ChangeSet& changes) {
    for (const uikit::ItemChange& change : changes.items) {
        if (bag.count(change.item) > 1) {
            return uikit::Error(tr("The squad has drunk one already: fight first"));
        }
    }
    return {};
}

}  // namespace

Bonus Bonus::of(const uikit::Item& item) {
    const auto column = [&](std::string_view name) {
        return std::clamp<std::int64_t>(item.properties.integer(name), -90, 1000);
    };
    return {column("attack"), column("armor"), column("health"), column("speed")};
}

Equipment::Equipment(Services& services, const Content& content, PlayerBags& bags,
                     std::uint64_t seed)
    : services_(services),
      content_(content),
      bags_(bags),
      potions_(bags.inventory().add_bag("potions", {.rule = one_of_each_potion})),
      random_(seed) {
    uikit::Inventory& inventory = bags.inventory();
    for (GearSlot& slot : slots_) {
        slot.bag = inventory.add_bag(
            slot.name, {.slots = 1, .rule = only_gear_for(content.catalog, slot.name)});
    }

    subscriptions_ +=
        services.commands.handle<Equip>([this, &inventory](const Equip& equip) -> uikit::Result<> {
            const uikit::Entry* gear = inventory.find(equip.entry);
            const uikit::BagId slot = gear != nullptr ? slot_for(gear->item) : uikit::BagId{};
            if (!slot) return uikit::Error(tr("That cannot be worn"));
            return bags_.commit(inventory.trade().place(equip.entry, slot, 0, 1));
        });
    subscriptions_ += services.commands.handle<Unequip>([this, &inventory](const Unequip& unequip) {
        return bags_.commit(inventory.trade().move(unequip.entry, bags_.bag()).unmarked());
    });
    subscriptions_ += services.commands.handle<UseItem>(
        [this](const UseItem& command) { return use(command.entry); });
    subscriptions_ +=
        inventory.subscribe([this](const uikit::ChangeSet& changes) { notice_equipping(changes); });
}

uikit::BagId Equipment::slot_for(uikit::ItemId item) const {
    const std::string_view name = content_.catalog[item].properties.text("slot");
    for (const GearSlot& slot : slots_) {
        if (slot.name == name) return slot.bag;
    }
    return {};
}

bool Equipment::is_potion(uikit::ItemId item) const {
    return content_.catalog[item].category == "potion";
}

bool Equipment::is_chest(uikit::ItemId item) const {
    const uikit::Item& definition = content_.catalog[item];
    return definition.category == "treasure" && content_.loot.contains(definition.key);
}

void Equipment::each_item(uikit::CallbackRef<void(uikit::ItemId)> visit) const {
    const auto visit_bag = [&](uikit::BagId bag) {
        for (const uikit::Entry& entry : bags_.inventory()[bag]) visit(entry.item);
    };
    for (const GearSlot& slot : slots_) visit_bag(slot.bag);
    visit_bag(potions_);
}

Bonus Equipment::bonus() const {
    Bonus total;
    each_item([&](uikit::ItemId item) {
        const Bonus more = Bonus::of(content_.catalog[item]);
        total = {total.attack + more.attack, total.armor + more.armor, total.health + more.health,
                 total.speed + more.speed};
    });
    return total;
}

void Equipment::spend_potions(std::span<const uikit::ItemId> drunk) {
    for (const uikit::ItemId potion : drunk) {
        const auto spent = bags_.commit(bags_.inventory().trade().remove(potions_, potion));
        if (!spent) services_.events.push(Toast{spent.error().message(), Toast::Tone::refusal});
    }
}

uikit::Result<> Equipment::use(uikit::EntryId entry) {
    const uikit::Entry* used = bags_.inventory().find(entry);
    if (used == nullptr || (!is_potion(used->item) && !is_chest(used->item))) {
        return uikit::Error(tr("That cannot be used"));
    }
    std::string news;
    if (is_potion(used->item)) {
        auto drunk = bags_.commit(bags_.inventory().trade().move(entry, potions_, 1));
        if (!drunk) return drunk;
        news = tr("The potion will work in the next battle");
    } else {
        const auto loot = content_.loot_of(content_.catalog[used->item].key).roll(random_);
        auto opened = bags_.commit(bags_.gift(loot).remove(entry, 1));
        if (!opened) return opened;
        news = tr("Found: {0}", bags_.list(loot));
    }
    services_.events.push(Toast{news, Toast::Tone::gain});
    services_.bus.publish(StatAdded{"use"});
    return {};
}

// From the change set, so that a drag counts as well as the command.
void Equipment::notice_equipping(const uikit::ChangeSet& changes) {
    if (changes.cause != uikit::ChangeSet::Cause::trade) return;
    for (const auto& [bag, item, change] : changes.items) {
        if (change > 0 && bag == slot_for(item)) services_.bus.publish(StatAdded{"equip"});
    }
}

}  // namespace demo
