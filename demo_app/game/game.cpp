#include <demo_app/game/game.hpp>

#include <demo_app/game/journal.hpp>
#include <demo_app/game/rewards.hpp>

#include <utility>

namespace demo {

Game::Game(std::shared_ptr<const Content> tables, GameOptions options)
    : content(std::move(tables)),
      kit(options.workers),
      holdings(kit, *content, options.seed, options.bag_slots),
      outfit(kit, *content, holdings, options.seed),
      market(kit, *content, holdings, options.seed),
      arena(kit, *content, deeds, outfit,
            {.replay_folder = std::move(options.replay_folder), .seed = options.seed}) {
    keep_journal(kit, *content, subscriptions_);
    subscriptions_ += pay_loot_once(kit, holdings);
    // Whatever a screen asks for and does not get, the player is told why.
    subscriptions_ += kit.commands.subscribe([this](const uikit::CommandRecord& command) {
        if (command.depth == 0 && !command.error.empty()) {
            kit.events.push(Toast{command.error, Toast::Tone::refusal});
        }
    });

    save.add_section("settings", settings.save_section());
    save.add_section("deeds", deeds.save_section());
    save.add_section("seen quests", quests.save_section());
    save.add_section("mail", mail.save_section());
    save.add_section("bags", holdings.inventory().save_section());
}

void Game::begin() {
    for (const auto& begun : {holdings.begin(), market.begin()}) {
        if (!begun) kit.events.push(Toast{begun.error().message(), Toast::Tone::refusal});
    }
    mail.deliver();
}

void Game::update(double seconds) {
    arena.update(seconds);
    kit.events.drain();
    kit.tasks.advance(seconds);
    kit.bindings.flush();
    kit.dots.flush();
    kit.fresh.flush();
    kit.complete.flush();
}

}  // namespace demo
