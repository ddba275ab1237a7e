#include <sim_bridge/timeline/timeline.hpp>

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/lockstep.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <sim_bridge/view/view.hpp>

#include <docs/examples/pond.hpp>

#include <cstdio>
#include <string>

using sim_bridge::Timeline;

namespace {

void say(const std::string& line) {
    std::puts(line.c_str());
}

void snapshots() {
    Fish fish{.place = 3};
    const auto before = sim_bridge::Snapshot::of(fish);
    fish.energy = 60;
    const auto after = sim_bridge::Snapshot::of(fish);

    say(after.root().to_json());
    for (const auto& difference : diff(before.root(), after.root())) say(difference.message());
    if (before.restore(fish)) say("restored: " + std::to_string(fish.energy));
}

void time_travel() {
    Timeline<Pond> timeline(Pond({.seed = 7}));
    timeline.send(Feed{.place = 20});
    for (int frame = 0; frame < 120; ++frame) timeline.advance(1.0 / 60);
    say("tick " + std::to_string(timeline.tick()));

    timeline.seek(25);
    say("fish 1 at tick 25: " + timeline.state().find("fish[1]").to_string());
}

void view() {
    Timeline<Pond> timeline(Pond({.seed = 7}));
    uikit::EventBus bus;
    uikit::Bindings bindings;
    sim_bridge::View view(timeline, bus, bindings);

    const auto splash = bus.subscribe<Born>([] { say("splash"); });
    const auto reward = bus.subscribe<sim_bridge::Live<Born>>([] { say("reward"); });
    const auto count = view.watch([](const Pond& pond) { return pond.fish().size(); });
    const auto label = count.subscribe([](std::size_t n) { say(std::to_string(n) + " fish"); });

    timeline.send(Feed{.place = 20});
    for (int pass = 0; pass < 2; ++pass) {
        timeline.seek(0);
        while (timeline.tick() < 60) {
            timeline.advance(1.0 / 60);
            bindings.flush();
        }
    }
}

uikit::Result<> replays() {
    Timeline<Pond> fed(Pond({.seed = 7}));
    fed.send_at(30, Feed{.place = 20});
    fed.seek(90);

    const auto replay = sim_bridge::Replay::parse(fed.replay().to_bytes());  // or write and load
    if (!replay) return replay.error();
    const auto verdict = sim_bridge::sync_test<Pond>(*replay);
    if (!verdict) return verdict.error();
    say(verdict->divergence ? verdict->divergence->message()
                            : std::to_string(verdict->comparisons) + " ticks agree");

    Timeline<Pond> unfed(Pond({.seed = 7}));
    unfed.seek(90);
    say(compare(fed, unfed).message(2));
    return {};
}

uikit::Result<> lockstep() {
    Timeline<Pond> here(Pond({.seed = 7}));
    Timeline<Pond> there(Pond({.seed = 7}));
    sim_bridge::Lockstep ours(here, {.players = 2, .me = 0, .input_delay = 3});
    sim_bridge::Lockstep theirs(there, {.players = 2, .me = 1, .input_delay = 3});

    here.send(Feed{.place = 20});
    for (int frame = 0; frame < 60; ++frame) {
        if (auto got = theirs.receive(ours.packet_for(1)); !got) say(got.error().message());
        if (auto got = ours.receive(theirs.packet_for(0)); !got) say(got.error().message());
        here.advance(1.0 / 60);
        there.advance(1.0 / 60);
    }
    if (ours.desync()) return ours.dump().write("desync.replay");
    say("their tick 4 had " + there.replay().commands(4).to_string());
    return {};
}

}  // namespace

int main() {
    snapshots();
    time_travel();
    view();
    return replays() && lockstep() ? 0 : 1;
}
