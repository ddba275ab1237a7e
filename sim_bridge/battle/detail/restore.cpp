#include <sim_bridge/battle/detail/systems.hpp>
#include <sim_bridge/state/errors.hpp>

#include <algorithm>
#include <string>

SIM_BRIDGE_COMPILE_STATE(sim_bridge::battle::detail::State);

namespace sim_bridge::battle::detail {
namespace {

/// Checks all that the systems take for granted, since a snapshot may be from a file or an edit.
class StateValidator {
public:
    explicit StateValidator(const State& state) : state_(state), rules_(state.rules) {}

    uikit::Result<> run() {
        check(state_.units);
        check(state_.weapons);
        check(state_.projectiles);
        check(state_.areas);
        check(state_.buffs);
        check(state_.casts);
        check(state_.cooldowns);
        check(state_.cues);
        check(state_.scopes);
        check(state_.machines.stays());
        if (!invalid_.empty()) return bad_data(invalid_ + " does not fit this battle's rules");
        if (!scenario_fits())
            return make_error(ErrorCode::conflict, "the state is of another scenario");
        return {};
    }

private:
    template <class Record>
    void check(const EntityTable<Record>& table) {
        table.each([&](Entity id, const Record& record) {
            if (invalid_.empty() && !fits(record, state_.world.ties(id))) {
                invalid_ = state_.world.describe(id);
            }
        });
    }

    [[nodiscard]] bool scenario_fits() const {
        const Ties ties = state_.world.ties(state_.mode);
        return state_.scopes.contains(state_.mode) && !ties.owner && !ties.host &&
               accepts(rules_.script, state_.script) &&
               state_.winner.value_or(0) < rules_.teams.size() &&
               state_.map.width() == rules_.map.width() &&
               state_.map.height() == rules_.map.height() &&
               state_.loot.size() == rules_.items.size() &&
               state_.dropped.size() == rules_.teams.size() * rules_.items.size();
    }

    [[nodiscard]] bool accepts(RuleIndex tree, std::span<const std::uint32_t> cursor) const {
        return tree == no_rule || rules_.trees[tree].accepts(cursor);
    }
    [[nodiscard]] bool is_unit(Entity id) const { return state_.units.contains(id); }
    [[nodiscard]] bool made_by_a_tree(Ties ties) const {
        return !ties.host && (is_unit(ties.owner) || state_.casts.contains(ties.owner) ||
                              ties.owner == state_.mode);
    }
    [[nodiscard]] bool fits(const Blow& blow) const { return blow.impact < rules_.impacts.size(); }

    [[nodiscard]] bool fits(const Unit& unit, Ties ties) const {
        return unit.type < rules_.units.size() && unit.team < rules_.teams.size() &&
               accepts(rules_.units[unit.type].ai, unit.ai) &&
               state_.map.contains(tile_at(unit.position)) &&
               (unit.order.verb != Verb::cast || unit.order.skill < rules_.skills.size()) &&
               (ties.owner ? made_by_a_tree(ties) : !ties.host);
    }
    [[nodiscard]] bool fits(const Weapon& weapon, Ties ties) const {
        return weapon.type < rules_.weapons.size() && is_unit(ties.owner) && !ties.host &&
               weapon.awakening <= rules_.weapons[weapon.type].awakenings.size();
    }
    [[nodiscard]] bool fits(const Projectile& shot, Ties ties) const {
        return shot.type < rules_.projectiles.size() && fits(shot.blow) && made_by_a_tree(ties);
    }
    [[nodiscard]] bool fits(const Area& area, Ties ties) const {
        return fits(area.blow) && made_by_a_tree(ties);
    }
    [[nodiscard]] bool fits(const Buff& buff, Ties ties) const {
        return buff.type < rules_.buffs.size() && !ties.owner && is_unit(ties.host);
    }
    [[nodiscard]] bool fits(const Cast& cast, Ties ties) const {
        return cast.skill < rules_.skills.size() && is_unit(ties.owner) && !ties.host &&
               accepts(rules_.skills[cast.skill].tree, cast.cursor);
    }
    [[nodiscard]] bool fits(const Cooldown& cooldown, Ties /*ties*/) const {
        return cooldown.skill < rules_.skills.size();
    }
    [[nodiscard]] bool fits(const Cue& cue, Ties /*ties*/) const {
        return cue.name < rules_.cues.size();
    }
    [[nodiscard]] bool fits(const Scope& scope, Ties /*ties*/) const {
        if (scope.purpose == Purpose::equipment) return scope.what < state_.setup.equipment.size();
        if (scope.purpose == Purpose::weapon) return scope.what < rules_.weapons.size();
        if (scope.purpose == Purpose::skill) return scope.what < rules_.skills.size();
        return scope.purpose != Purpose::awakening ||
               (scope.what < rules_.weapons.size() &&
                scope.awakening < rules_.weapons[scope.what].awakenings.size());
    }
    [[nodiscard]] bool fits(const StateMachines<Activity>::Stay& /*stay*/, Ties ties) const {
        return !ties.owner && is_unit(ties.host);
    }

    const State& state_;
    const Rules& rules_;
    std::string invalid_;
};

}  // namespace

uikit::Result<> State::after_restore() {
    if (uikit::Result<> linked = world.relink(); !linked) return linked;
    if (uikit::Result<> valid = StateValidator(*this).run(); !valid) return valid;

    scratch.terrain.copy_walls(map);
    scratch.perception.forget_map();
    restore_causes(*this);
    // A step that threw may have left these.
    scratch.landings.clear();
    scratch.deaths.clear();
    scratch.leaving.clear();
    std::ranges::fill(scratch.unit_count, 0);
    units.each([&](Entity id, Unit& unit) {
        const auto* stay = machines.current(id);
        unit.activity = stay != nullptr ? stay->state : Activity::idle;
        unit.casts = 0;
        if (unit.activity != Activity::dead) ++unit_count(unit.team, unit.type);
        attributes.refresh(id);
    });
    casts.each([&](Entity id, const Cast&) { ++units[world.ties(id).owner].casts; });
    buffs.each([&](Entity id, const Buff& buff) {
        if (buff.shield > 0) units[world.ties(id).host].ever_shielded = true;
    });
    weapons.each([&](Entity id, const Weapon&) { attributes.refresh(id); });
    projectiles.each([&](Entity id, const Projectile&) { attributes.refresh(id); });
    return {};
}

}  // namespace sim_bridge::battle::detail
