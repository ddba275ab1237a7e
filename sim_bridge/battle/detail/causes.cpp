#include <sim_bridge/battle/detail/systems.hpp>

// A projectile, an area or a buff remembers the weapon or skill that made it. In the state that is
// a scope which it owns, or for a weapon's own shot, the weapon. Its record keeps a copy at hand.
namespace sim_bridge::battle::detail {

void record_cause(State& state, Entity id, Cause cause) {
    if (plays_as_1_0(state)) return;
    state.world.close_if(state.world.owned(id), [&](Entity owned) {
        const Scope* scope = state.scopes.find(owned);
        return scope != nullptr &&
               (scope->purpose == Purpose::weapon || scope->purpose == Purpose::skill);
    });
    if (cause.weapon != no_rule) {
        state.scopes.create({Purpose::weapon, cause.weapon}, {.owner = id});
    } else if (cause.skill != no_rule) {
        state.scopes.create({Purpose::skill, cause.skill}, {.owner = id});
    }
}

void restore_causes(State& state) {
    state.projectiles.each([&](Entity, Projectile& shot) {
        shot.blow.cause = cause_of_weapon(state, shot.blow.weapon);
    });
    state.scopes.each([&](Entity id, const Scope& scope) {
        if (scope.purpose != Purpose::weapon && scope.purpose != Purpose::skill) return;
        const Cause cause = scope.purpose == Purpose::weapon ? Cause{.weapon = scope.what}
                                                             : Cause{.skill = scope.what};
        const Entity owner = state.world.ties(id).owner;
        if (Projectile* shot = state.projectiles.find(owner)) shot->blow.cause = cause;
        if (Area* area = state.areas.find(owner)) area->blow.cause = cause;
        if (Buff* buff = state.buffs.find(owner)) buff->cause = cause;
    });
}

}  // namespace sim_bridge::battle::detail
