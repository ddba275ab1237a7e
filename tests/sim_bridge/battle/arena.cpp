#include <tests/sim_bridge/battle/arena.hpp>

#include <tests/support/files.hpp>
#include <uikit/core/message.hpp>

#include <set>
#include <sstream>

namespace test {

using sim_bridge::Entity;
using uikit::detail::concat;

battle::SharedRules shipped(const std::string& scenario) {
    static std::map<std::string, battle::SharedRules> loaded;
    battle::SharedRules& rules = loaded[scenario];
    if (!rules)
        rules =
            ok(battle::load_scenario(source_file("demo_app/data/battle/" + scenario + ".json")));
    return rules;
}

Arena::Arena()
    : scenario{{"version", "1"},
               {"rules", R"("rules")"},
               {"mode", R"("standard")"},
               {"map", "[40, 40]"},
               {"teams", R"({"blue": {"wins_alone": false}, "red": {"wins_alone": false}})"}},
      sources(shipped("skirmish")->sources),
      trees_(R"("puppet": {"action": "obey"})") {
    row("units", {{"id", "dummy"}, {"max_health", "1000"}, {"speed", "100"}});
}

Arena& Arena::row(const std::string& table, const Cells& cells) {
    std::string& text = sources.files.at("rules/" + table + ".csv");
    std::istringstream header(text.substr(0, text.find_first_of("\r\n")));
    std::size_t used = 0;
    for (std::string column; std::getline(header, column, ',');) {
        used += cells.count(column);
        text += concat(cells.contains(column) ? cells.at(column) : "", ',');
    }
    text.back() = '\n';
    REQUIRE(used == cells.size());
    return *this;
}

Arena& Arena::tree(const std::string& name, const std::string& json) {
    trees_ += concat(",\n\"", name, "\": ", json);
    return *this;
}

Arena& Arena::skill(const std::string& id, const std::string& json, Cells cells) {
    cells.insert({{"id", id}, {"aim", "enemy"}, {"range", "100"}});
    skills_ += id + ';';
    return row("skills", cells).tree(id, json);
}

Arena& Arena::buffing(const std::string& buff) {
    row("impacts", {{"id", "give_" + buff}, {"buff", buff}});
    return skill("give_" + buff, concat(R"({"action": "strike", "impact": "give_)", buff, "\"}"));
}

Arena& Arena::map(int width, int height, uikit::CallbackRef<bool(int x, int y)> is_wall) {
    std::string text = concat("type octile\nheight ", height, "\nwidth ", width, "\nmap\n");
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) text += is_wall(x, y) ? '@' : '.';
        text += '\n';
    }
    sources.files["arena.map"] = text;
    scenario["map"] = R"("arena.map")";
    return *this;
}

Arena& Arena::set(const std::string& path, const std::string& text) {
    sources.changes.push_back({path, text});
    return *this;
}

Arena& Arena::place(const std::string& team, const std::string& unit, double x, double y,
                    const std::string& more) {
    squads_ += concat(squads_.empty() ? "" : ",\n", R"({"team": ")", team, R"(", "unit": ")", unit,
                      R"(", "at": [)", std::to_string(x), ", ", std::to_string(y), ']',
                      more.empty() ? "" : ", ", more, '}');
    return *this;
}

battle::Sources Arena::finished_sources() const {
    Arena done = *this;
    done.row("units", {{"id", "puppet"},
                       {"max_health", "1000"},
                       {"speed", "3"},
                       {"weapon", "longsword"},
                       {"ai", "puppet"},
                       {"skills", skills_ + "volley;blizzard;call_wolves;raise_dead;barricade"}});
    std::string text = concat("{\"squads\": [", squads_, "],\n\"trees\": {", trees_, '}');
    for (const auto& [key, json] : scenario) text += concat(",\n\"", key, "\": ", json);
    done.sources.scenario = "arena.json";
    done.sources.files["arena.json"] = text + '}';
    return done.sources;
}

battle::SharedRules Arena::rules(battle::AddLeaves add_leaves) const {
    return ok(battle::parse_scenario(finished_sources(), add_leaves));
}

battle::Battle Arena::start(std::vector<battle::Equipment> equipment) const {
    return ok(battle::Battle::create({rules(), 1, std::move(equipment)}));
}

battle::UnitView unit_at(const battle::Battle& game, std::uint32_t slot) {
    battle::UnitView found;
    game.each_unit([&](const battle::UnitView& unit) {
        if (slot_of(unit.id) == slot) found = unit;
    });
    REQUIRE(found.id);
    return found;
}

battle::Command cast_command(const battle::Battle& game, std::uint32_t caster,
                             std::string_view skill, std::uint32_t target) {
    battle::RuleIndex index = 0;
    while (game.rules().skills.at(index).name.id != skill) ++index;
    const battle::UnitView unit = unit_at(game, caster);
    const battle::UnitView aimed = unit_at(game, target);
    return {battle::Verb::cast, unit.team, unit.id, aimed.id, aimed.position, index};
}

std::vector<battle::Event> play(battle::Battle& game, int ticks,
                                const std::vector<battle::Command>& commands) {
    std::vector<battle::Event> events;
    for (int tick = 0; tick < ticks; ++tick) {
        game.step(tick == 0 ? std::span(commands) : std::span<const battle::Command>());
        events.insert(events.end(), game.events().begin(), game.events().end());
    }
    return events;
}

int count_of(const battle::Battle& game, std::string_view table) {
    std::vector<Entity> waiting{game.mode()};
    game.each_unit([&](const battle::UnitView& unit) { waiting.push_back(unit.id); });
    std::set<Entity> seen;
    int count = 0;
    while (!waiting.empty()) {
        const Entity id = waiting.back();
        waiting.pop_back();
        if (!seen.insert(id).second) continue;
        if (game.world().describe(id).starts_with(table)) ++count;
        for (const Entity child : game.world().owned(id)) waiting.push_back(child);
        for (const Entity child : game.world().attached(id)) waiting.push_back(child);
    }
    return count;
}

std::string origins(const battle::Battle& game, std::uint32_t slot,
                    sim_bridge::Attribute attribute) {
    std::string names;
    for (const battle::SourceView& source : game.why(id_at(game, slot), attribute).sources) {
        names += concat(names.empty() ? "" : ", ", source.origin.name.id);
    }
    return names;
}

sim_bridge::Attribute attribute_named(const battle::Battle& game, std::string_view name) {
    return {ok(game.rules().keys.resolve(name))};
}

}  // namespace test
