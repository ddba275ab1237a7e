#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <tests/bench/bench.hpp>
#include <uikit/core/random.hpp>

#include <array>

namespace {

/// Ten minutes of 100 units, made so tough that all of them fight to the end.
class LongBattleSeeks : public bench::Contest {
public:
    static constexpr int seeks = 4;

    LongBattleSeeks() {
        timeline_.seek(length);
        UIKIT_ASSERT(timeline_.tick() == length &&
                         timeline_.sim().survivors(0) + timeline_.sim().survivors(1) == 100,
                     "seek: the battle must keep its 100 units for ten minutes");
        // One from each quarter, so that so few still average out near the middle.
        uikit::Random random(1);
        sim_bridge::Tick start = 0;
        for (sim_bridge::Tick& target : targets_) {
            target = start + random.between(0, length / seeks);
            start += length / seeks;
        }
    }

    std::uint64_t ours() override {
        std::uint64_t digest = 0;
        for (const sim_bridge::Tick target : targets_) {
            timeline_.seek(target);
            digest += timeline_.hash();
        }
        return digest;
    }

    std::uint64_t baseline() override {
        std::uint64_t digest = 0;
        for (const sim_bridge::Tick target : targets_) {
            Battle battle = *Battle::create(setup_);
            while (battle.tick() < target) battle.step();
            digest += sim_bridge::hash_of(battle.state());
        }
        return digest;
    }

private:
    using Battle = sim_bridge::battle::Battle;
    static constexpr sim_bridge::Tick length = sim_bridge::Tick{600} * Battle::ticks_per_second;

    sim_bridge::battle::Setup setup_{
        .rules = *sim_bridge::battle::load_scenario(UIKIT_INCLUDE_ROOT
                                                    "/demo_app/data/battle/melee_100.json"),
        .seed = 7,
        .equipment = {{.name = "tough", .modifiers = "max_health +1000000", .team = 0},
                      {.name = "tough", .modifiers = "max_health +1000000", .team = 1}}};
    sim_bridge::Timeline<Battle> timeline_{*Battle::create(setup_)};
    std::array<sim_bridge::Tick, seeks> targets_{};
};

const bench::Enter seek_row({.name = "seek",
                             .baseline = "re-simulating from the start",
                             .target = 50,
                             .operations = LongBattleSeeks::seeks,
                             .set_up = [] { return std::make_unique<LongBattleSeeks>(); }});

}  // namespace
