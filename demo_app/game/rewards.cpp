#include <demo_app/game/rewards.hpp>

#include <string>

namespace demo {

uikit::Subscription pay_loot_once(Services& services, PlayerBags& bags) {
    return services.bus.subscribe<BattleWon>([&](const BattleWon& won) {
        uikit::Inventory& inventory = bags.inventory();
        const std::string key = "battle:" + std::to_string(won.battle);
        if (inventory.was_done(key)) return;

        // If the tables have no such letter, all of the loot must fit in the bag.
        const auto spoils = inventory.open_bag("mail:spoils");
        const uikit::BagId mail = spoils ? *spoils : bags.bag();
        const auto paid = bags.gift(won.loot)
                              .overflow(bags.bag(), mail)
                              .overflow(bags.purse(), mail)
                              .once(key)
                              .commit();
        if (!paid) {
            services.events.push(Toast{bags.explain(paid.error()).message(), Toast::Tone::refusal});
            return;
        }
        LootPaid loot{won.battle};
        for (const auto& [bag, item, count] : paid.arrivals) {
            (bag == bags.bag_for(item) ? loot.kept : loot.mailed).push_back({item, count});
        }
        services.events.push(
            Toast{std::string(tr("Loot: {0}", bags.list(won.loot))), Toast::Tone::gain});
        services.bus.publish(loot);
        if (!loot.mailed.empty()) services.bus.publish(StatAdded{"overflow"});
        services.bus.publish(StatAdded{"win"});
    });
}

}  // namespace demo
