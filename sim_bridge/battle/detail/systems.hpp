#pragma once

#include <sim_bridge/battle/detail/state.hpp>
#include <sim_bridge/battle/rule_parsing.hpp>
#include <sim_bridge/sim/prefetch.hpp>
#include <uikit/core/compiler_hints.hpp>

#include <cstdint>
#include <optional>
#include <span>

// Units and casts are closed only between systems, never while a tree or a strike is under way. So
// those hold plain references.
namespace sim_bridge::battle::detail {

/// Each use keeps one way in which release 1.0 differed, for its replays.
inline bool plays_as_1_0(const State& state) {
    return state.rules.sources.plays_as_1_0;
}

/// Leaves fail instead of making more, so no content can exhaust the tables.
inline bool has_room(const State& state) {
    return state.world.size() < 1'000'000;
}

inline bool is_due(const State& state, std::uint32_t time) {
    return time != 0 && time <= state.tick;
}

/// A chance of 100% does not advance the random stream.
inline bool roll_chance(uikit::Random& random, Percent chance) {
    return chance >= Percent::whole(100) ||
           random.between(0, Percent::scale - 1) < chance.ten_thousandths;
}

// Grid layers: a bit for each team's walkers, one for its structures, and one for its units that
// cannot be hit.
inline constexpr std::uint32_t walker_layers = 0x00FF;
inline constexpr std::uint32_t structure_layers = 0xFF00;
inline constexpr std::uint32_t sheltered_layers = 0xFF'0000;
constexpr std::uint32_t layers_of(Team team) {
    return team < max_teams ? 0x01'0101U << team : 0;
}

// tick.cpp
void play_tick(State& state, std::span<const Command> commands, const Players& players,
               Checkpoint checkpoint);
/// Rearranges `Scratch::turns` by lot.
void draw_turns(State& state);
/// Visits a table's rows in an order that is drawn for each pass. Trees can still race, as for one
/// key or one free tile, and then the lower id must not always win. Passes cannot be nested.
template <class Record, class Visit>
void each_in_turn(State& state, EntityTable<Record>& table, Visit visit) {
    state.scratch.turns.clear();
    table.each([&](Entity id, const Record&) { state.scratch.turns.push_back(id); });
    draw_turns(state);
    for (const Entity id : state.scratch.turns) {
        if (Record* record = table.find(id)) visit(id, *record);
    }
}
inline Agent scenario_agent(State& state) {
    return {.state = state, .self = state.mode, .scope = state.mode};
}
void each_signal(const State& state, Entity to, RuleIndex name,
                 uikit::CallbackRef<void(const Signal&)> visit);

// outcome.cpp
std::size_t survivors(const State& state, Team team);
void roll_drops(State& state, std::span<const DropRule> drops, std::span<std::int64_t> by_item);
void declare_winner(State& state, Team team);
void update_outcome(State& state);

// units.cpp
inline bool is_structure(const State& state, const Unit& unit) {
    return state.rules.units[unit.type].role == UnitRule::Role::structure;
}
/// Null unless the unit exists and has health left.
inline const Unit* living(const State& state, Entity id) {
    const Unit* unit = state.units.find(id);
    return unit != nullptr && unit->health > 0 && unit->activity != Activity::dead ? unit : nullptr;
}
inline const Unit* hittable(const State& state, Entity id) {
    const Unit* unit = living(state, id);
    return unit != nullptr && state.attributes.allows(id, attribute::can_be_hit) ? unit : nullptr;
}
/// A hint that the unit in a slot, if there is one, will soon be aimed at or struck.
UIKIT_ALWAYS_INLINE inline void prefetch_target(const State& state, std::uint32_t slot) {
    sim_bridge::detail::RowPrefetch::head(state.units, slot);
    sim_bridge::detail::RowPrefetch::total(state.attributes, {slot}, attribute::can_be_hit);
}
/// Returns how many found room. A summon has an `owner`, and may have a `lifetime`.
std::uint32_t spawn(State& state, const Squad& squad, Entity owner = {}, Entity summoner = {},
                    std::uint32_t lifetime = 0);
/// Gives `target` those of `modifiers` that are meant for `party`, under a new scope of `owner`.
void grant(State& state, std::span<const PartyModifier> modifiers, Party party, Entity target,
           const Scope& why, Entity owner);
/// The same for each awakening that a weapon has reached.
void grant_awakenings(State& state, Entity weapon, Party party, Entity target, Entity owner);
void on_enter(State& state, Entity id, Activity activity, Entity scope);
void on_unit_closed(State& state, Entity id, const Unit& unit);
void remove_dead(State& state);

// causes.cpp
/// The cause of attacks with this weapon entity.
inline Cause cause_of_weapon(const State& state, Entity weapon) {
    const Weapon* held = state.weapons.find(weapon);
    return {.weapon = held != nullptr ? held->type : no_rule};
}
/// Whether what this causes goes over walls.
inline bool lobs(const State& state, Cause cause) {
    return (cause.weapon != no_rule && state.rules.weapons[cause.weapon].lobs) ||
           (cause.skill != no_rule && state.rules.skills[cause.skill].lobs);
}
/// Whether walls let the agent act at `point` with this weapon or skill. They never stop the
/// script.
inline bool has_line_to(const Agent& agent, Vec2 point, Cause cause) {
    return agent.unit == nullptr || lobs(agent.state, cause) ||
           agent.state.scratch.terrain.sees(agent.unit->position, point);
}
/// Makes the cause of a projectile, an area or a buff outlast a restore.
void record_cause(State& state, Entity id, Cause cause);
void restore_causes(State& state);

// strikes.cpp: whom a blow reaches.
/// Aims the blow's impact, then its weapon's awakened ones: at the target, or around `point`, or at
/// a box of `size` there.
void strike(State& state, const HitContext& context, Vec2 point, Vec2 size = {});
/// An agent's own strike. False if a wall is in the way.
bool strike_from(const Agent& agent, RuleIndex impact, Entity target, Vec2 point, Vec2 size = {});
/// Where the agent's strike at `point` lands: on the near side of a wall there, unless it is
/// lobbed.
Vec2 landing_point(const Agent& agent, Vec2 point, Cause cause);
std::uint32_t layers_hit(const State& state, const Blow& blow);

// damage.cpp: what it does to them.
Fixed evaluate(State& state, const Formula& formula, const HitContext& context);
/// Has the impact land on the context's target, with all the others of this tick.
void add_landing(State& state, const HitContext& context);
void land_together(State& state);

// buffs.cpp
void apply_buff(State& state, Entity bearer, RuleIndex type, const Blow& from);
void dispel(State& state, Entity bearer, Tags tags);
/// Returns how much of `damage` the bearer's shields took.
Fixed absorb(State& state, Entity bearer, Fixed damage);
Fixed shield_of(const State& state, Entity bearer);
void run_buffs(State& state);
void expire_buffs(State& state);

// projectiles.cpp
void launch(State& state, Projectile projectile, Entity owner);
void run_projectiles(State& state);
void run_areas(State& state);

// casts.cpp
const Cooldown* cooldown_of(const State& state, Entity unit, RuleIndex skill);
bool is_casting(const State& state, Entity unit, RuleIndex skill);
std::optional<Refusal> check_skill(const State& state, Entity unit, RuleIndex skill);
void start_cast(State& state, Entity unit, RuleIndex skill, Entity target, Vec2 point);
void interrupt(State& state, Entity unit);
void on_cast_closed(State& state, Entity id, const Cast& cast);
void close_ended_casts(State& state);
void run_casts(State& state);

// commands.cpp
std::optional<Refusal> check_command(const State& state, const Command& command);
void apply_commands(State& state, std::span<const Command> commands, const Players& players);

// unit_ai.cpp: what an AI does with its unit. Each returns `running` while there is more to do.
NodeStatus walk(Agent& agent, Vec2 goal, Fixed near_enough);
/// Walks, and when there is no way through, attacks the structures that are in it.
NodeStatus advance(Agent& agent, Vec2 goal, Fixed near_enough);
NodeStatus engage(Agent& agent, Entity target);
NodeStatus obey(Agent& agent);
/// Whether the agent's unit could cast the skill at `point` from where it stands.
bool skill_reaches(const Agent& agent, RuleIndex skill, Vec2 point);
/// Whether the agent's unit sees `point`, as one whose weapon lobs always does.
bool in_view(const Agent& agent, Vec2 point);

}  // namespace sim_bridge::battle::detail
