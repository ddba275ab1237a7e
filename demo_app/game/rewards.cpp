#include <demo_app/game/rewards.hpp>

#include <string>

namespace demo {

uikit::Subscription pay_loot_once(Services& services, PlayerBags& bags) {
    return services.bus.subscribe<BattleWon>([&](const BattleWon& won) {
        uikit::Inventory& inventory = bags.inventory();
        const std::string key = "battle:" + std::to_string(won.battle);
        if (inventory.was_done(key)) return;

        auto paid = bags.gift(won.loot).once(key).commit();
        if (!paid) {
            const auto stores = inventory.open_bag("mail:spoils");
            if (stores) paid = inventory.trade().add(*stores, won.loot).once(key).commit();
            if (paid) services.bus.publish(StatAdded{"overflow"});
        }
        if (!paid) {
            services.events.push(Toast{bags.explain(paid.error()).message(), Toast::Tone::refusal});
            return;
        }
        services.events.push(
            Toast{std::string(tr("Loot: {0}", bags.list(won.loot))), Toast::Tone::gain});
        services.bus.publish(StatAdded{"win"});
    });
}

}  // namespace demo
