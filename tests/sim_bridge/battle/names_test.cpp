#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/state/namer.hpp>
#include <sim_bridge/state/schema.hpp>
#include <tests/sim_bridge/battle/arena.hpp>

#include <algorithm>
#include <set>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// Walks values, and notes each number that is shown bare although it is no quantity. A new field
/// therefore fails here until it is named, or listed as a quantity.
struct RawIdSearch {
    const Namer& namer;
    std::set<std::string> raw{};
    std::set<std::string> named{};

    void walk(const Value& value, const std::string& field) {
        static const std::set<std::string> quantities{
            "State.tick",        "State.dropped",    "State.loot",       "Random.state",
            "Random.increment",  "World.created",    "Unit.reloaded_at", "Unit.ends",
            "Route.revision",    "Weapon.awakening", "Scope.awakening",  "Scope.ends",
            "Area.period",       "Area.strikes_at",  "Area.ends",        "Buff.stacks",
            "Buff.strikes_at",   "Buff.ends",        "Cooldown.uses",    "Cue.since",
            "Cooldown.ready_at", "Stay.since",       "TileMap.width",    "TileMap.height",
            "TileMap.revision",  "TileMap.words",    "Setup.seed",       "Sources.version"};
        const bool is_whole = value.kind() == Kind::integer && value.held().type().scale == 1;
        if (namer.is_named(value)) {
            const std::string text = namer.text(value);
            const bool is_bare = text.starts_with("entity ") ||
                                 text.find_first_not_of("0123456789:[], ") == std::string::npos;
            (is_bare ? raw : named).insert(is_bare ? field + " " + text : field);
            return;
        }
        if (value.kind() == Kind::id || (is_whole && !quantities.contains(field)))
            raw.insert(field);
        value.each([&](const Part& part) {
            const bool is_field = value.kind() == Kind::record;
            if (part.key.kind() == Kind::id) walk(part.key, field);
            walk(part.value,
                 is_field ? value.held().type().name + "." + std::string(part.name) : field);
        });
    }
};

std::vector<std::string> lanes_of(const Namer& namer, Entity unit, std::string_view lane) {
    std::vector<std::string> texts;
    for (const LaneEntry& entry : namer.lanes(namer.entity("units", unit.to_uint64()))) {
        if (entry.lane == lane) texts.push_back(entry.text);
    }
    return texts;
}

}  // namespace

TEST_CASE("no raw id shows in a battle's states, events, commands or setup") {
    std::set<std::string> named;
    for (const char* scenario : {"skirmish", "siege"}) {
        Battle game = ok(Battle::create({shipped(scenario), 7, {{"Banner", "armor +2"}}}));
        const Snapshot setup = Snapshot::of(game.setup());
        const Snapshot commands = Snapshot::of(std::vector<Command>{
            {.verb = Verb::cast, .unit = id_at(game, 0), .target = id_at(game, 1), .what = 0},
            {.verb = Verb::signal, .unit = id_at(game, 0), .what = 1},
            {.verb = Verb::move, .team = 1, .unit = id_at(game, 2)}});
        std::vector<Snapshot> states{Snapshot::of(game.state())};
        const Names names = ok(Names::parse(Names::of(game).to_bytes()));
        ok(names.validate(states[0].root(), {setup.root()}));

        Namer namer(names, states[0].root());
        RawIdSearch search{namer};
        search.walk(setup.root(), "");
        search.walk(commands.root(), "");
        while (!game.finished() && game.tick() < 1200) {
            game.step();
            const Value state = states.emplace_back(Snapshot::of(game.state())).root();
            const bool whole = game.tick() % 60 == 0 || game.finished();
            const Value walked = whole ? state : state.find("events");
            if (!whole && game.tick() % 8 != 0) continue;
            const auto state_at = [&](Tick tick) {
                return states[static_cast<std::size_t>(tick)].root();
            };
            namer.look_at(state);
            std::vector<sim_bridge::EntityRef> mentioned;
            namer.add_references(mentioned, walked);
            namer.recall(mentioned, {0, game.tick() - 1, state_at});
            search.walk(walked, "");
        }
        for (const std::string& field : search.raw) FAIL_CHECK(scenario << " shows " << field);
        named.merge(search.named);
    }
    for (const char* field :
         {"Unit.type", "Unit.weapon", "Unit.ai", "Order.skill", "Cast.cursor", "Buff.source",
          "Modifier.attribute", "Scope.what", "Hit.impact", "Working.formula", "Signal.name",
          "Command.what", "Equipment.team", "Route.goal", "State.winner", "State.script"}) {
        CHECK_MESSAGE(named.contains(field), std::string(field));
    }
}

TEST_CASE("a battle's units have names, places, teams and lanes") {
    Battle game =
        Arena().buffing("stun").place("blue", "puppet", 5, 6).place("red", "dummy", 8, 6).start();
    const Snapshot before = Snapshot::of(game.state());
    const Command cast = cast_command(game, 0, "give_stun", 1);
    play(game, 3, {cast});
    const Snapshot state = Snapshot::of(game.state());
    const Namer namer(Names::of(game), state.root());

    const EntityRow& dummy = namer.entities()[1];
    CHECK(namer.name(dummy.entity) == "dummy 1");
    CHECK(Entity::from_uint64(dummy.entity.id) == id_at(game, 1));
    CHECK(dummy.position()->x == doctest::Approx(8));
    CHECK(namer.text(dummy.team()) == "red");
    CHECK(lanes_of(namer, id_at(game, 1), "buffs") == std::vector<std::string>{"Stun"});
    CHECK(lanes_of(namer, id_at(game, 1), "states") == std::vector<std::string>{"disabled"});
    CHECK(std::ranges::count(lanes_of(namer, id_at(game, 1), "locks and modifiers"),
                             "can_move lock") == 1);
    CHECK(namer.text(Snapshot::of(cast).root())
              .starts_with("{verb: cast, team: blue, unit: puppet 0, target: dummy 1, "));
    CHECK(namer.text(Snapshot::of(cast).find("what")) == "give_stun");

    const auto differences =
        diff(before.root(), state.root(), Namer(namer.names(), before.root()), namer);
    CHECK(std::ranges::count(differences, "buffs[Stun 0]", &Difference::named_path) == 1);
}
