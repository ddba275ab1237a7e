#pragma once

#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/sim/entity.hpp>
#include <sim_bridge/sim/math/vec2.hpp>
#include <sim_bridge/state/fields.hpp>

#include <cstdint>
#include <string_view>

namespace sim_bridge::battle {

enum class Verb : std::uint8_t {
    stop,    ///< Drops the unit's order, which leaves it to its AI.
    move,    ///< Walks to `point`, whoever is in sight.
    march,   ///< Walks to `point`, and fights on the way.
    attack,  ///< Pursues `target`.
    cast,    ///< Walks into range, then casts the skill `what` at `target` or `point`.
    signal,  ///< A button: the unit's trees get the momentary event `what`, carrying `amount`.
};
SIM_BRIDGE_ENUM(Verb, stop, move, march, attack, cast, signal)

/// A player's order to one unit. It replaces the unit's last order and interrupts its casts, except
/// that a cast interrupts nothing and a signal changes neither.
///
///     Command{.verb = Verb::move, .unit = knight, .point = {12, 8}}
struct Command {
    Verb verb = Verb::stop;
    Team team = 0;  ///< The team that gives it. Under lockstep, the sender's team replaces it.
    Entity unit{};
    Entity target{};
    Vec2 point{};
    RuleIndex what = no_rule;
    Fixed amount{};

    SIM_BRIDGE_FIELDS(Command, verb, team, unit, target, point, what, amount)
};

/// Why a command is rejected. It depends on the state alone, so every peer agrees.
enum class Refusal : std::uint8_t {
    battle_over,
    unknown_verb,
    no_such_unit,
    not_your_unit,
    takes_no_orders,
    outside_the_map,
    bad_target,
    unknown_skill,
    cooling_down,
    used_up,
    cannot_cast,
    unknown_signal,
};
SIM_BRIDGE_ENUM(Refusal, battle_over, unknown_verb, no_such_unit, not_your_unit, takes_no_orders,
                outside_the_map, bad_target, unknown_skill, cooling_down, used_up, cannot_cast,
                unknown_signal)

/// A refusal in English: "the skill is cooling down".
std::string_view to_string(Refusal refusal) noexcept;

}  // namespace sim_bridge::battle
