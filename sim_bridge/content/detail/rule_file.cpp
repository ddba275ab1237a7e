#include <sim_bridge/battle/rule_parsing.hpp>
#include <sim_bridge/content/detail/loader.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

// rules.json: attributes, keys, formulas, modes and the list of tree files.
namespace sim_bridge::battle::detail {
namespace {

using uikit::detail::Json;

constexpr std::size_t max_attributes = 64;

/// The members of one of the file's sections, which may be left out.
Json section(Loader& loader, Json root, std::string_view name, std::size_t most = max_rows) {
    const Json found = root.find(name);
    if (!loader.read.object(found)) return {};
    if (found.size() <= most) return found;
    loader.read.refuse(found, concat("there may be at most ", most, ' ', name));
    return {};
}

bool declare_key(Loader& loader, Json member, const BoardValue& initial, bool derived) {
    const std::string_view name = member.key();
    const bool spellable = !name.empty() && std::all_of(name.begin(), name.end(), [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || static_cast<unsigned char>(c) >= 0x80;
    });
    if (!spellable) {
        loader.read.add(member.key_place(), "a key's name may hold only letters, digits and _");
        return false;
    }
    return loader.read
        .take(member.key_place(), loader.rules.keys.declare({std::string(name), initial, derived}))
        .has_value();
}

/// A value of the same type as `like`. No file can name an entity.
BoardValue read_value(LeafArgs& args, std::string_view key, const BoardValue& like) {
    if (std::holds_alternative<Fixed>(like)) return args.number(key, Fixed{});
    if (std::holds_alternative<bool>(like)) return args.boolean(key, false);
    if (std::holds_alternative<Vec2>(like)) return args.point(key, Vec2{});
    if (args.has(key)) args.refuse(key, "a key that holds an entity always starts empty");
    return like;
}

BoardValue read_initial(LeafArgs& args, std::size_t types) {
    constexpr std::array<std::string_view, 4> names{"number", "flag", "entity", "point"};
    const std::array<BoardValue, 4> kinds{Fixed{}, false, Entity{}, Vec2{}};
    return read_value(args, "initial",
                      kinds[args.choice("type", std::span(names).first(types), 0)]);
}

void read_attribute(Loader& loader, Json member, LeafArgs& args) {
    const BoardValue initial = read_initial(args, 2);
    AttributeRule rule{std::string(member.key()), std::holds_alternative<bool>(initial)};
    if (const Fixed* number = std::get_if<Fixed>(&initial)) {
        rule.lowest = args.number("min", rule.lowest);
        rule.highest = args.number("max", rule.highest);
        if (*number < rule.lowest || *number > rule.highest) {
            args.refuse("initial", "the initial value must lie between min and max");
        }
    }
    const auto clashes = [&](const AttributeRule& other) {
        return uikit::detail::same_name(other.name, rule.name);
    };
    if (is_own_column(loader, rule.name) || std::ranges::any_of(loader.rules.attributes, clashes)) {
        loader.read.add(member.key_place(), "the tables already have a column of this name");
    } else if (declare_key(loader, member, initial, true)) {
        loader.rules.attributes.push_back(rule);
    }
}

/// A formula is a string, or an array of them with a step in each.
void read_formula(Loader& loader, Json member) {
    std::vector<Json> lines;
    std::string text;
    const auto take = [&](Json line) {
        const std::string_view part = loader.read.text(line).value_or("0");
        text += concat(part, '\n');
        lines.insert(lines.end(), 1 + static_cast<std::size_t>(std::ranges::count(part, '\n')),
                     line);
    };
    if (member.is_array()) {
        for (const Json line : member) take(line);
    } else {
        take(member);
    }
    if (!text.empty()) text.pop_back();

    uikit::Result<Formula> formula = parse_formula(loader.rules, text);
    if (!formula) {
        const uikit::Problem& problem = formula.error().problems().front();
        const auto line = static_cast<std::size_t>(problem.place.line - 1);
        loader.read.refuse(line < lines.size() ? lines[line] : member,
                           concat("at character ", problem.place.column, ": ", problem.cause));
    }
    loader.rules.formulas.push_back({Name{std::string(member.key()), std::string(member.key())},
                                     formula ? *std::move(formula) : Formula{}});
}

void read_languages(Loader& loader, Json list) {
    if (!loader.read.array(list)) return;
    if (list.size() > 32) return loader.read.refuse(list, "there may be at most 32 languages");
    loader.languages.clear();
    std::set<std::string> columns{""};  // as headings are matched
    for (const Json each : list) {
        const auto language = loader.read.text(each);
        if (!language) continue;
        if (columns.insert(uikit::detail::fold_name(*language)).second) {
            loader.languages.emplace_back(*language);
        } else {
            loader.read.expected(each, "a language that is not listed yet, such as \"fr\"");
        }
    }
}

void read_mode(Loader& loader, Json member, LeafArgs& args) {
    const Rules& rules = loader.rules;
    ModeRule mode{loader.name(member.key(), args), std::vector<RuleIndex>(rules.formulas.size())};
    std::iota(mode.formulas.begin(), mode.formulas.end(), RuleIndex{0});

    for (const Json swap : args.has("formulas") ? section(loader, member, "formulas") : Json{}) {
        const RuleIndex old =
            loader.read.take(swap.key_place(), find_rule(rules.formulas, swap.key(), "formula"))
                .value_or(no_rule);
        const auto name = loader.read.text(swap);
        if (!name) continue;
        const RuleIndex used =
            loader.read.take(swap, find_rule(rules.formulas, *name, "formula")).value_or(0);
        if (old != no_rule) mode.formulas[old] = used;
    }
    const Json values = args.has("keys") ? section(loader, member, "keys") : Json{};
    loader.members(values, [&](LeafArgs& given) {
        for (const Json value : values) {
            given.has(value.key());
            const RuleIndex key =
                loader.read.take(value.key_place(), rules.keys.resolve(value.key()))
                    .value_or(no_rule);
            if (key == no_rule) continue;
            const KeyRule& rule = rules.keys.rules()[key];
            if (rule.derived)
                given.refuse(value.key(), "a mode sets only keys declared under \"keys\"");
            mode.values.emplace_back(key, read_value(given, value.key(), rule.initial));
        }
    });
    loader.modes.push_back(std::move(mode));
}

}  // namespace

void read_rule_file(Loader& loader, Json root) {
    loader.read.object(root, {"version", "encoding", "attributes", "keys", "formulas", "modes",
                              "tree_files", "languages"});
    read_languages(loader, root.find("languages"));
    loader.table_encoding = loader.read.text(root.find("encoding")).value_or("");

    // Declaring the fields first, aside, keeps data from taking their names.
    Keys fields;
    declare_field_keys(fields);
    declare_own_attributes(loader.rules);
    for (const Json member : section(loader, root, "attributes", max_attributes)) {
        if (fields.resolve(member.key())) {
            loader.read.add(member.key_place(), "the battle has a key of this name already");
        } else {
            loader.members(member, [&](LeafArgs& args) { read_attribute(loader, member, args); });
        }
    }
    declare_field_keys(loader.rules.keys);
    for (const Json member : section(loader, root, "keys")) {
        loader.members(member, [&](LeafArgs& args) {
            declare_key(loader, member, read_initial(args, 4), false);
        });
    }

    for (const Json member : section(loader, root, "formulas", 1000)) read_formula(loader, member);
    for (const Json member : section(loader, root, "modes", 1000)) {
        loader.members(member, [&](LeafArgs& args) { read_mode(loader, member, args); });
    }

    const Json files = root.find("tree_files");
    if (files.size() > 1000) return loader.read.refuse(files, "there may be at most 1000 files");
    for (const Json file : loader.read.array(files) ? files : Json{}) {
        const auto path = loader.read.text(file);
        const Json trees = path ? loader.open(concat(loader.rules_folder, *path), file) : Json{};
        loader.tree_groups.push_back(sim_bridge::detail::trees_in_file(loader.read, trees));
    }
}

}  // namespace sim_bridge::battle::detail
