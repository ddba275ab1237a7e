#pragma once

#include <demo_app/game/content.hpp>
#include <demo_app/game/equipment.hpp>
#include <demo_app/game/player_stats.hpp>
#include <demo_app/game/rewards.hpp>
#include <demo_app/game/services.hpp>
#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle_view/wording.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <sim_bridge/view/view.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace demo {

namespace battle = sim_bridge::battle;
using BattleTimeline = sim_bridge::Timeline<battle::Battle>;

inline constexpr battle::Team player_team = 0;

struct StartBattle {
    std::string scenario = "skirmish";  ///< The id of one of `Content::scenarios`.

    [[nodiscard]] const std::string& describe() const { return scenario; }
};

struct OpenReplay {
    std::string path{};

    [[nodiscard]] const std::string& describe() const { return path; }
};

/// By its name or its first bytes, so that a damaged one is still refused as a replay.
bool is_replay_file(const std::string& path);

struct SaveReplay {};

/// Refused only when none of the units can obey.
struct GiveOrder {
    std::vector<sim_bridge::Entity> units{};
    battle::Command order{};
};

struct PauseBattle {
    bool paused = true;
};
/// Pauses, then plays one tick.
struct StepBattle {};
/// Pauses, then goes to a tick of the history.
struct SeekBattle {
    sim_bridge::Tick tick = 0;
};
struct SetBattleSpeed {
    double speed = 1;
};
/// Makes a unit, or none, the one that the Battle and Inspector screens are both about.
struct SelectUnit {
    sim_bridge::Entity unit{};
};

/// An event: the match is about to be destroyed, so let go of it and of its timeline.
struct MatchEnding {};

/// One battle with its history: a live one, or a replay.
struct Match {
    Match(BattleTimeline played, Services& services)
        : timeline(std::move(played)), view(timeline, services.bus, services.bindings) {}

    [[nodiscard]] const battle::Battle& sim() const { return timeline.sim(); }
    /// In the player's language.
    [[nodiscard]] sim_bridge::battle_view::Wording words() const;

    BattleTimeline timeline;
    sim_bridge::View<battle::Battle> view;
    std::string scenario;                ///< Empty for a replay.
    uikit::Count number = 0;             ///< Among the battles that this save has begun.
    LootPaid loot;                       ///< What it has paid.
    std::vector<uikit::ItemId> potions;  ///< What it will use up when it ends.
    sim_bridge::Entity selected;         ///< See `SelectUnit`.
};

struct ArenaOptions {
    std::string replay_folder{};  ///< Empty is the current folder.
    std::uint64_t seed = 1;       ///< Of the first battle. Each later one adds 1.
};

/// Starts battles, runs the current one, and turns its one live win into a `BattleWon`.
class Arena {
public:
    Arena(Services& services, const Content& content, const PlayerStats& stats,
          Equipment& equipment, ArenaOptions options);

    void update(double seconds);

    /// Null before the first battle.
    [[nodiscard]] const Match* match() const { return match_.get(); }
    /// For the inspector, which is a developer's tool and works the timeline itself.
    [[nodiscard]] BattleTimeline* inspected() const { return match_ ? &match_->timeline : nullptr; }
    /// Whether the battle moves without input.
    [[nodiscard]] bool running() const;

private:
    uikit::Result<> start(const StartBattle& request);
    uikit::Result<> open(const OpenReplay& request);
    uikit::Result<> save_replay();
    uikit::Result<> give(const GiveOrder& request);
    [[nodiscard]] std::vector<battle::Equipment> battle_equipment() const;
    void settle(const battle::Ended& ending);
    void replace_match(BattleTimeline timeline);
    /// Handles a command that needs a match.
    template <class Command, class Handler>
    void handle_in_match(Handler handler);

    Services& services_;
    const Content& content_;
    const PlayerStats& stats_;
    Equipment& equipment_;
    ArenaOptions options_;
    std::unique_ptr<Match> match_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
