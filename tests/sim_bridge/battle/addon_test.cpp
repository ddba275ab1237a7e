#include <sim_bridge/content/battle_with.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/sim_bridge/battle/arena.hpp>
#include <tests/support/mistakes.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// Units walk to a flag and hold it. Holding it brings help, hurts, and in the end wins.
struct Flag {
    static constexpr std::string_view name = "test.flag";
    static constexpr Vec2 place{10, 5};

    struct Claim {
        std::int32_t ticks = 0;
        SIM_BRIDGE_FIELDS(Claim, ticks)
    };

    explicit Flag(World& world) : claims(world, "claim") {}

    static void add_leaves(Leaves<Agent>& leaves, const Rules& rules) {
        leaves.action("take_flag", [&rules](LeafArgs& args) {
            const RuleIndex toll = rule_argument(args, "toll", rules.impacts);
            return [toll](Agent& agent, const ActionStep&) {
                if (agent.walk_to(place) == NodeStatus::running) return NodeStatus::running;
                Flag& flag = agent.addon<Flag>();
                if (flag.claims.size() == 0) {
                    flag.claims.create({}, {.host = agent.self});
                    agent.strike(toll, agent.self);
                }
                return NodeStatus::success;
            };
        });
    }

    void step(Agent& scenario) {
        const Battle& game = scenario.battle();
        claims.each([&](Entity id, Claim& claim) {
            const UnitView holder = *game.unit(game.world().ties(id).host);
            ++claim.ticks;
            if (claim.ticks == 5) {
                scenario.spawn({.unit = ok(find_rule(game.rules().units, "dummy")), .at = {12, 5}});
            }
            if (claim.ticks == 10) {
                scenario.acting_for(holder.id).strike(ok(find_rule(game.rules().impacts, "cleave")),
                                                      Vec2{30, 30});
            }
            if (claim.ticks == 20) scenario.win(holder.team);
        });
    }

    void observe(const Battle& game) {
        for (const Event& event : game.events()) {
            if (const Hit* hit = std::get_if<Hit>(&event)) damage += hit->amount;
        }
    }

    EntityTable<Claim> claims;
    Fixed damage{};
    SIM_BRIDGE_FIELDS(Flag, claims, damage)
};
using FlagBattle = BattleWith<Flag>;

Arena flag_arena() {
    Arena arena;
    arena.tree("runner", R"({"action": "take_flag", "toll": "volley"})");
    arena.set("units.puppet.ai", "runner");
    return arena.place("blue", "puppet", 7, 5).place("red", "dummy", 30, 30);
}

Timeline<FlagBattle> flag_timeline() {
    return Timeline(ok(FlagBattle::create({flag_arena().rules(Flag::add_leaves)})));
}

}  // namespace

TEST_CASE("a game's own leaf, system and state play in the stock battle, and in its replays") {
    Timeline<FlagBattle> timeline = flag_timeline();
    timeline.seek(200);
    const FlagBattle& game = timeline.sim();
    CHECK(game.winner() == 0);
    CHECK(game.survivors(0) == 2);
    CHECK(unit_at(game, 0).health == 1000 - 6);
    CHECK(unit_at(game, 1).health == 1000 - 12);
    CHECK(game.addon().damage == 6 + 12);
    CHECK(timeline.state().find("addon.damage").to_string() == "18");

    const Replay replay = ok(Replay::parse(timeline.replay().to_bytes()));
    CHECK(!ok(sync_test<FlagBattle>(replay)).divergence);
    CHECK(refusal(Timeline<Battle>::open(replay)) == Containing{"test.flag"});

    timeline.seek(3);
    CHECK(game.addon().damage == 0);
    CHECK(game.addon().claims.size() == 0);
}

TEST_CASE("a fork of a game's own battle changes a rule and keeps the game's leaves") {
    const Timeline<FlagBattle> timeline = flag_timeline();
    const std::vector<SetupChange> changes{{"impacts.volley.power", "40"}};
    AnyTimeline fork = ok(timeline.fork(timeline.state(), changes));
    fork.seek(200);
    CHECK(fork.state().find("addon.damage").to_string() == "52");
}

TEST_CASE("a game's own leaf is checked at load, and only its own battle plays it") {
    Arena arena = flag_arena();
    CHECK(refusal(parse_scenario(arena.finished_sources())) == Containing{"take_flag"});
    CHECK(refusal(Battle::create({arena.rules(Flag::add_leaves)})) == Containing{"BattleWith"});
    arena.set("trees.runner.toll", "voley");
    CHECK(refusal(parse_scenario(arena.finished_sources(), Flag::add_leaves)) ==
          Containing{R"(did you mean "volley")"});
}

namespace {

struct Clumsy {
    [[maybe_unused]] static constexpr std::string_view name = "test.clumsy";

    void step(Agent& scenario) {
        acted = scenario.strike(no_rule, Vec2{}) || scenario.spawn({}) != 0 ||
                scenario.walk_to({}) != NodeStatus::failure ||
                scenario.fight({}) != NodeStatus::failure;
        scenario.win(5);
    }

    bool acted = true;
    SIM_BRIDGE_FIELDS(Clumsy, acted)
};

}  // namespace

TEST_CASE(
    "a game's system that names a rule or a team that is not there is told, and does nothing") {
    auto game = ok(BattleWith<Clumsy>::create({shipped("skirmish")}));
    const std::string mistakes = mistakes_in([&] { game.step(); });
    for (const char* call : {"Agent::strike", "Agent::spawn", "Agent::win"})
        CHECK(mistakes == Containing{call});
    CHECK(!game.addon().acted);
    CHECK(!game.finished());
}
