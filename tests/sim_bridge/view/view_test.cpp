#include <sim_bridge/view/view.hpp>

#include <sim_bridge/view/interpolated.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>

using race::Race;
using sim_bridge::Live;

namespace {

struct Watched {
    explicit Watched(race::Timeline given) : timeline(std::move(given)) {
        heard += bus.subscribe<race::Won>([this] { ++fanfares; });
        heard += bus.subscribe<Live<race::Won>>([this] { ++rewards; });
        heard += bus.subscribe<sim_bridge::Jumped>([this] { ++jumps; });
    }
    explicit Watched(race::Setup setup = {.length = 60}) : Watched(race::Timeline(Race(setup))) {}

    void play_out() {
        while (!timeline.at_end()) timeline.step();
    }

    uikit::EventBus bus;
    uikit::Bindings bindings;
    race::Timeline timeline;
    sim_bridge::View<Race> view{timeline, bus, bindings};
    uikit::Subscriptions heard;
    int fanfares = 0;
    int rewards = 0;
    int jumps = 0;
};

}  // namespace

TEST_CASE("only the first live win is a live event") {
    Watched game;
    game.play_out();
    CHECK(game.rewards == 1);

    SUBCASE("a rewind shows the win again") {
        game.timeline.seek(3);
        game.play_out();
        CHECK(game.fanfares == 2);
    }
    SUBCASE("a seek shows nothing that it passes") {
        game.timeline.seek(3);
        game.timeline.seek(1000);
        CHECK(game.fanfares == 1);
        CHECK(game.jumps == 2);
    }
    SUBCASE("a rewritten history wins at a tick that was never played") {
        const auto first_win = game.timeline.tick();
        game.timeline.seek(0);
        for (const int car : {0, 1, 2}) game.timeline.send({car, -100});
        game.play_out();
        CHECK(game.timeline.tick() > first_win);
        CHECK(game.fanfares == 2);
    }
    SUBCASE("an opened replay") {
        Watched replay(test::ok(race::Timeline::open(game.timeline.replay())));
        replay.play_out();
        CHECK(replay.fanfares == 1);
        CHECK(replay.rewards == 0);
    }
    CHECK(game.rewards == 1);
}

TEST_CASE("skipping to the end pays without a fanfare") {
    Watched game;
    game.timeline.seek(1000);
    CHECK(game.rewards == 1);
    CHECK(game.fanfares == 0);
}

TEST_CASE("a watched value is read once a frame, notifies on a change and follows a seek") {
    Watched game(race::Setup{});
    int reads = 0;
    const auto fuel = game.view.watch([&](const Race& race) { return ++reads, race.car(0).fuel; });
    game.timeline.advance(0.1);
    game.bindings.flush();
    CHECK(reads == 0);

    std::vector<int> shown;
    const auto label = fuel.subscribe([&](int value) { shown.push_back(value); });
    game.bindings.flush();
    game.timeline.advance(0.1);
    game.bindings.flush();
    CHECK(reads == 2);
    game.timeline.send({0, 5});
    game.timeline.advance(0.1);
    game.bindings.flush();
    game.timeline.seek(2);
    game.bindings.flush();
    CHECK(shown == std::vector<int>{100, 105, 100});
    CHECK(game.view.tick().get() == 2);

    const test::Allocations allocations;
    game.timeline.step();
    game.bindings.flush();
    CHECK(allocations.count() == 0);
}

TEST_CASE("values watched by subject cost what was touched") {
    Watched game({.cars = 200});
    game.heard += game.bus.subscribe<race::Refuelled>(
        [&](const race::Refuelled& event) { game.view.touch(static_cast<unsigned>(event.car)); });
    int reads = 0;
    std::vector<std::unique_ptr<uikit::Derived<int>>> gauges;
    for (int car = 0; car < 200; ++car) {
        const auto read = [&reads, car](const Race& race) { return ++reads, race.car(car).fuel; };
        gauges.emplace_back(new auto(game.view.watch(static_cast<unsigned>(car), read)));
        game.heard += gauges.back()->subscribe([] {});
    }
    reads = 0;
    game.timeline.send({42, 1});
    game.timeline.advance(0.1);
    game.bindings.flush();
    CHECK(reads == 1);
    CHECK(gauges[42]->get() == 101);
    game.timeline.seek(0);
    CHECK(gauges[42]->get() == 100);
}

TEST_CASE("an interpolated value lies between two ticks, and does not slide after a seek") {
    race::Timeline timeline{Race()};
    const sim_bridge::Interpolated<float> fuel(timeline, [](const Race& race, float& value) {
        value = static_cast<float>(race.car(0).fuel);
    });
    timeline.send({0, 40});
    timeline.advance(1.25 / 30);
    CHECK(fuel.blended() == doctest::Approx(110));
    timeline.pause();
    CHECK(fuel.blended() == 140);
    timeline.seek(0);
    CHECK(fuel.previous() == 100);
    CHECK(fuel.current() == 100);
}

TEST_CASE("a view, its watched values and an interpolation outlive what they were made from") {
    uikit::EventBus bus;
    uikit::Bindings bindings;
    auto timeline = std::make_unique<race::Timeline>(race::Race());
    auto view = std::make_unique<sim_bridge::View<race::Race>>(*timeline, bus, bindings);
    const auto fuel = view->watch([](const race::Race& sim) { return sim.car(0).fuel; });
    const sim_bridge::Interpolated<float> smooth(
        *timeline,
        [](const race::Race& sim, float& value) { value = static_cast<float>(sim.car(0).fuel); });
    {
        race::Timeline moved(std::move(*timeline));
        timeline.reset();
        moved.send({0, 20});
        moved.step();
        moved.pause();
    }
    CHECK(view->sim().car(0).fuel == 120);
    view.reset();
    CHECK(fuel.get() == 120);
    CHECK(smooth.blended() == 120);
}
