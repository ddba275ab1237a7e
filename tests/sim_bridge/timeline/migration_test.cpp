#include <sim_bridge/timeline/timeline.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/support/checks.hpp>

#include <array>

using namespace sim_bridge;
using namespace test;

namespace {

namespace first {

enum class Flow : std::uint8_t { shut, open };
SIM_BRIDGE_ENUM(Flow, shut, open)

struct Tank {
    static constexpr std::string_view name = "tank";
    struct Setup {
        std::int32_t level = 0;
        SIM_BRIDGE_FIELDS(Setup, level)
    };
    struct Command {
        std::int8_t buckets = 0;
        SIM_BRIDGE_FIELDS(Command, buckets)
    };

    static uikit::Result<Tank> create(Setup setup) { return Tank{setup, setup.level}; }
    [[nodiscard]] const Setup& setup() const { return given; }
    void step(std::span<const Command> commands) {
        for (const Command& command : commands) level += 10 * command.buckets;
    }

    Setup given{};
    std::int32_t level = 0;
    Flow flow = Flow::open;
    SIM_BRIDGE_FIELDS_EXCEPT(Tank, (given), level, flow)
};

}  // namespace first

namespace second {

enum class Flow : std::uint8_t { shut, open, burst };
SIM_BRIDGE_ENUM(Flow, shut, open, burst)

/// It leaks, and is filled by the litre.
struct Tank {
    static constexpr std::string_view name = "tank";
    static constexpr std::uint32_t version = 2;
    struct Setup {
        std::int32_t level = 0;
        std::int32_t leak = 1;
        SIM_BRIDGE_FIELDS(Setup, level, leak)
    };
    struct Command {
        std::int32_t litres = 0;
        SIM_BRIDGE_FIELDS(Command, litres)
    };

    static uikit::Result<Setup> migrate_setup(std::uint32_t /*version*/, const Snapshot& setup) {
        first::Tank::Setup old;
        if (auto read = setup.restore(old); !read) return read.error();
        return Setup{.level = old.level, .leak = 0};
    }
    static uikit::Result<Command> migrate_command(std::uint32_t /*version*/,
                                                  const Snapshot& command) {
        first::Tank::Command old;
        if (auto read = command.restore(old); !read) return read.error();
        if (old.buckets < 0) return uikit::Error("a tank is never emptied");
        return Command{10 * old.buckets};
    }

    static uikit::Result<Tank> create(Setup setup) { return Tank{setup, setup.level}; }
    [[nodiscard]] const Setup& setup() const { return given; }
    void step(std::span<const Command> commands) {
        for (const Command& command : commands) level += command.litres;
        level -= given.leak;
    }

    Setup given{};
    std::int32_t level = 0;
    Flow flow = Flow::open;
    SIM_BRIDGE_FIELDS_EXCEPT(Tank, (given), level, flow)
};

}  // namespace second

Replay old_tank_replay(std::int8_t last_buckets) {
    Timeline timeline(ok(first::Tank::create({5})));
    timeline.send_at(2, {1});
    timeline.send_at(2, {2});
    timeline.send_at(7, {last_buckets});
    timeline.seek(10);
    return ok(Replay::parse(timeline.replay().to_bytes()));
}

}  // namespace

TEST_CASE("a replay of an earlier version plays through its sim's migrations, and is saved anew") {
    CHECK(!ok(sync_test<second::Tank>(old_tank_replay(4))).divergence);

    auto timeline = ok(Timeline<second::Tank>::open(old_tank_replay(4)));
    timeline.seek(10);
    CHECK(timeline.sim().level == 75);
    CHECK(timeline.commands(2).root().to_string() == "[{litres: 10}, {litres: 20}]");

    const Replay saved = ok(Replay::parse(timeline.replay().to_bytes()));
    CHECK(saved.sim_version() == 2);
    CHECK(ok(verify_replay<second::Tank>(saved)).comparisons == 10);
    CHECK(verify_replay<first::Tank>(saved).error().code() == uikit::ErrorCode::newer_version);
}

TEST_CASE("a migration that refuses says which part of the replay it could not take") {
    CHECK(refusal(Timeline<second::Tank>::open(old_tank_replay(-1))) ==
          Containing{"from version 1 of \"tank\": in the commands, a tank is never emptied"});
}

TEST_CASE("a fork plays on by a changed setup, and at tick 0 starts as that setup does") {
    Timeline timeline(ok(second::Tank::create({.level = 100})));
    const std::array<SetupChange, 2> changes{{{"leak", "3"}, {"level", "50"}}};
    const auto level_at_ten = [&](const Snapshot& state) {
        AnyTimeline fork = ok(timeline.fork(state, changes));
        fork.seek(10);
        CHECK(!ok(verify_replay<second::Tank>(fork.replay())).divergence);
        return fork.state().find("level").to_string();
    };
    CHECK(level_at_ten(timeline.state()) == "20");
    CHECK(level_at_ten(ok(timeline.state().with("level", "200"))) == "170");
    timeline.seek(4);
    CHECK(level_at_ten(timeline.state()) == "78");

    const SetupChange misspelt{"leek", "3"};
    CHECK(refusal(timeline.fork(timeline.state(), {&misspelt, 1})) == Containing{"leek"});
}
