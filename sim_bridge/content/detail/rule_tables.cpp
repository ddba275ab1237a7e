#include <sim_bridge/battle/rule_parsing.hpp>
#include <sim_bridge/content/detail/changes.hpp>
#include <sim_bridge/content/detail/loader.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/tables/load.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <utility>

// The tables of a rules folder. The schemas check types, ranges and references.
namespace sim_bridge::battle::detail {
namespace {

using uikit::tables::Cell;
using uikit::tables::Column;
using uikit::tables::Row;
using uikit::tables::Schema;
using uikit::tables::Type;

Column text_column(std::string name, bool required = false) {
    return {.name = std::move(name), .type = Type::text, .required = required};
}
Column number_column(std::string name, std::int64_t most) {
    return {
        .name = std::move(name), .type = Type::number, .default_value = 0, .min = 0, .max = most};
}
Column count_column(std::string name, int least, int most) {
    return {.name = std::move(name),
            .type = Type::integer,
            .default_value = least,
            .min = least,
            .max = most};
}
Column flag_column(std::string name, const char* usual) {
    return {.name = std::move(name), .type = Type::boolean, .default_value = usual};
}
Column choice_column(std::string name, std::vector<std::string> values) {
    return {.name = std::move(name),
            .type = Type::enumeration,
            .default_value = values[0],
            .values = values};
}
Column reference_column(std::string name, std::string target, bool required = false) {
    return {.name = std::move(name),
            .type = Type::reference,
            .required = required,
            .target = std::move(target)};
}

Schema table_schema(const std::string& name, std::vector<Column> columns, bool keyed = true) {
    columns.insert(columns.begin(), text_column("name"));
    if (keyed) columns.insert(columns.begin(), text_column("id"));
    return {.name = name,
            .file = name + ".csv",
            .key = keyed ? "id" : "",
            .columns = std::move(columns),
            .other_columns = uikit::tables::OtherColumns::refuse};
}

/// The first so many tables have a column for each attribute.
constexpr std::size_t attribute_tables = 3;

std::vector<Schema> own_schemas(const Loader& loader) {
    Column skills = reference_column("skills", "skills");
    skills.list = true;
    std::vector schemas{
        table_schema("units",
                     {choice_column("role", {"melee", "ranged", "healer", "summoner", "structure"}),
                      {.name = "radius",
                       .type = Type::number,
                       .default_value = "0.5",
                       .min = "0.05",
                       .max = 8},
                      reference_column("weapon", "weapons"),
                      text_column("ai"),
                      skills,
                      text_column("immune"),
                      text_column("loot")}),
        table_schema("weapons", {reference_column("projectile", "projectiles"),
                                 reference_column("impact", "impacts", true)}),
        table_schema("projectiles", {choice_column("flight", {"homing", "straight", "lobbed"})}),
        table_schema("awakenings",
                     {reference_column("weapon", "weapons", true), count_column("level", 1, 16),
                      text_column("modifiers"), reference_column("impact", "impacts")},
                     false),
        table_schema(
            "impacts",
            {choice_column("affects", {"enemies", "allies", "all"}), number_column("radius", 4096),
             number_column("power", 1'000'000'000), text_column("dispels"), text_column("damage"),
             text_column("heal"), flag_column("interrupts", "false"),
             reference_column("buff", "buffs"), text_column("chance")}),
        table_schema("buffs",
                     {text_column("tags"), number_column("duration", max_seconds),
                      number_column("period", max_seconds), reference_column("impact", "impacts"),
                      count_column("max_stacks", 1, 100),
                      choice_column("refresh", {"restart", "extend", "keep"}),
                      flag_column("per_source", "false"), text_column("modifiers"),
                      number_column("shield", 1'000'000'000), text_column("immune")}),
        table_schema("skills",
                     {choice_column("aim", {"self", "enemy", "ally", "point"}),
                      number_column("range", 4096), number_column("cooldown", max_seconds),
                      count_column("uses", 0, 10'000), flag_column("interruptible", "true"),
                      text_column("tree"), flag_column("lobs", "false")}),
    };
    for (Schema& schema : schemas) {
        for (const std::string& language : loader.languages)
            schema.columns.push_back(text_column("name_" + language));
    }
    return schemas;
}

/// Content may have an attribute of its own by the name of the weapons' column, and then keeps it.
bool declares_lobs(const Rules& rules) {
    return std::ranges::any_of(rules.attributes, [](const AttributeRule& rule) {
        return uikit::detail::same_name(rule.name, "lobs");
    });
}

class TableReader {
public:
    explicit TableReader(Loader& loader) : loader_(loader), rules_(loader.rules) {}

    void read(const uikit::tables::TableSet& tables) {
        for (const Row row : tables["buffs"]) rules_.buffs.push_back({.tags = tags(row["tags"])});
        for (const Row row : tables["impacts"]) rules_.impacts.push_back(impact(row));
        for (const Row row : tables["buffs"]) rules_.buffs[row.index()] = buff(row);
        for (const Row row : tables["projectiles"]) rules_.projectiles.push_back(projectile(row));
        for (const Row row : tables["weapons"])
            rules_.weapons.push_back(weapon(row, tables["awakenings"]));
        for (const Row row : tables["skills"]) rules_.skills.push_back(skill(row));
        for (const Row row : tables["units"]) rules_.units.push_back(unit(row));
    }

private:
    void refuse(const Cell& cell, std::string cause) {
        loader_.read.add(cell.place(), std::move(cause));
    }

    [[nodiscard]] Name name(const Row& row, std::string_view id) const {
        return loader_.name(
            id, [&](const std::string& column) { return std::string(row[column].text()); });
    }
    [[nodiscard]] Name name(const Row& row) const { return name(row, row["id"].text()); }
    static RuleIndex target(const Cell& cell) {
        return cell.empty() ? no_rule : static_cast<RuleIndex>(cell.target().index());
    }
    /// What was parsed from a cell. A failure is noted at the cell, and gives an empty value.
    template <class T>
    T take(const Cell& cell, uikit::Result<T> parsed) {
        return loader_.read.take(cell.place(), std::move(parsed)).value_or(T{});
    }

    Fixed number(const Cell& cell) { return take(cell, parse_fixed(cell.to_string())); }
    std::uint32_t ticks(const Cell& cell) { return seconds_to_ticks(number(cell)); }
    RuleIndex formula(const Cell& cell) {
        if (cell.empty()) return no_rule;
        return take(cell, find_rule(rules_.formulas, cell.text(), "formula"));
    }
    Tags tags(const Cell& cell) {
        Tags set = 0;
        for (const std::string_view tag : split_list(cell.text())) {
            set |= 1U << take(cell, intern_word(rules_.tags, tag, "tags", 32));
        }
        return set;
    }
    /// Tags that some buff has, so that a misspelt immunity is not silently none.
    Tags known_tags(const Cell& cell) {
        const std::vector<std::string_view> known(rules_.tags.begin(), rules_.tags.end());
        Tags set = 0;
        for (const std::string_view tag : split_list(cell.text())) {
            set |= 1U << take(cell, find_id(known, tag, "buff with the tag"));
        }
        return set;
    }

    std::vector<Fixed> base_values(const Row& row) {
        std::vector<Fixed> base;
        for (const AttributeRule& rule : rules_.attributes) {
            const Cell cell = row[rule.name];
            const BoardValue& initial = rules_.keys.rules()[base.size()].initial;
            if (rule.is_flag) {
                base.emplace_back(
                    (cell.empty() ? *std::get_if<bool>(&initial) : cell.boolean()) ? 1 : 0);
                continue;
            }
            base.push_back(cell.empty() ? *std::get_if<Fixed>(&initial) : number(cell));
            if (base.back() < rule.lowest)
                refuse(cell, "it must be at least " + to_string(rule.lowest));
            if (base.back() > rule.highest)
                refuse(cell, "it must be at most " + to_string(rule.highest));
        }
        return base;
    }

    ImpactRule impact(const Row& row) {
        ImpactRule rule{.name = name(row),
                        .affects = static_cast<ImpactRule::Side>(row["affects"].choice()),
                        .radius = number(row["radius"]),
                        .power = number(row["power"]),
                        .dispels = known_tags(row["dispels"]),
                        .damage = formula(row["damage"]),
                        .heal = formula(row["heal"]),
                        .interrupts = row["interrupts"].boolean(),
                        .buff = target(row["buff"])};
        if (const Cell chance = row["chance"]; !chance.empty()) {
            rule.chance = take(chance, parse_percent(chance.text()));
            if (rule.chance < Percent{} || rule.chance > Percent::whole(100)) {
                refuse(chance, "a chance is from 0% to 100%, written as 25% or 0.25");
            }
        }
        return rule;
    }

    BuffRule buff(const Row& row) {
        BuffRule rule{.name = name(row),
                      .tags = rules_.buffs[row.index()].tags,
                      .duration = ticks(row["duration"]),
                      .period = ticks(row["period"]),
                      .impact = target(row["impact"]),
                      .max_stacks = static_cast<std::uint16_t>(row["max_stacks"].integer()),
                      .refresh = static_cast<BuffRule::Refresh>(row["refresh"].choice()),
                      .per_source = row["per_source"].boolean(),
                      .shield = number(row["shield"]),
                      .immune = known_tags(row["immune"])};
        for (const PartyModifier& each : modifiers(row["modifiers"], Party::shooter)) {
            rule.modifiers.push_back(each.modifier);
        }
        if ((rule.period == 0) != (rule.impact == no_rule)) {
            refuse(row["period"], "a buff has both a period and an impact, or neither");
        }
        return rule;
    }

    std::vector<PartyModifier> modifiers(const Cell& cell, Party last_allowed) {
        return take(cell, parse_modifiers(rules_, cell.text(), last_allowed));
    }

    ProjectileRule projectile(const Row& row) {
        ProjectileRule rule{name(row), base_values(row),
                            static_cast<ProjectileRule::Flight>(row["flight"].choice())};
        for (const Attribute needed : {attribute::speed, attribute::range}) {
            if (rule.base[needed.index] == 0) {
                refuse(row[rules_.attributes[needed.index].name],
                       "a projectile needs a speed and a range above 0");
            }
        }
        return rule;
    }

    WeaponRule weapon(const Row& row, const uikit::tables::Table& awakenings) {
        WeaponRule rule{name(row), base_values(row), target(row["projectile"]),
                        target(row["impact"])};
        rule.lobs = rule.projectile != no_rule &&
                    rules_.projectiles[rule.projectile].flight == ProjectileRule::Flight::lobbed;
        if (!declares_lobs(rules_) && !row["lobs"].empty()) rule.lobs = row["lobs"].boolean();
        const uikit::tables::Rows levels = awakenings.referring_to(row, "weapon");
        rule.awakenings.resize(levels.size());
        for (const Row each : levels) {
            const auto level = static_cast<std::size_t>(each["level"].integer());
            if (level > levels.size() || !rule.awakenings[level - 1].name.id.empty()) {
                refuse(each["level"], "a weapon's levels count from 1, with no gap and no repeat");
                continue;
            }
            rule.awakenings[level - 1] = {name(each, concat(rule.name.id, '_', level)),
                                          modifiers(each["modifiers"], Party::target),
                                          target(each["impact"])};
            const auto& given = rule.awakenings[level - 1].modifiers;
            if (rule.projectile == no_rule &&
                std::ranges::count(given, Party::projectile, &PartyModifier::party) != 0) {
                refuse(each["modifiers"], "this weapon has no projectile to change");
            }
        }
        return rule;
    }

    SkillRule skill(const Row& row) {
        const Cell tree = row["tree"].empty() ? row["id"] : row["tree"];
        loader_.tree_references.push_back(
            {std::string(tree.text()), tree.place(), false, row.index()});
        return {.name = name(row),
                .aim = static_cast<SkillRule::Aim>(row["aim"].choice()),
                .range = number(row["range"]),
                .cooldown = ticks(row["cooldown"]),
                .uses = static_cast<std::uint16_t>(row["uses"].integer()),
                .interruptible = row["interruptible"].boolean(),
                .lobs = row["lobs"].boolean()};
    }

    UnitRule unit(const Row& row) {
        if (const Cell ai = row["ai"]; !ai.empty()) {
            loader_.tree_references.push_back(
                {std::string(ai.text()), ai.place(), true, row.index()});
        }
        UnitRule rule{.name = name(row),
                      .role = static_cast<UnitRule::Role>(row["role"].choice()),
                      .radius = number(row["radius"]),
                      .base = base_values(row),
                      .weapon = target(row["weapon"]),
                      .immune = known_tags(row["immune"]),
                      .loot = take(row["loot"], parse_drops(rules_, row["loot"].text()))};
        for (const Cell known : row["skills"]) rule.skills.push_back(target(known));
        return rule;
    }

    Loader& loader_;
    Rules& rules_;
};

}  // namespace

bool is_own_column(const Loader& loader, std::string_view name) {
    const std::vector<Schema> schemas = own_schemas(loader);
    for (const Schema& schema : std::span(schemas).first(attribute_tables)) {
        for (const Column& column : schema.columns) {
            if (uikit::detail::same_name(column.name, name)) return true;
        }
    }
    return false;
}

void read_rule_tables(Loader& loader) {
    std::vector<Schema> schemas = own_schemas(loader);
    for (Schema& schema : std::span(schemas).first(attribute_tables)) {
        for (const AttributeRule& rule : loader.rules.attributes) {
            schema.columns.push_back(
                {.name = rule.name, .type = rule.is_flag ? Type::boolean : Type::number});
        }
    }
    for (Schema& schema : schemas) {
        if (schema.name == "weapons" && !declares_lobs(loader.rules))
            schema.columns.push_back({.name = "lobs", .type = Type::boolean});
        schema.file = loader.folder + loader.rules_folder + schema.file;
        schema.format.encoding = loader.table_encoding;
    }

    const auto parse = [&](uikit::tables::FileSource source) {
        return uikit::tables::parse_tables(
            source, schemas, {.limits = {.max_rows = max_rows, .max_cells = 128 * max_rows}});
    };
    const auto path_of = [&](const Schema& schema) {
        return schema.file.substr(loader.folder.size());
    };
    auto tables = parse([&](const Schema& schema) { return loader.bytes_of(path_of(schema)); });
    if (!tables) return loader.read.add(tables.error());

    if (const auto changed = changed_tables(loader, *tables); !changed.empty()) {
        tables = parse([&](const Schema& schema) -> uikit::Result<std::string> {
            const auto text = changed.find(schema.name);
            return text != changed.end() ? text->second
                                         : loader.rules.sources.files[path_of(schema)];
        });
        if (!tables) return loader.read.add(tables.error());
    }
    if (loader.read.empty()) TableReader(loader).read(*tables);
}

}  // namespace sim_bridge::battle::detail
