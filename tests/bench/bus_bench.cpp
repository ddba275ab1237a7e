#include <tests/bench/bench.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/events/event_queue.hpp>

#include <benchmark/benchmark.h>
#include <boost/signals2/signal.hpp>
#include <entt/signal/dispatcher.hpp>

#include <array>
#include <vector>

namespace {

constexpr int batch = 64;

struct Payload {
    std::array<int, 5> numbers;
    std::array<const void*, 5> pointers;
};

Payload payload(int serial) {
    return {{serial, 1, 2, 3, 4}, {&batch, &batch, &batch, &batch, &batch}};
}

struct Tally {
    void hear(const Payload& event) {
        total += static_cast<unsigned>(event.numbers[0] + event.numbers[4]);
    }
    std::uint64_t total = 0;
};

/// One side's listeners. They hear a batch of events from `send`.
struct Audience {
    explicit Audience(std::size_t listeners) : tallies(listeners) {}

    std::uint64_t play(auto send) {
        for (int serial = 0; serial < batch; ++serial) {
            send(payload(serial));
            benchmark::ClobberMemory();
        }
        return tallies.front().total + tallies.back().total;
    }

    std::vector<Tally> tallies;
};

struct OurBus : Audience {
    explicit OurBus(std::size_t listeners) : Audience(listeners) {
        for (Tally& tally : tallies) {
            subscriptions +=
                bus.subscribe<Payload>([&tally](const Payload& event) { tally.hear(event); });
        }
    }
    std::uint64_t run() {
        return play([&](const Payload& event) { bus.publish(event); });
    }

    uikit::EventBus bus;
    uikit::Subscriptions subscriptions;
};

struct OurQueue : OurBus {
    using OurBus::OurBus;
    std::uint64_t run() {
        const std::uint64_t before = play([&](const Payload& event) { queue.push(event); });
        queue.drain();
        return before + tallies.back().total;
    }

    uikit::EventQueue queue{bus};
};

struct EnttTrigger : Audience {
    explicit EnttTrigger(std::size_t listeners) : Audience(listeners) {
        for (Tally& tally : tallies) dispatcher.sink<Payload>().connect<&Tally::hear>(tally);
    }
    std::uint64_t run() {
        return play([&](Payload&& event) { dispatcher.trigger(event); });
    }

    entt::dispatcher dispatcher;
};

struct EnttQueue : EnttTrigger {
    using EnttTrigger::EnttTrigger;
    std::uint64_t run() {
        const std::uint64_t before = play([&](const Payload& event) { dispatcher.enqueue(event); });
        dispatcher.update();
        return before + tallies.back().total;
    }
};

struct BareLoop : Audience {
    explicit BareLoop(std::size_t listeners) : Audience(listeners) {
        for (Tally& tally : tallies) {
            calls.emplace_back([](Tally* to, const Payload& event) { to->hear(event); }, &tally);
        }
    }
    std::uint64_t run() {
        return play([&](const Payload& event) { send(event); });
    }
    // Inlined, it shares its registers with the making of the events, and the compiler then saves
    // and restores two of them around every call. That loop is slower than the bus, and no floor.
    UIKIT_NOINLINE void send(const Payload& event) const {
        for (const auto& [call, tally] : calls) call(tally, event);
    }

    std::vector<std::pair<void (*)(Tally*, const Payload&), Tally*>> calls;
};

struct Signals2 : Audience {
    explicit Signals2(std::size_t listeners) : Audience(listeners) {
        for (Tally& tally : tallies)
            signal.connect([&tally](const Payload& event) { tally.hear(event); });
    }
    std::uint64_t run() {
        return play([&](const Payload& event) { signal(event); });
    }

    boost::signals2::signal<void(const Payload&)> signal;
};

template <class Ours, class Theirs>
bench::Enter bus_row(const char* name, std::size_t listeners, const char* baseline, double target) {
    struct Sides : bench::Contest {
        explicit Sides(std::size_t count) : us(count), them(count) {}
        std::uint64_t ours() override { return us.run(); }
        std::uint64_t baseline() override { return them.run(); }

        Ours us;
        Theirs them;
    };
    return bench::Enter({.name = name,
                         .baseline = baseline,
                         .target = target,
                         .operations = batch,
                         .set_up = [listeners] { return std::make_unique<Sides>(listeners); }});
}

[[maybe_unused]] const std::array bus_rows{
    bus_row<OurBus, EnttTrigger>("bus_1", 1, "entt::dispatcher::trigger", 1.25),
    bus_row<OurBus, EnttTrigger>("bus_8", 8, "entt::dispatcher::trigger", 1.25),
    bus_row<OurBus, BareLoop>("bus_64_floor", 64, "a bare loop over function pointers", 0.8),
    bus_row<OurBus, Signals2>("bus_8_signals2", 8, "Boost.Signals2", 8),
    bus_row<OurQueue, EnttQueue>("bus_queue", 8, "EnTT enqueue + update", 0.8),
};

const bench::Enter listener_memory("bus", [] {
    constexpr std::size_t count = 100'000;
    uikit::EventBus bus;
    const std::size_t before = bench::heap_bytes();
    std::vector<uikit::Subscription> subscriptions(count);
    for (uikit::Subscription& subscription : subscriptions)
        subscription = bus.subscribe<Payload>([] {});
    const auto bytes = static_cast<double>(bench::heap_bytes() - before);
    return std::vector<bench::Figure>{
        {"memory per listener, with its Subscription", bytes / count, "bytes"}};
});

}  // namespace
