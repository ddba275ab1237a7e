#pragma once

#include <sim_bridge/battle/command.hpp>
#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/sim/entity.hpp>
#include <sim_bridge/sim/formula.hpp>
#include <sim_bridge/state/fields.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// What happened during a tick. Events are plain values: keep them for as long as you like.
namespace sim_bridge::battle {

/// A damage or healing formula with the values that it read. `explain` turns it into lines.
struct Working {
    RuleIndex formula = no_rule;
    std::array<Fixed, max_formula_inputs> inputs{};

    SIM_BRIDGE_FIELDS(Working, formula, inputs)
};

/// The weapon or the skill behind a hit, also when a projectile, an area or a buff delivers it.
/// Neither is set for a strike by a script or an AI's own tree. A snapshot's events lack it.
struct Cause {
    RuleIndex weapon = no_rule;
    RuleIndex skill = no_rule;
};

struct Spawned {
    Entity unit{};
    Entity source{};  ///< The summoner, if there is one.
    RuleIndex type = no_rule;

    SIM_BRIDGE_FIELDS(Spawned, unit, source, type)
};

/// A weapon was swung or fired.
struct Attacked {
    Entity unit{};
    Entity target{};

    SIM_BRIDGE_FIELDS(Attacked, unit, target)
};

struct Hit {
    Entity unit{};  ///< Who was hit.
    Entity source{};
    RuleIndex impact = no_rule;
    Fixed amount{};    ///< The formula's result, or 0 if that was negative.
    Fixed absorbed{};  ///< The part of `amount` that shields took.
    Working working{};
    Cause cause{};

    SIM_BRIDGE_FIELDS_EXCEPT(Hit, (cause), unit, source, impact, amount, absorbed, working)
};

struct Healed {
    Entity unit{};
    Entity source{};
    RuleIndex impact = no_rule;
    Fixed amount{};  ///< What the unit gained.
    Working working{};
    Cause cause{};

    SIM_BRIDGE_FIELDS_EXCEPT(Healed, (cause), unit, source, impact, amount, working)
};

/// A unit died. Its body stays for two seconds. A summon that runs out of time, or whose summoner
/// or cast is gone, dies without leaving one.
struct Died {
    Entity unit{};
    Entity source{};  ///< Who struck the last blow, if anyone did.
    RuleIndex type = no_rule;
    Team team = 0;
    Cause cause{};

    SIM_BRIDGE_FIELDS_EXCEPT(Died, (cause), unit, source, type, team)
};

enum class CastStage : std::uint8_t { started, finished, failed, interrupted };
SIM_BRIDGE_ENUM(CastStage, started, finished, failed, interrupted)

struct CastChanged {
    Entity unit{};
    RuleIndex skill = no_rule;
    CastStage stage = CastStage::started;

    SIM_BRIDGE_FIELDS(CastChanged, unit, skill, stage)
};

enum class BuffStage : std::uint8_t { applied, refreshed, resisted, expired, dispelled, spent };
SIM_BRIDGE_ENUM(BuffStage, applied, refreshed, resisted, expired, dispelled, spent)

/// A buff began, changed or ended. Buffs that end because their bearer dies are not reported.
struct BuffChanged {
    Entity unit{};
    Entity source{};
    RuleIndex buff = no_rule;
    BuffStage stage = BuffStage::applied;

    SIM_BRIDGE_FIELDS(BuffChanged, unit, source, buff, stage)
};

struct Rejected {
    Command command{};
    Refusal reason = Refusal::battle_over;

    SIM_BRIDGE_FIELDS(Rejected, command, reason)

    [[nodiscard]] std::string message() const { return std::string(to_string(reason)); }
};

struct Ended {
    std::optional<Team> winner{};  ///< Empty for a draw.

    SIM_BRIDGE_FIELDS(Ended, winner)
};

/// A player was dropped from the match. That team's units are left to their orders and their AI.
struct PlayerLeft {
    std::uint8_t player = 0;
    Team team = 0;  ///< `max_teams` for a player who commands none.

    SIM_BRIDGE_FIELDS(PlayerLeft, player, team)
};

/// The seat of a player who left was taken again.
struct PlayerJoined {
    std::uint8_t player = 0;
    Team team = 0;

    SIM_BRIDGE_FIELDS(PlayerJoined, player, team)
};

using Event = std::variant<Spawned, Attacked, Hit, Healed, Died, CastChanged, BuffChanged, Rejected,
                           Ended, PlayerLeft, PlayerJoined>;

/// Lists each input and each step of a formula. `rules` are those of the battle that the event came
/// from.
[[nodiscard]] std::vector<WorkingLine> explain(const Rules& rules, const Working& working);
/// One line in English for a log: "unit 3 hits unit 12 for 17.5 (Fireball)".
[[nodiscard]] std::string describe(const Rules& rules, const Event& event);

}  // namespace sim_bridge::battle
