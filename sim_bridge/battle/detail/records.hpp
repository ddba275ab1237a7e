#pragma once

#include <sim_bridge/battle/command.hpp>
#include <sim_bridge/battle/events.hpp>
#include <sim_bridge/battle/rule_parsing.hpp>
#include <sim_bridge/battle/views.hpp>
#include <sim_bridge/sim/space/route.hpp>
#include <sim_bridge/state/fields.hpp>

#include <array>
#include <cstdint>

// The rows of a battle's tables. A time is a tick, and an `ends` of 0 means never.
//
// Stored replays hold hashes of these fields, so a record cannot gain one. An enum can gain values
// at its end.
namespace sim_bridge::battle::detail {

struct Order {
    Verb verb = Verb::stop;
    RuleIndex skill = no_rule;
    Entity target{};
    Vec2 point{};
    bool arrived = false;  ///< A move has ended, and the unit has not walked since.

    SIM_BRIDGE_FIELDS(Order, verb, skill, target, point, arrived)
};

/// A summon is owned by its cast, then by its summoner. What an attacker reads comes first.
struct Unit {
    RuleIndex type = no_rule;
    Team team = 0;
    Activity activity = Activity::idle;  // a copy of its machine's state
    bool ever_shielded = false;          // spares most hits a look through its buffs
    Fixed health{};
    Vec2 position{};
    Vec2 step{};  ///< The move that it wants to make in the next tick.
    Entity target{};
    Entity weapon{};
    std::uint32_t reloaded_at = 0;
    std::uint32_t ends = 0;  ///< When a summon or a body goes.
    Order order{};
    Route route{};
    std::uint32_t casts = 0;  // how many it owns
    std::uint32_t guess = 0;  // from its last NearestEnemy
    std::array<std::uint32_t, ai_cursor_words> ai{};

    SIM_BRIDGE_FIELDS_EXCEPT(Unit, (activity, ever_shielded, casts, guess), type, team, health,
                             position, step, target, weapon, reloaded_at, ends, order, route, ai)
};

/// Owned by its unit.
struct Weapon {
    RuleIndex type = no_rule;
    std::uint8_t awakening = 0;

    SIM_BRIDGE_FIELDS(Weapon, type, awakening)
};

/// Who is behind a strike, and with what.
struct Blow {
    Entity shooter{};
    Team team = 0;
    RuleIndex impact = no_rule;
    Entity weapon{};  ///< Set for a weapon's own attacks, to which its awakenings apply.
    Cause cause{};    // a copy: see causes.cpp

    SIM_BRIDGE_FIELDS_EXCEPT(Blow, (cause), shooter, team, impact, weapon)
};

struct Projectile {
    RuleIndex type = no_rule;
    Blow blow{};
    Vec2 position{};
    Vec2 destination{};
    Entity target{};
    Fixed flown{};

    SIM_BRIDGE_FIELDS(Projectile, type, blow, position, destination, target, flown)
};

struct Area {
    Blow blow{};
    Vec2 position{};
    Vec2 size{};  ///< Zero for the circle of its impact.
    std::uint32_t period = 1;
    std::uint32_t strikes_at = 0;
    std::uint32_t ends = 0;

    SIM_BRIDGE_FIELDS(Area, blow, position, size, period, strikes_at, ends)
};

/// Attached to its bearer. It owns its modifiers.
struct Buff {
    RuleIndex type = no_rule;
    Entity source{};
    Team team = 0;  ///< The source's.
    std::uint16_t stacks = 0;
    Fixed shield{};
    std::uint32_t strikes_at = 0;
    std::uint32_t ends = 0;
    Cause cause{};  // a copy: see causes.cpp

    SIM_BRIDGE_FIELDS_EXCEPT(Buff, (cause), type, source, team, stacks, shield, strikes_at, ends)
};

/// A skill under way, owned by the caster. It owns all that the skill's tree makes.
struct Cast {
    RuleIndex skill = no_rule;
    Entity target{};
    Vec2 point{};
    CastStage stage = CastStage::started;  ///< At any other, it is closed once no tree is running.
    std::array<std::uint32_t, cursor_words> cursor{};

    SIM_BRIDGE_FIELDS(Cast, skill, target, point, stage, cursor)
};

/// Attached to a unit from its first use of a skill.
struct Cooldown {
    RuleIndex skill = no_rule;
    std::uint32_t ready_at = 0;
    std::uint32_t uses = 0;

    SIM_BRIDGE_FIELDS(Cooldown, skill, ready_at, uses)
};

/// Attached to the unit that it follows, if there is one.
struct Cue {
    RuleIndex name = no_rule;
    bool is_sound = false;
    Vec2 position{};
    std::uint32_t since = 0;

    SIM_BRIDGE_FIELDS(Cue, name, is_sound, position, since)
};

/// `weapon` and `skill` say what made the scope's owner.
enum class Purpose : std::uint8_t { mode, action, awakening, equipment, weapon, skill };
SIM_BRIDGE_ENUM(Purpose, mode, action, awakening, equipment, weapon, skill)

/// An entity that exists only to own others, and to say why they are there.
struct Scope {
    Purpose purpose = Purpose::action;
    RuleIndex what = no_rule;  ///< A weapon's type, a skill or a piece of equipment.
    std::uint8_t awakening = 0;
    std::uint32_t ends = 0;

    SIM_BRIDGE_FIELDS(Scope, purpose, what, awakening, ends)
};

/// A momentary event for the trees of one unit, or for the script.
struct Signal {
    Entity to{};
    RuleIndex name = no_rule;
    Entity from{};
    Fixed amount{};

    SIM_BRIDGE_FIELDS(Signal, to, name, from, amount)
};

}  // namespace sim_bridge::battle::detail
