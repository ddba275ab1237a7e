#include <demo_app/game/game.hpp>

#include <demo_app/game/debug_log.hpp>
#include <demo_app/game/rewards.hpp>

#include <utility>

namespace demo {

Game::Game(std::shared_ptr<const Content> tables, GameOptions options)
    : content(std::move(tables)),
      services(options.workers, options.clock),
      settings(services, options.language),
      bags(services, *content, options.seed, options.bag_slots),
      equipment(services, *content, bags, options.seed),
      market(services, *content, bags, bag_jobs, options.seed),
      arena(services, *content, stats, bags.inventory(), equipment,
            {.replay_folder = std::move(options.replay_folder), .seed = options.seed}) {
    translators = content->translators;
    start_debug_log(services, *content, subscriptions_);
    subscriptions_ += pay_loot_once(services, bags);
    // Whatever a screen asks for and does not get, the player is told why.
    subscriptions_ += services.commands.subscribe([this](const uikit::CommandRecord& command) {
        if (command.depth == 0 && !command.error.empty()) {
            services.events.push(Toast{command.error, Toast::Tone::refusal});
        }
    });

    save.add_section("settings", settings.save_section());
    save.add_section("deeds", stats.save_section());  // the name that saves have
    save.add_section("seen quests", quests.save_section());
    save.add_section("mail", mail.save_section());
    save.add_section("million", million.save_section());
    save.add_section("bags", bags.inventory().save_section());
}

void Game::begin() {
    for (const auto& begun : {bags.begin(), market.begin()}) {
        if (!begun) services.events.push(Toast{begun.error().message(), Toast::Tone::refusal});
    }
    mail.deliver();
}

void Game::follow_content() {
    translators = content->translators;
    market.follow_content();
    quests.follow_content();
    mail.follow_content();
    begin();
}

void Game::update(double seconds) {
    services.budget.begin_frame();
    arena.update(seconds);
    services.events.drain();
    services.tasks.advance(seconds);
    services.bindings.flush();
    services.dots.flush();
}

}  // namespace demo
