#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <tests/bench/bench.hpp>
#include <tests/bench/kd_search.hpp>

#include <string>
#include <vector>

namespace {

namespace battle = sim_bridge::battle;

battle::SharedRules melee_rules(int units) {
    return *battle::load_scenario(UIKIT_INCLUDE_ROOT "/demo_app/data/battle/melee_" +
                                  std::to_string(units) + ".json");
}

/// Plays the same four seconds of a melee again and again, from two seconds in, when nearly every
/// unit is fighting and none has died. The rewind is timed too.
class Melee {
public:
    static constexpr int ticks = 4 * battle::ticks_per_second;

    explicit Melee(int units, std::size_t threads = 1)
        : pool_(threads - 1), battle_(*battle::Battle::create({melee_rules(units), 1})) {
        battle_.set_executor(pool_);
        battle_.each_unit([&](const battle::UnitView& unit) { spread_.push_back(unit.position); });
        while (battle_.tick() < ticks / 2) battle_.step();
        start_.capture(battle_.state());
    }

    std::uint64_t play() {
        UIKIT_ASSERT(start_.restore(battle_.state()), "the battle refused its own snapshot");
        std::uint64_t digest = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            battle_.step();
            now_.capture(battle_.state());
            digest ^= now_.hash();
        }
        return digest;
    }

    /// Where the units stood at tick 0.
    [[nodiscard]] const std::vector<sim_bridge::Vec2>& spread() const { return spread_; }

private:
    uikit::ThreadPool pool_;
    battle::Battle battle_;
    std::vector<sim_bridge::Vec2> spread_;
    sim_bridge::Snapshot start_;
    sim_bridge::Snapshot now_;
};

class TickAgainstSearch : public bench::Contest {
public:
    std::uint64_t ours() override { return melee_.play(); }
    std::uint64_t baseline() override {
        std::uint64_t digest = 0;
        for (int tick = 0; tick < Melee::ticks; ++tick) digest += search_.all_within(10);
        return digest;
    }

private:
    Melee melee_{1000};
    bench::KdSearch search_{melee_.spread()};
};

class TickAtScale : public bench::Contest {
public:
    std::uint64_t ours() override { return large_.play(); }
    std::uint64_t baseline() override {
        std::uint64_t digest = 0;
        for (int round = 0; round < 10; ++round) digest += small_.play();
        return digest;
    }

private:
    Melee large_{10'000};
    Melee small_{1000};
};

class TickOnThreads : public bench::Contest {
public:
    std::uint64_t ours() override { return two_.play(); }
    std::uint64_t baseline() override { return one_.play(); }

private:
    Melee two_{10'000, 2};
    Melee one_{10'000};
};

const bench::Enter tick_row({.name = "tick",
                             .baseline = "nanoflann's search alone",
                             .target = 1,
                             .operations = Melee::ticks,
                             .same_work = false,
                             .set_up = [] { return std::make_unique<TickAgainstSearch>(); }});

const bench::Enter tick_scale_row({.name = "tick_scale",
                                   .baseline = "ten ticks of 1,000 units",
                                   .target = 0.8,
                                   .operations = Melee::ticks,
                                   .same_work = false,
                                   .set_up = [] { return std::make_unique<TickAtScale>(); }});

const bench::Enter tick_threads_row({.name = "tick_threads",
                                     .baseline = "one thread",
                                     .target = 1.4,
                                     .operations = Melee::ticks,
                                     .threaded = true,
                                     .set_up = [] { return std::make_unique<TickOnThreads>(); }});

const bench::Enter unit_memory("unit_memory", [] {
    constexpr int units = 10'000;
    const battle::SharedRules rules = melee_rules(units);
    const std::size_t before = bench::heap_bytes();
    battle::Battle melee = *battle::Battle::create({rules, 1});
    while (melee.tick() < Melee::ticks) melee.step();
    const auto held = static_cast<double>(bench::heap_bytes() - before);
    const auto saved = static_cast<double>(sim_bridge::Snapshot::of(melee.state()).bytes().size());
    return std::vector<bench::Figure>{{"memory per unit, with reserves", held / units, "bytes"},
                                      {"snapshot per unit", saved / units, "bytes"}};
});

}  // namespace
