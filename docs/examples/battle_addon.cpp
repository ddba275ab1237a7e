#include <sim_bridge/content/battle_with.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <sim_bridge/timeline/verify.hpp>

#include <cstdio>
#include <map>

using namespace sim_bridge;
using namespace sim_bridge::battle;

/// Units grow afraid when their friends fall, and calm down with time.
struct Morale {
    static constexpr std::string_view name = "my_game.battle";

    std::map<Entity, std::int32_t> fear;
    SIM_BRIDGE_FIELDS(Morale, fear)

    // For trees: {"condition": "afraid", "above": 50}
    static void add_leaves(Leaves<Agent>& leaves, const Rules& /*rules*/) {
        leaves.condition("afraid", [](LeafArgs& args) {
            return [limit = args.integer("above", 0, 1000)](const Agent& agent) {
                const Morale& morale = agent.addon<Morale>();
                return morale.fear.contains(agent.self) && morale.fear.at(agent.self) > limit;
            };
        });
    }

    void step(Agent& /*scenario*/) {
        for (auto& [unit, level] : fear) --level;
        std::erase_if(fear, [](const auto& entry) { return entry.second <= 0; });
    }

    void observe(const Battle& battle) {
        for (const Event& event : battle.events()) {
            const Died* died = std::get_if<Died>(&event);
            if (died == nullptr) continue;
            battle.each_unit([&](const UnitView& unit) {
                if (unit.team == died->team && unit.health > 0) fear[unit.id] += 100;
            });
        }
    }
};
using MyBattle = BattleWith<Morale>;

uikit::Result<> play() {
    const auto rules = load_scenario("docs/examples/battle_addon.json", Morale::add_leaves);
    if (!rules) return rules.error();
    const std::vector<SetupChange> changes{{"units.raider.ai", "coward"}};
    const auto setup = MyBattle::change_setup({.rules = *rules, .seed = 7}, changes);
    if (!setup) return setup.error();
    auto battle = MyBattle::create(*setup);
    if (!battle) return battle.error();

    Timeline<MyBattle> timeline(std::move(*battle));
    while (timeline.sim().addon().fear.empty() && !timeline.at_end()) timeline.step();
    timeline.seek(timeline.tick() + 10);
    std::printf("afraid: %s\n", timeline.state().find("addon.fear").to_string().c_str());

    const auto replay = Replay::parse(timeline.replay().to_bytes());
    if (!replay) return replay.error();
    const auto verdict = sync_test<MyBattle>(*replay);
    if (!verdict) return verdict.error();
    std::puts(verdict->divergence ? verdict->divergence->message().c_str() : "every tick agrees");
    return {};
}

int main() {
    const uikit::Result<> played = play();
    if (!played) std::fprintf(stderr, "%s\n", played.error().message().c_str());
    return played ? 0 : 1;
}
