#pragma once

#include <demo_app/game/arena.hpp>
#include <demo_app/game/bag_commands.hpp>
#include <demo_app/game/bag_jobs.hpp>
#include <demo_app/game/content.hpp>
#include <demo_app/game/equipment.hpp>
#include <demo_app/game/mailbox.hpp>
#include <demo_app/game/market.hpp>
#include <demo_app/game/million.hpp>
#include <demo_app/game/player_bags.hpp>
#include <demo_app/game/player_stats.hpp>
#include <demo_app/game/quests.hpp>
#include <demo_app/game/services.hpp>
#include <demo_app/game/settings.hpp>
#include <uikit/save/save_game.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace demo {

struct GameOptions {
    std::uint64_t seed = 1;
    uikit::Slot bag_slots = 2'000'000;  ///< The most that the bag may ever be widened to.
    std::size_t workers = 1;
    std::string replay_folder{};         ///< Empty is the current folder.
    std::optional<Language> language{};  ///< In place of the saved one.
    FrameBudget::Clock clock = FrameBudget::real_time;
};

/// All the models. It knows nothing of windows or ImGui. Screens see it as const, and change it
/// only by sending commands.
struct Game {
    Game(std::shared_ptr<const Content> tables, GameOptions options);

    /// Call it before the first frame, after loading `save` if there is one.
    void begin();
    /// Makes the shop, the quests and the mail match `content`, after `Content::reload`.
    void follow_content();
    /// One frame of everything that comes before drawing.
    void update(double seconds);

    std::shared_ptr<const Content> content;
    Services services;
    Settings settings;
    PlayerStats stats{services};
    PlayerBags bags;
    BagJobs bag_jobs{services, bags};
    Equipment equipment;
    Market market;
    Quests quests{services, *content, stats, bags};
    Mailbox mail{services, *content, stats, bags};
    Arena arena;
    Million million{services, *content, bags, bag_jobs};
    uikit::SaveGame save;

private:
    uikit::Subscriptions bag_commands_ = handle_bag_commands(services, bags, bag_jobs);
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
