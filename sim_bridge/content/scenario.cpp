#include <sim_bridge/content/scenario.hpp>

#include <sim_bridge/battle/rule_parsing.hpp>
#include <sim_bridge/content/detail/changes.hpp>
#include <sim_bridge/content/detail/loader.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace sim_bridge {
namespace battle {
namespace {

using detail::Loader;
using uikit::detail::Json;

constexpr std::uint64_t max_file_bytes = 16U << 20U;
constexpr std::size_t max_changes = 100;

std::uint32_t read_seconds(LeafArgs& args, std::string_view key, std::int64_t usual) {
    const Fixed seconds = args.number(key, usual);
    if (args.has(key) && (seconds <= 0 || seconds > detail::max_seconds)) {
        args.refuse(key, concat("expected seconds above 0 and up to ", detail::max_seconds));
        return 0;
    }
    return detail::seconds_to_ticks(seconds);
}

void read_map(Loader& loader, Json map) {
    if (map.is_array() && map.size() == 2) {
        const auto side = [&](Json value) {
            return static_cast<std::int32_t>(
                loader.read.integer(value, 1, TileMap::max_side).value_or(1));
        };
        const std::int32_t width = side(*map.begin());
        loader.rules.map = TileMap(width, side(*++map.begin()));
        return;
    }
    if (!map.is_string())
        return loader.read.expected(map, "a .map file's path, or [width, height]");

    const std::string path(map.text());
    const uikit::Result<std::string> bytes = loader.bytes_of(path);
    if (!bytes) return loader.read.add(map.place(), bytes.error().message(), bytes.error().code());
    uikit::Result<TileMap> parsed = TileMap::parse(*bytes, loader.folder + path);
    if (!parsed) return loader.read.add(parsed.error());
    if (parsed->blocked(tile_at(parsed->standing_point({}))))
        loader.read.refuse(map, "the map has no open tile");
    loader.rules.map = *std::move(parsed);
}

void read_teams(Loader& loader, Json teams) {
    Rules& rules = loader.rules;
    if (!loader.read.object(teams)) return;
    if (teams.size() < 2 || teams.size() > max_teams) {
        return loader.read.refuse(teams, concat("a battle has from 2 to ", max_teams, " teams"));
    }
    for (const Json member : teams) {
        loader.members(member, [&](LeafArgs& args) {
            rules.teams.push_back(
                {.name = loader.name(member.key(), args),
                 .wins_alone = args.boolean("wins_alone", true),
                 .destroy = args.has("destroy")
                                ? rule_argument(args, "destroy", rules.units, "unit")
                                : no_rule,
                 .survive = read_seconds(args, "survive", 0),
                 .reward = detail::argument_or_refusal(
                     args, "reward", detail::parse_drops(rules, args.text("reward", "")))});
        });
    }
}

/// Not by their order in the file, which tools that sort keys would change.
void number_teams(Loader& loader, Json player) {
    std::vector<TeamRule>& teams = loader.rules.teams;
    std::sort(teams.begin(), teams.end(),
              [](const TeamRule& a, const TeamRule& b) { return a.name.id < b.name.id; });
    const auto id = loader.read.text(player);
    if (!id || teams.empty()) return;
    const auto first =
        teams.begin() + loader.read.take(player, find_rule(teams, *id, "team")).value_or(0);
    std::rotate(teams.begin(), first, first + 1);
}

void read_setting(Loader& loader, Json root) {
    Rules& rules = loader.rules;
    loader.members(root, [&](LeafArgs& args) {
        for (const char* key :
             {"version", "rules", "map", "teams", "player", "squads", "trees", "script"})
            args.has(key);
        const std::string& file = rules.sources.scenario;
        rules.name = loader.name(file.substr(0, file.rfind('.')), args);
        rules.time_limit = read_seconds(args, "time_limit", 600);
        const RuleIndex mode = rule_argument(args, "mode", loader.modes);
        if (mode != no_rule) rules.mode = loader.modes[mode];
    });
    read_map(loader, loader.read.require(root, "map"));
    read_teams(loader, loader.read.require(root, "teams"));
    number_teams(loader, root.find("player"));
}

void read_squads(Loader& loader, Json root) {
    Rules& rules = loader.rules;
    const Json squads = loader.read.require(root, "squads");
    if (!loader.read.array(squads)) return;
    std::uint64_t units = 0;
    for (const Json squad : squads) {
        loader.members(squad, [&](LeafArgs& args) {
            rules.squads.push_back(detail::read_squad(args, rules));
            units += rules.squads.back().count;
        });
    }
    if (units > max_units) {
        loader.read.refuse(squads, concat("a battle holds ", max_units, " units, not ", units));
    }
    if (!loader.read.empty()) return;

    for (std::size_t team = 0; team < rules.teams.size(); ++team) {
        const Json member = root.find("teams").find(rules.teams[team].name.id);
        const RuleIndex wanted = rules.teams[team].destroy;
        if (wanted != no_rule &&
            std::none_of(rules.squads.begin(), rules.squads.end(), [&](const Squad& squad) {
                return squad.unit == wanted && squad.team != team;
            })) {
            loader.read.refuse(
                member.find("destroy"),
                "no other team starts with such a unit, so this one would win at once");
        }
    }
}

void read_trees(Loader& loader, Json root) {
    Rules& rules = loader.rules;
    rules.signals = {"hit", "healed", "killed"};
    Leaves<Agent> leaves;
    detail::add_unit_leaves(leaves, rules);
    detail::add_skill_leaves(leaves, rules);
    detail::add_script_leaves(leaves, rules);
    if (rules.add_leaves != nullptr) rules.add_leaves(leaves, rules);
    loader.tree_groups.push_back(root.find("trees"));
    rules.trees = BehaviorTrees<Agent>(
        sim_bridge::detail::compile_trees(loader.read, loader.tree_groups, leaves.erased(),
                                          {.ticks_per_second = ticks_per_second,
                                           .cursor_words = detail::cursor_words,
                                           .leave_before_start = !rules.sources.plays_as_1_0}));
    if (!loader.read.empty()) return;

    for (const detail::TreeReference& reference : loader.tree_references) {
        const RuleIndex tree = find_tree(loader, reference.name, reference.place);
        (reference.by_unit ? rules.units[reference.row].ai : rules.skills[reference.row].tree) =
            tree;
        if (reference.by_unit && tree != no_rule &&
            rules.trees[tree].cursor_words() > detail::ai_cursor_words) {
            loader.read.add(reference.place,
                            concat("this tree needs a cursor of ", rules.trees[tree].cursor_words(),
                                   " words, and an AI has ", detail::ai_cursor_words,
                                   "; move some of it into a skill"));
        }
    }
    if (const auto script = loader.read.text(root.find("script"))) {
        rules.script = find_tree(loader, *script, root.find("script").place());
    }
}

void read_rules_folder(Loader& loader, Json root) {
    const Json reference = loader.read.require(root, "rules");
    const auto folder = loader.read.text(reference);
    if (!folder) return;
    loader.rules_folder = concat(*folder, folder->empty() || folder->ends_with('/') ? "" : "/");
    if (const Json file = loader.open(loader.rules_folder + "rules.json", reference,
                                      detail::rule_file_sections)) {
        detail::read_rule_file(loader, file);
    }
    if (loader.read.empty()) detail::read_rule_tables(loader);
}

/// `wanted` has all but the files, which the load reads and adds.
uikit::Result<SharedRules> load_from(detail::FileReader files, std::string folder, Sources wanted,
                                     AddLeaves add_leaves) {
    const auto rules = std::make_shared<Rules>();
    rules->sources = std::move(wanted);
    rules->add_leaves = add_leaves;
    Loader loader{files, std::move(folder), *rules};
    const Json root = loader.open(rules->sources.scenario, {}, detail::scenario_sections);
    for (const auto stage : {read_rules_folder, read_setting, read_squads, read_trees}) {
        if (loader.read.empty()) stage(loader, root);
    }
    if (loader.read.empty()) detail::refuse_stray_changes(loader);
    return loader.read.or_value<SharedRules>(rules);
}

/// Loads with only the first `changes` of the sources' changes.
uikit::Result<SharedRules> load_from_memory(const Sources& sources, std::size_t changes,
                                            AddLeaves add_leaves) {
    const auto read = [&](const std::string& file) -> uikit::Result<std::string> {
        const auto found = sources.files.find(file);
        if (found == sources.files.end())
            return uikit::Error(ErrorCode::not_found, {file}, "no such file is among the sources");
        if (found->second.size() > max_file_bytes)
            return uikit::Error(ErrorCode::too_large, {file}, "the file is larger than 16 MiB");
        return found->second;
    };
    Sources wanted{.scenario = sources.scenario,
                   .changes = sources.changes,
                   .plays_as_1_0 = sources.plays_as_1_0};
    wanted.changes.resize(changes);
    return load_from(read, "", std::move(wanted), add_leaves);
}

/// The lines of a changed file are nowhere that a person could look, so the change is the place.
uikit::Error blamed_on(const SetupChange& change, const uikit::Error& error) {
    std::vector<uikit::Problem> problems = error.problems();
    for (uikit::Problem& problem : problems) {
        problem.place = {.within = uikit::detail::printable(concat(change.path, '=', change.text))};
    }
    return uikit::Error(std::move(problems));
}

}  // namespace

uikit::Result<SharedRules> load_scenario(std::string_view path, AddLeaves add_leaves) {
    const std::string name = uikit::detail::to_utf8(uikit::detail::to_path(path).filename());
    const std::string folder(path.substr(0, path.size() - name.size()));
    const auto read = [&](const std::string& file) {
        const bool absolute = uikit::detail::to_path(file).is_absolute();
        return uikit::detail::read_file(absolute ? file : folder + file, max_file_bytes);
    };
    return load_from(read, folder, {.scenario = name}, add_leaves);
}

uikit::Result<SharedRules> parse_scenario(const Sources& sources, AddLeaves add_leaves) {
    if (sources.version != Sources{}.version) {
        return make_error(ErrorCode::newer_version, "the rules are stored in version ",
                          sources.version, ", and this program reads version ", Sources{}.version);
    }
    if (sources.changes.size() > max_changes) {
        return make_error(ErrorCode::too_large, "the rules take at most ", max_changes, " changes");
    }
    uikit::Result<SharedRules> loaded =
        load_from_memory(sources, sources.changes.size(), add_leaves);
    // A change may make sense only with a later one, so the search for a bad one starts at the end.
    for (std::size_t kept = sources.changes.size(); !loaded && kept-- > 0;) {
        uikit::Result<SharedRules> without = load_from_memory(sources, kept, add_leaves);
        if (without) return blamed_on(sources.changes[kept], loaded.error());
        loaded = std::move(without);
    }
    return loaded;
}

}  // namespace battle

const battle::Sources& Stored<battle::SharedRules>::get(const battle::SharedRules& rules) {
    static const battle::Sources no_sources;
    return rules ? rules->sources : no_sources;
}

uikit::Result<> Stored<battle::SharedRules>::set(battle::SharedRules& rules,
                                                 const battle::Sources& sources) {
    const bool is_loaded = rules && !rules->teams.empty();
    if (is_loaded && detail::encode(rules->sources) == detail::encode(sources)) return {};
    uikit::Result<battle::SharedRules> loaded =
        battle::parse_scenario(sources, rules ? rules->add_leaves : nullptr);
    if (!loaded) return loaded.error();
    rules = *std::move(loaded);
    return {};
}

}  // namespace sim_bridge
