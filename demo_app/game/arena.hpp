#pragma once

#include <demo_app/game/content.hpp>
#include <demo_app/game/equipment.hpp>
#include <demo_app/game/player_stats.hpp>
#include <demo_app/game/rewards.hpp>
#include <demo_app/game/services.hpp>
#include <demo_app/platform/files.hpp>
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

/// Puts both sides on the field. The battle then waits for `PauseBattle{false}`.
struct StartBattle {
    std::string scenario = "skirmish";  ///< The id of one of `Content::scenarios`.
    bool at_once = false;               ///< Do not wait.

    [[nodiscard]] const std::string& describe() const { return scenario; }
};

/// Reads the file on a worker, and tells of a failure in a `Toast`.
struct OpenReplay {
    std::string path{};
    bool at_once = false;  ///< Read it before returning, and return a failure.

    [[nodiscard]] const std::string& describe() const { return path; }
};

/// By its name or its first bytes, so that a damaged one is still refused as a replay.
bool is_replay_file(const std::string& path);

/// Writes the file on a worker, and then tells of it in a `Toast`.
struct SaveReplay {};

/// Refused when none of the units can obey, and while the match is `in_the_past`.
struct GiveOrder {
    std::vector<sim_bridge::Entity> units{};
    battle::Command order{};
};
/// Forgets the ticks after this one, so that orders can be given. The battle then pays no loot.
struct PlayOnFromHere {};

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
    /// Whether it is a new battle that has not played a tick.
    [[nodiscard]] bool waits_for_start() const;
    /// Whether later ticks are recorded, as in a replay or after a step back.
    [[nodiscard]] bool in_the_past() const {
        return timeline.tick() < timeline.replay().last_tick();
    }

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

/// Starts battles, runs the current one, and turns its one live win into a `BattleWon`. In a battle
/// that pays a reward, the enemy grows stronger with each win and weaker with each loss.
class Arena {
public:
    Arena(Services& services, const Content& content, const PlayerStats& stats,
          const uikit::Inventory& inventory, Equipment& equipment, ArenaOptions options);

    void update(double seconds);

    /// Null before the first battle.
    [[nodiscard]] const Match* match() const { return match_.get(); }
    /// For the inspector, which is a developer's tool and works the timeline itself.
    [[nodiscard]] BattleTimeline* inspected() const { return match_ ? &match_->timeline : nullptr; }
    /// Whether the battle moves without input.
    [[nodiscard]] bool running() const;
    /// Whether a replay is being read or written, or a jump in time is under way.
    [[nodiscard]] bool busy() const;
    /// The files that `SaveReplay` has written, newest first. It reads the folder.
    [[nodiscard]] std::vector<ListedFile> saved_replays() const;

private:
    uikit::Result<> start(const StartBattle& request);
    uikit::Result<> set_up(std::string scenario, const battle::SharedRules& rules,
                           uikit::Count number);
    void follow_gear();
    uikit::Result<> open(const OpenReplay& request);
    uikit::Task<> load_replay(std::string path);
    uikit::Result<> play_replay(uikit::Result<sim_bridge::Replay> replay);
    uikit::Task<> save_replay();
    void report(const uikit::Result<>& result);
    uikit::Result<> give(const GiveOrder& request);
    [[nodiscard]] std::vector<battle::Equipment> battle_equipment(const battle::Rules& rules) const;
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
    bool bags_changed_ = false;
    uikit::Subscriptions subscriptions_;
    uikit::TaskScope tasks_{services_.tasks, "replays"};
    uikit::TaskId loading_;
};

}  // namespace demo
