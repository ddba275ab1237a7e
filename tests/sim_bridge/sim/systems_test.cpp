#include <sim_bridge/sim/momentary.hpp>
#include <sim_bridge/sim/phase.hpp>
#include <sim_bridge/sim/state_machines.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/executor.hpp>

#include <string>
#include <vector>

using namespace sim_bridge;

namespace {

enum class Mood : char { idle = 'i', casting = 'c', dead = 'd' };

struct Agent {
    SIM_BRIDGE_FIELDS(Agent)
};

struct Cast {
    std::string log;
    bool leaving_kills = false;
    World world;
    EntityTable<Agent> agents{world, "agent"};
    StateMachines<Mood> moods{world,
                              {.allows = [](Mood from, Mood) { return from != Mood::dead; },
                               .enter =
                                   [this](Entity, Mood mood, Entity scope) {
                                       log += {'+', static_cast<char>(mood)};
                                       agents.create({}, {.owner = scope});
                                   },
                               .leave =
                                   [this](Entity leaver, Mood mood) {
                                       log += {'-', static_cast<char>(mood)};
                                       if (leaving_kills) moods.change(leaver, Mood::dead, 0);
                                   }}};
    Entity agent = agents.create({});
};

}  // namespace

TEST_CASE("every enter has its leave: on a change, on a stop and on removal") {
    Cast sim;
    CHECK(sim.moods.change(sim.agent, Mood::idle, 1));
    CHECK(sim.moods.change(sim.agent, Mood::idle, 2));
    CHECK(sim.moods.current(sim.agent)->since == 1);
    CHECK(sim.moods.change(sim.agent, Mood::casting, 3));
    sim.moods.stop(sim.agent);
    CHECK(sim.moods.current(sim.agent) == nullptr);
    CHECK(sim.world.size() == 1);
    CHECK(sim.moods.change(sim.agent, Mood::dead, 4));
    CHECK(!sim.moods.change(sim.agent, Mood::idle, 5));
    sim.world.close(sim.agent);
    CHECK(!sim.moods.change(sim.agent, Mood::idle, 6));
    CHECK(sim.log == "+i-i+c-c+d-d");
    CHECK(sim.world.size() == 0);
}

TEST_CASE("an agent that dies while it leaves a state does not enter the next") {
    Cast sim;
    sim.moods.change(sim.agent, Mood::casting, 0);
    sim.leaving_kills = true;
    CHECK(!sim.moods.change(sim.agent, Mood::idle, 1));
    sim.world.close(sim.agent);
    CHECK(sim.log == "+c-c+d-d");
}

TEST_CASE("readers before and after the poster each see every momentary event once") {
    Momentary<std::int32_t> presses;
    std::vector<std::int32_t> early;
    std::vector<std::int32_t> late;
    for (int tick = 0; tick < 4; ++tick) {
        presses.advance();
        early.insert(early.end(), presses.current().begin(), presses.current().end());
        if (tick == 0) presses.post(7);
        if (tick <= 1) presses.post(7 + tick);
        late.insert(late.end(), presses.current().begin(), presses.current().end());

        const Snapshot between_ticks = Snapshot::of(presses);
        presses = {};
        test::ok(between_ticks.restore(presses));
    }
    CHECK(early == std::vector<std::int32_t>{7, 7, 8});
    CHECK(late == early);
}

TEST_CASE("a phase commits in order on any number of threads" * doctest::test_suite("threads")) {
    for (const std::size_t workers : {0U, 1U, 7U}) {
        uikit::ThreadPool pool(workers);
        Phase<int, int> squares;
        for (int round = 0; round < 3; ++round) {
            for (int i = 0; i < 1000 - round; ++i) squares.add(i);
            squares.start(pool, [](int job, std::size_t) { return job * job; }, 16);
            int next = 0;
            squares.commit(
                [&](int job, int answer) { next += job == next && answer == job * job; });
            CHECK(next == 1000 - round);
        }
    }
}

TEST_CASE("a warm phase allocates nothing, and takes no job while it runs") {
    Phase<int, int> phase;
    int sum = 0;
    const auto start = [&] {
        phase.add(2);
        phase.start(uikit::inline_executor(), [](int job, std::size_t) { return job; });
    };
    const auto commit = [&] { phase.commit([&](int, int answer) { sum += answer; }); };
    start();
    CHECK(test::mistakes_in([&] { phase.add(5); }) == test::Containing{"commit"});
    commit();
    const test::Allocations allocations;
    start();
    commit();
    CHECK(allocations.count() == 0);
    CHECK(sum == 4);
}

TEST_CASE("a phase that was left unfinished is cleared for the next tick") {
    Phase<int, int> phase;
    const auto twice = [](int job, std::size_t) { return 2 * job; };
    phase.add(1);
    phase.start(uikit::inline_executor(), twice);
    phase.clear();
    phase.add(5);
    phase.start(uikit::inline_executor(), twice);
    int sum = 0;
    phase.commit([&](int, int answer) { sum += answer; });
    CHECK(sum == 10);
}
