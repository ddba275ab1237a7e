#include <sim_bridge/sim/names.hpp>

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle/detail/state.hpp>
#include <sim_bridge/state/errors.hpp>

#include <map>

// What the numbers in a battle's state, events, commands and setup stand for.
namespace sim_bridge::battle {
namespace {

/// Names a list of rules, and says which fields hold its rows.
void name_rules(Names& names, const std::string& table, const auto& rules,
                std::initializer_list<std::string_view> fields, std::int64_t none = no_rule) {
    names.table(table, rules, [](const auto& rule) { return rule.name.english; });
    names.fields(fields, {.row_of = table, .none = none});
}

/// A field's meaning while the record's field `when` has one value.
Meaning only_when(std::string when, auto is, Meaning meaning) {
    meaning.when = std::move(when);
    meaning.is = static_cast<std::int64_t>(is);
    return meaning;
}

void name_entities(Names& names, const Rules& rules) {
    name_entity_table(names, "units",
                      {.name = "type",
                       .position = "position",
                       .team = "team",
                       .lanes = {"order.verb", "target", "ai"}});
    name_entity_table(names, "projectiles",
                      {.name = "type", .position = "position", .team = "blow.team"});
    name_entity_table(names, "areas",
                      {.name = "{blow.impact} area", .position = "position", .team = "blow.team"});
    name_state_machines(names, "machines");
    name_attributes(names, "attributes", rules.attributes);
    name_entity_table(names, "buffs", {.name = "type", .team = "team", .host_lane = "buffs"});
    name_entity_table(names, "casts",
                      {.name = "{skill} cast", .host = "owner", .host_lane = "casts"});
    name_entity_table(names, "weapons", {.name = "type"});
    name_entity_table(names, "cooldowns", {.name = "{skill} cooldown"});
    name_entity_table(names, "cues", {.name = "{name} cue"});
    name_entity_table(names, "scopes", {.name = "{what} {purpose}"});
    name_blackboard(names, "blackboard", rules.keys);
    name_routes(names);
    names.fields({"Unit.ends", "Area.ends", "Buff.ends", "Scope.ends"}, {.none = 0});
}

void name_content(Names& names, const Rules& rules) {
    name_rules(names, "unit types", rules.units, {"Unit.type", "Spawned.type", "Died.type"});
    name_rules(names, "weapon types", rules.weapons, {"Weapon.type"});
    name_rules(names, "projectile types", rules.projectiles, {"Projectile.type"});
    name_rules(names, "buff types", rules.buffs, {"Buff.type", "BuffChanged.buff"});
    name_rules(names, "impacts", rules.impacts, {"Blow.impact", "Hit.impact", "Healed.impact"});
    name_rules(names, "formulas", rules.formulas, {"Working.formula"});
    name_rules(names, "skills", rules.skills,
               {"Order.skill", "Cast.skill", "Cooldown.skill", "CastChanged.skill"});
    name_rules(names, "teams", rules.teams,
               {"Unit.team", "Blow.team", "Buff.team", "Died.team", "Ended.winner", "State.winner",
                "Command.team", "Equipment.team", "Setup.player_teams", "PlayerLeft.team",
                "PlayerJoined.team"},
               max_teams);
    names.table("cue names", rules.cues);
    names.field("Cue.name", {.row_of = "cue names"});
    names.table("signal names", rules.signals);
    names.field("Signal.name", {.row_of = "signal names"});
}

/// The fields whose meaning depends on another.
void name_variable_fields(Names& names, const Setup& setup) {
    using detail::Purpose;
    const auto row_of = [](const char* table) { return Meaning{.row_of = table, .none = no_rule}; };
    names.fields({"Command.what", "Scope.what"}, {.none = no_rule});
    names.field("Command.what", only_when("verb", Verb::cast, row_of("skills")));
    names.field("Command.what", only_when("verb", Verb::signal, row_of("signal names")));
    names.table("equipment", setup.equipment, &Equipment::name);
    names.field("Scope.what", only_when("purpose", Purpose::equipment, row_of("equipment")));
    names.field("Scope.what", only_when("purpose", Purpose::awakening, row_of("weapon types")));
    names.field("Scope.what", only_when("purpose", Purpose::weapon, row_of("weapon types")));
    names.field("Scope.what", only_when("purpose", Purpose::skill, row_of("skills")));

    const std::vector<FormulaRule>& formulas = setup.rules->formulas;
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        const std::string table = "inputs of " + in_quotes(formulas[i].name.id);
        names.table(table, formulas[i].formula.inputs(), &Formula::Input::name);
        names.field("Working.inputs", only_when("formula", i, {.indexed_by = table}));
    }
}

void name_cursors(Names& names, const Rules& rules) {
    std::map<RuleIndex, Meaning> cursors{{no_rule, {.none = 0, .first_only = true}}};
    const auto cursor_of = [&](RuleIndex tree) {
        if (!cursors.contains(tree)) cursors[tree] = name_tree_cursor(names, rules.trees[tree]);
        return cursors[tree];
    };
    for (std::size_t type = 0; type < rules.units.size(); ++type) {
        names.field("Unit.ai", only_when("type", type, cursor_of(rules.units[type].ai)));
    }
    for (std::size_t skill = 0; skill < rules.skills.size(); ++skill) {
        names.field("Cast.cursor", only_when("skill", skill, cursor_of(rules.skills[skill].tree)));
    }
    names.field("State.script", cursor_of(rules.script));
}

void name_loot(Names& names, const Rules& rules) {
    std::vector<std::string> drops;
    for (const TeamRule& team : rules.teams) {
        for (const std::string& item : rules.items) {
            drops.push_back(concat(item, " from ", team.name.english));
        }
    }
    names.table("drops", drops);
    names.field("State.dropped", {.indexed_by = "drops"});
    names.table("items", rules.items);
    names.field("State.loot", {.indexed_by = "items"});
}

}  // namespace

void Battle::declare_names(Names& names) const {
    name_entities(names, rules());
    name_content(names, rules());
    name_variable_fields(names, setup());
    name_cursors(names, rules());
    name_loot(names, rules());
}

}  // namespace sim_bridge::battle
