#include <sim_bridge/battle/totals.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace sim_bridge::battle {
namespace {

template <class Rule>
std::vector<Total> blank_totals(const std::vector<TeamRule>& teams, const std::vector<Rule>& list) {
    std::vector<Total> totals;
    totals.reserve((teams.size() + 1) * (list.size() + 1));
    for (std::size_t team = 0; team <= teams.size(); ++team) {
        const Name* team_name = team < teams.size() ? &teams[team].name : nullptr;
        for (const Rule& rule : list) totals.push_back({team_name, &rule.name});
        totals.push_back({team_name, nullptr});
    }
    return totals;
}

}  // namespace

Totals::Totals(SharedRules rules)
    : rules_(rules ? std::move(rules) : std::make_shared<Rules>()),
      totals_{blank_totals(rules_->teams, rules_->units),
              blank_totals(rules_->teams, rules_->weapons),
              blank_totals(rules_->teams, rules_->skills)} {}

void Totals::meet_units(const Battle& battle) {
    const auto remember = [&](const UnitView& unit) {
        const auto type = static_cast<RuleIndex>(unit.rule - battle.rules().units.data());
        known_.push_back({unit.id, unit.team, type});
    };
    if (known_.empty()) {
        battle.each_unit(remember);
        std::ranges::sort(known_, {}, [](const KnownUnit& unit) { return unit.id.generation; });
        return known_.reserve(2 * known_.size() + 256);
    }
    for (const Event& event : battle.events()) {
        const auto* spawned = std::get_if<Spawned>(&event);
        if (const auto unit = battle.unit(spawned != nullptr ? spawned->unit : Entity{}))
            remember(*unit);
    }
}

void Totals::add(const Battle& battle) {
    const Rules& rules = battle.rules();
    if (!UIKIT_EXPECT(rules.units.size() == rules_->units.size() &&
                          rules.weapons.size() == rules_->weapons.size() &&
                          rules.skills.size() == rules_->skills.size() &&
                          rules.teams.size() == rules_->teams.size(),
                      "Totals::add: the battle has other rules; make new totals for it")) {
        return;
    }
    meet_units(battle);
    for (const Event& event : battle.events()) {
        if (const auto* hit = std::get_if<Hit>(&event)) {
            credit(hit->source, hit->cause, {.damage = hit->amount});
        } else if (const auto* healed = std::get_if<Healed>(&event)) {
            credit(healed->source, healed->cause, {.healing = healed->amount});
        } else if (const auto* died = std::get_if<Died>(&event)) {
            if (died->source) credit(died->source, died->cause, {.kills = 1});
        }
    }
}

void Totals::credit(Entity source, Cause cause, const Total& more) {
    const auto found = std::ranges::lower_bound(
        known_, source.generation, {}, [](const KnownUnit& unit) { return unit.id.generation; });
    const KnownUnit unit = found != known_.end() && found->id == source ? *found : KnownUnit{};
    const auto add_under = [&](By by, RuleIndex rule) {
        std::vector<Total>& totals = totals_[static_cast<std::size_t>(by)];
        const std::size_t teams = rules_->teams.size();
        const std::size_t per_team = totals.size() / (teams + 1);
        Total& total = totals[std::min<std::size_t>(unit.team, teams) * per_team +
                              std::min<std::size_t>(rule, per_team - 1)];
        total.damage += more.damage;
        total.healing += more.healing;
        total.kills += more.kills;
    };
    add_under(By::unit, unit.type);
    if (cause.weapon != no_rule) {
        add_under(By::weapon, cause.weapon);
    } else {
        add_under(By::skill, cause.skill);
    }
}

std::vector<Total> Totals::rows(By by) const {
    std::vector<Total> found;
    for (const Total& total : totals_[static_cast<std::size_t>(by)]) {
        if (total.damage != 0 || total.healing != 0 || total.kills != 0) found.push_back(total);
    }
    for (auto first = found.begin(); first != found.end();) {
        const auto end = std::find_if(first, found.end(),
                                      [&](const Total& row) { return row.team != first->team; });
        std::ranges::stable_sort(first, end, std::greater(), &Total::damage);
        first = end;
    }
    return found;
}

}  // namespace sim_bridge::battle
