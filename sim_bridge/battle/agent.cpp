#include <sim_bridge/battle/agent.hpp>

#include <sim_bridge/battle/detail/systems.hpp>
#include <sim_bridge/state/errors.hpp>

namespace sim_bridge::battle {
namespace {

bool is_impact(const Rules& rules, RuleIndex impact) {
    return UIKIT_EXPECT(impact < rules.impacts.size(),
                        concat("Agent::strike: there is no impact ", impact, "; use find_rule"));
}

bool can_enter(const Rules& rules, const Squad& squad) {
    const bool armed_well = squad.weapon == no_rule ||
                            (squad.weapon < rules.weapons.size() &&
                             squad.awakening <= rules.weapons[squad.weapon].awakenings.size());
    return squad.unit < rules.units.size() && squad.team < rules.teams.size() && armed_well &&
           squad.size.x >= 0 && squad.size.y >= 0;
}

}  // namespace

const Battle& Agent::battle() const noexcept {
    return *state.scratch.battle;
}

void* Agent::find_addon(const char* tag) const {
    void* found = state.find_addon(tag);
    UIKIT_ASSERT(found, "Agent::addon: the battle is not a BattleWith of this type");
    return found;
}

// NOLINTBEGIN(readability-make-member-function-const): a condition's const agent must not act
uikit::Random& Agent::random() noexcept {
    return state.random;
}

Blackboard& Agent::blackboard() noexcept {
    return state.blackboard;
}

Agent Agent::acting_for(Entity id) {
    if (living(state, id) == nullptr) return scenario_agent(state);
    detail::Unit& other = state.units[id];
    return {state, id, &other, id, other.team, other.target, other.position};
}

bool Agent::strike(RuleIndex impact, Entity victim) {
    const detail::Unit* struck = living(state, victim);
    return is_impact(state.rules, impact) && struck != nullptr &&
           detail::strike_from(*this, impact, victim, struck->position);
}

bool Agent::strike(RuleIndex impact, Vec2 place) {
    return is_impact(state.rules, impact) && detail::strike_from(*this, impact, {}, place);
}

NodeStatus Agent::walk_to(Vec2 goal) {
    return unit != nullptr ? detail::walk(*this, goal, Fixed::ratio(1, 4)) : NodeStatus::failure;
}

NodeStatus Agent::fight(Entity enemy) {
    return unit != nullptr ? detail::engage(*this, enemy) : NodeStatus::failure;
}

std::uint32_t Agent::spawn(const Squad& squad) {
    if (!UIKIT_EXPECT(can_enter(state.rules, squad),
                      "Agent::spawn: the squad's size is negative, or the rules lack its unit, "
                      "team, weapon or awakening; use find_rule")) {
        return 0;
    }
    return detail::spawn(state, squad);
}

void Agent::win(Team winner) {
    if (UIKIT_EXPECT(winner < state.rules.teams.size(),
                     concat("Agent::win: there is no team ", int{winner}))) {
        declare_winner(state, winner);
    }
}
// NOLINTEND(readability-make-member-function-const)

}  // namespace sim_bridge::battle
