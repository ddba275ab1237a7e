#include <demo_app/game/debug_log.hpp>

#include <demo_app/game/content.hpp>
#include <demo_app/game/requests.hpp>
#include <demo_app/game/rewards.hpp>

#include <nlohmann/json.hpp>

namespace demo {

void start_debug_log(Services& services, const Content& content,
                     uikit::Subscriptions& subscriptions) {
    using nlohmann::json;
    services.log.channel("tables").info(
        "loaded",
        json{{"items", content.catalog.size()}, {"guest items", content.guest_items.size()}});

    subscriptions += services.commands.subscribe(
        [log = services.log.channel("command")](const uikit::CommandRecord& command) {
            const std::string text = std::string(command.name) + ' ' + command.details;
            if (command.error.empty()) {
                log.debug(text);
            } else {
                log.warning(text, json{{"refused", command.error}});
            }
        });

    const uikit::LogChannel notices = services.log.channel("notice");
    subscriptions +=
        services.bus.subscribe<Toast>([notices](const Toast& toast) { notices.info(toast.text); });
    subscriptions += services.bus.subscribe<Alert>([notices](const Alert& alert) {
        notices.error(alert.title, json{{"cause", alert.cause}});
    });

    subscriptions += services.bus.subscribe<BattleWon>(
        [&content, log = services.log.channel("battle")](const BattleWon& won) {
            json loot = json::array();
            for (const uikit::Amount& amount : won.loot) {
                loot.push_back(
                    {{"item", content.catalog[amount.item].key}, {"count", amount.count}});
            }
            log.info("won", json{{"battle", won.battle}, {"loot", loot}});
        });

    subscriptions += services.tasks.subscribe<uikit::TaskFailure>(
        [&services](const uikit::TaskFailure& failure) {
            services.log.channel("task").error(
                failure.name, json{{"scope", failure.scope}, {"cause", failure.error.message()}});
            services.events.push(Toast{failure.message(), Toast::Tone::refusal});
        });
}

}  // namespace demo
