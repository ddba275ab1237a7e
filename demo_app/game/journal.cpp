#include <demo_app/game/journal.hpp>

#include <demo_app/game/content.hpp>
#include <demo_app/game/requests.hpp>
#include <demo_app/game/rewards.hpp>

#include <nlohmann/json.hpp>

namespace demo {

void keep_journal(Kit& kit, const Content& content, uikit::Subscriptions& subscriptions) {
    using nlohmann::json;
    kit.log.channel("tables").info("loaded", json{{"items", content.catalog.size()},
                                                  {"guest items", content.guest_items.size()}});

    subscriptions += kit.commands.subscribe(
        [log = kit.log.channel("command")](const uikit::CommandRecord& command) {
            const std::string text = std::string(command.name) + ' ' + command.details;
            if (command.error.empty()) {
                log.debug(text);
            } else {
                log.warning(text, json{{"refused", command.error}});
            }
        });

    const uikit::LogChannel notices = kit.log.channel("notice");
    subscriptions +=
        kit.bus.subscribe<Toast>([notices](const Toast& toast) { notices.info(toast.text); });
    subscriptions += kit.bus.subscribe<Trouble>([notices](const Trouble& trouble) {
        notices.error(trouble.title, json{{"cause", trouble.cause}});
    });

    subscriptions += kit.bus.subscribe<BattleWon>([&content, log = kit.log.channel("battle")](
                                                      const BattleWon& won) {
        json loot = json::array();
        for (const uikit::Amount& amount : won.loot) {
            loot.push_back({{"item", content.catalog[amount.item].key}, {"count", amount.count}});
        }
        log.info("won", json{{"battle", won.battle}, {"loot", loot}});
    });

    subscriptions +=
        kit.tasks.subscribe<uikit::TaskFailure>([&kit](const uikit::TaskFailure& failure) {
            kit.log.channel("task").error(
                failure.name, json{{"scope", failure.scope}, {"cause", failure.error.message()}});
            kit.events.push(Toast{failure.message(), Toast::Tone::refusal});
        });
}

}  // namespace demo
