#include <sim_bridge/battle/events.hpp>

#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>

#include <array>
#include <span>

namespace sim_bridge::battle {
namespace {

/// An event may come from a file, so no index in it is trusted.
struct EventText {
    const Rules& rules;

    std::string operator()(const Spawned& event) const {
        return concat(who(event.unit), " (", name(rules.units, event.type), ") ",
                      event.source ? "is summoned by " + who(event.source) : "arrives");
    }
    std::string operator()(const Attacked& event) const {
        return concat(who(event.unit), " attacks ", who(event.target));
    }
    std::string operator()(const Hit& event) const {
        return concat(who(event.source), " hits ", who(event.unit), " for ", amount(event.amount),
                      event.absorbed > 0 ? concat(", ", amount(event.absorbed), " absorbed") : "",
                      " (", name(rules.impacts, event.impact), ')');
    }
    std::string operator()(const Healed& event) const {
        return concat(who(event.source), " heals ", who(event.unit), " for ", amount(event.amount),
                      " (", name(rules.impacts, event.impact), ')');
    }
    std::string operator()(const Died& event) const {
        return concat(who(event.unit), " (", name(rules.units, event.type), ") ",
                      event.source ? "is killed by " + who(event.source) : "dies");
    }
    std::string operator()(const CastChanged& event) const {
        constexpr std::array<std::string_view, 4> verbs{" casts ", " finishes ",
                                                        " fails to finish ", " is interrupted in "};
        return concat(who(event.unit), verbs[static_cast<std::size_t>(event.stage)],
                      name(rules.skills, event.skill));
    }
    std::string operator()(const BuffChanged& event) const {
        constexpr std::array<std::string_view, 6> verbs{" gains ",    " gains more ", " resists ",
                                                        " outlasts ", " is rid of ",  " uses up "};
        return concat(who(event.unit), verbs[static_cast<std::size_t>(event.stage)],
                      name(rules.buffs, event.buff), " from ", who(event.source));
    }
    std::string operator()(const Rejected& event) const {
        return concat("a command to ", who(event.command.unit),
                      " is rejected: ", to_string(event.reason));
    }
    std::string operator()(const Ended& event) const {
        if (!event.winner) return "the battle is drawn";
        return concat("the battle is won by ", name(rules.teams, *event.winner));
    }
    std::string operator()(const PlayerLeft& event) const {
        return concat("player ", int{event.player}, " leaves");
    }
    std::string operator()(const PlayerJoined& event) const {
        return concat("player ", int{event.player}, " joins");
    }

    static std::string who(Entity entity) {
        if (!entity) return "nobody";
        return table_of(entity) == 0 ? concat("unit ", slot_of(entity)) : "the scenario";
    }
    static std::string amount(Fixed value) { return to_string(value, 1); }
    template <class Rule>
    static std::string_view name(const std::vector<Rule>& list, RuleIndex index) {
        return index < list.size() ? std::string_view(list[index].name.english) : "unknown";
    }
};

}  // namespace

std::string_view to_string(Refusal refusal) noexcept {
    switch (refusal) {
        case Refusal::battle_over: return "the battle is over";
        case Refusal::unknown_verb: return "there is no such command";
        case Refusal::no_such_unit: return "the unit is dead or gone";
        case Refusal::not_your_unit: return "the unit is another team's";
        case Refusal::takes_no_orders: return "the unit cannot do that";
        case Refusal::outside_the_map: return "the place is outside the map";
        case Refusal::bad_target: return "the target is gone, on the wrong side, or cannot be hit";
        case Refusal::unknown_skill: return "the unit does not have that skill";
        case Refusal::cooling_down: return "the skill is cooling down";
        case Refusal::used_up: return "the skill is used up";
        case Refusal::cannot_cast: return "the unit cannot cast just now";
        case Refusal::unknown_signal: break;
    }
    return "there is no such signal";
}

std::vector<WorkingLine> explain(const Rules& rules, const Working& working) {
    if (working.formula >= rules.formulas.size()) return {};
    const Formula& formula = rules.formulas[working.formula].formula;
    return formula.explain(std::span(working.inputs).first(formula.inputs().size()));
}

std::string describe(const Rules& rules, const Event& event) {
    return std::visit(EventText{rules}, event);
}

}  // namespace sim_bridge::battle
