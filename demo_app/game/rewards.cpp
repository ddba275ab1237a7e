#include <demo_app/game/rewards.hpp>

#include <string>

namespace demo {

uikit::Subscription pay_loot_once(Kit& kit, Holdings& holdings) {
    return kit.bus.subscribe<BattleWon>([&](const BattleWon& won) {
        uikit::Inventory& inventory = holdings.inventory();
        const std::string key = "battle:" + std::to_string(won.battle);
        if (inventory.was_done(key)) return;

        auto paid = holdings.gift(won.loot).once(key).commit();
        if (!paid) {
            const auto stores = inventory.open_bag("mail:spoils");
            if (stores) paid = inventory.trade().add(*stores, won.loot).once(key).commit();
            if (paid) kit.bus.publish(Did{"overflow"});
        }
        if (!paid) {
            kit.events.push(Toast{holdings.explain(paid.error()).message(), Toast::Tone::refusal});
            return;
        }
        kit.events.push(
            Toast{tr("Loot: ", "战利品：") + holdings.list(won.loot), Toast::Tone::gain});
        kit.bus.publish(Did{"win"});
    });
}

}  // namespace demo
