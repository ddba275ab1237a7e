#include <uikit/events/event_bus.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using uikit::EventBus;
using uikit::Subscription;
using uikit::Subscriptions;

namespace {

struct Ping {
    int value = 0;
};
struct Pong {};
enum class Tab { gear, gems };
enum class Slot { head, hands };

/// Counts the bytes that are allocated and not yet freed.
struct Metered : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        held += bytes;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
        held -= bytes;
        std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
    std::size_t held = 0;
};

}  // namespace

TEST_CASE("a listener gets the very payload that was published") {
    EventBus bus;
    const Ping ping{7};
    const Ping* seen = nullptr;
    const auto listener = bus.subscribe<Ping>([&](const Ping& event) { seen = &event; });
    bus.publish(ping);
    CHECK(seen == &ping);
}

TEST_CASE("each key is its own channel, and so is no key") {
    EventBus bus;
    Subscriptions listeners;
    std::string heard;
    listeners += bus.subscribe<Ping>([&] { heard += "none "; });
    listeners += bus.subscribe<Ping>(Tab::gear, [&] { heard += "gear "; });
    listeners += bus.subscribe<Ping>(Slot::head, [&] { heard += "head "; });
    listeners += bus.subscribe<Ping>(0, [&] { heard += "zero "; });
    listeners += bus.subscribe<Ping>("", [&] { heard += "empty "; });
    listeners += bus.subscribe<Ping>(std::string(40, 'k'), [&] { heard += "long "; });
    listeners += bus.subscribe<Pong>(Tab::gear, [&] { heard += "pong "; });

    bus.publish(std::string(40, 'k'), Ping{});
    bus.publish("", Ping{});
    bus.publish(std::uint64_t{0}, Ping{});
    bus.publish(Slot::head, Ping{});
    bus.publish(Tab::gear, Ping{});
    bus.publish(Tab::gems, Ping{});
    bus.publish(Ping{});
    CHECK(heard == "long empty zero head gear none ");
}

TEST_CASE("listeners run by priority, then in subscription order") {
    EventBus bus;
    Subscriptions listeners;
    std::string heard;
    listeners += bus.subscribe<Ping>([&] { heard += 'c'; });
    listeners += bus.subscribe<Ping>([&] { heard += 'e'; }, {.priority = -1});
    listeners += bus.subscribe<Ping>([&] { heard += 'a'; }, {.priority = 5});
    listeners += bus.subscribe<Ping>([&] { heard += 'd'; });
    listeners += bus.subscribe<Ping>([&] { heard += 'b'; }, {.priority = 5});
    bus.publish(Ping{});
    CHECK(heard == "abcde");
}

TEST_CASE("a listener that removes itself and a later one skips nobody else") {
    EventBus bus;
    std::string heard;
    std::array<Subscription, 4> listeners;
    listeners[0] = bus.subscribe<Ping>([&] {
        listeners[0].end();
        listeners[2].end();
        heard += 'A';
    });
    listeners[1] = bus.subscribe<Ping>([&] { heard += 'B'; });
    listeners[2] = bus.subscribe<Ping>([&] { heard += 'C'; });
    listeners[3] = bus.subscribe<Ping>([&] { heard += 'D'; });
    bus.publish(Ping{});
    bus.publish(Ping{});
    CHECK(heard == "ABDBD");
}

TEST_CASE("a listener added during a publish starts with the next") {
    EventBus bus;
    int calls = 0;
    Subscription late;
    const auto early =
        bus.subscribe<Ping>([&] { late = bus.subscribe<Ping>([&] { ++calls; }); }, {.once = true});
    bus.publish(Ping{});
    CHECK(calls == 0);
    bus.publish(Ping{});
    CHECK(calls == 1);
}

TEST_CASE("a subscriber that a handler creates and destroys at once is never called") {
    EventBus bus;
    int calls = 0;
    const auto handler =
        bus.subscribe<Ping>([&] { const auto brief = bus.subscribe<Ping>([&] { ++calls; }); });
    bus.publish(Ping{});
    bus.publish(Ping{});
    CHECK(calls == 0);
}

TEST_CASE("ending an old subscription again leaves the listener that took its place") {
    EventBus bus;
    int calls = 0;
    auto old = bus.subscribe<Ping>([] {});
    old.end();
    const auto fresh = bus.subscribe<Ping>([&] { ++calls; });
    old.end();
    bus.publish(Ping{});
    CHECK(calls == 1);
}

TEST_CASE("a one-shot listener is called once, even if it publishes its own event") {
    EventBus bus;
    int calls = 0;
    const auto once = bus.subscribe<Ping>([&] { bus.publish(Ping{++calls}); }, {.once = true});
    bus.publish(Ping{});
    CHECK(calls == 1);
    CHECK_FALSE(once.active());
}

TEST_CASE("two buses never meet") {
    EventBus one;
    EventBus other;
    int calls = 0;
    const auto listener = one.subscribe<Ping>([&] { ++calls; });
    other.publish(Ping{});
    other.publish("key", Ping{});
    CHECK(calls == 0);
}

TEST_CASE("a handler may destroy the bus") {
    for (const bool keyed : {false, true}) {
        auto bus = std::make_unique<EventBus>();
        int calls = 0;
        Subscriptions listeners;
        listeners += bus->subscribe<Ping>([&] { bus.reset(); });
        listeners += bus->subscribe<Ping>([&] { ++calls; });
        listeners += bus->subscribe<Ping>("key", [&] { bus.reset(); });
        listeners += bus->subscribe<Ping>("key", [&] { ++calls; });
        keyed ? bus->publish("key", Ping{}) : bus->publish(Ping{});
        CHECK(bus == nullptr);
        CHECK(calls == 0);
    }
}

TEST_CASE("a listener's captures may publish while the bus is being destroyed") {
    int farewells = 0;
    Subscription listener;
    {
        EventBus bus;
        const std::shared_ptr<void> farewell(nullptr, [&](void*) {
            bus.publish(Ping{});
            bus.publish("key", Ping{});
            ++farewells;
        });
        listener = bus.subscribe<Ping>([farewell] {});
    }
    CHECK(farewells == 1);
}

TEST_CASE("the bus works after a listener throws") {
    EventBus bus;
    int calls = 0;
    const auto listener = bus.subscribe<Ping>([&] {
        if (++calls <= 40) throw std::runtime_error("x");
    });
    for (int i = 0; i < 40; ++i) CHECK_THROWS(bus.publish(Ping{}));
    bus.publish(Ping{});
    CHECK(calls == 41);
}

TEST_CASE("runaway recursion is reported once, with the events in the loop") {
    EventBus bus;
    Subscriptions listeners;
    for (int twice = 0; twice < 2; ++twice) {
        listeners += bus.subscribe<Ping>([&] { bus.publish("back", Pong{}); });
        listeners += bus.subscribe<Pong>("back", [&] { bus.publish(Ping{}); });
    }
    listeners += bus.subscribe<Tab>([] {});
    for (int attempt = 0; attempt < 2; ++attempt) {
        const std::string report = test::mistakes_in([&] { bus.publish(Ping{}); });
        CHECK(report == test::Containing{"runaway recursion"});
        CHECK(report == test::Containing{"Ping, "});
        CHECK(report == test::Containing{"Pong with key \"back\""});
        CHECK(report != test::Containing{"Tab"});
        CHECK(std::count(report.begin(), report.end(), '\n') <= 1);
    }
}

TEST_CASE("recursion through thousands of keys is reported too") {
    constexpr int units = 2000;
    EventBus bus;
    Subscriptions listeners;
    int calls = 0;
    for (int unit = 0; unit < units; ++unit) {
        listeners += bus.subscribe<Ping>(unit, [&, unit] {
            ++calls;
            for (int twice = 0; twice < 2; ++twice) bus.publish((unit + 1) % units, Ping{});
        });
    }
    for (int attempt = 1; attempt <= 2; ++attempt) {
        CHECK(test::mistakes_in([&] { bus.publish(0, Ping{}); }) ==
              test::Containing{"and 248 more"});
        CHECK(calls == 256 * attempt);
    }
}

TEST_CASE("publishing allocates nothing, not even the first time") {
    EventBus bus;
    const std::string key(100, 'k');
    const std::string other_key(100, 'o');
    int calls = 0;
    const auto plain = bus.subscribe<Ping>([&] { ++calls; });
    const auto by_enum = bus.subscribe<Ping>(Tab::gems, [&] { ++calls; });
    const auto by_text = bus.subscribe<Ping>(key, [&] { ++calls; });

    const test::Allocations allocations;
    bus.publish(Ping{});
    bus.publish(Tab::gems, Ping{});
    bus.publish(key, Ping{});
    bus.publish(other_key, Ping{});
    bus.publish(Pong{});
    CHECK(allocations.count() == 0);
    CHECK(calls == 3);
}

TEST_CASE("a screen that opens again subscribes without allocating") {
    EventBus bus;
    Subscriptions screen;
    std::vector<std::string> keys;
    keys.reserve(1500);
    for (int i = 0; i < 1500; ++i) keys.push_back(std::string(30, 'k') + std::to_string(i));
    const auto open_and_close = [&] {
        screen += bus.subscribe<Ping>([&bus, &keys] { bus.publish(keys[0], Pong{}); });
        for (const std::string& key : keys) screen += bus.subscribe<Ping>(key, [] {});
        screen.end();
    };
    open_and_close();

    const test::Allocations allocations;
    open_and_close();
    CHECK(allocations.count() == 0);
}

TEST_CASE("keys that come and go do not pile up, and all memory is the given resource's") {
    Metered memory;
    {
        EventBus bus(&memory);
        int calls = 0;
        const auto lasting = bus.subscribe<Ping>(-1, [&] { ++calls; });
        std::size_t early_peak = 0;
        std::size_t peak = 0;
        for (int unit = 0; unit < 10'000; ++unit) {
            const auto brief = bus.subscribe<Ping>(unit, [] {});
            peak = std::max(peak, memory.held);
            if (unit == 2'500) early_peak = peak;
        }
        CHECK(early_peak > 0);
        CHECK(peak == early_peak);
        bus.publish(-1, Ping{});
        CHECK(calls == 1);
    }
    CHECK(memory.held == 0);
}

TEST_CASE("statistics count a type's listeners and events over all its keys") {
    EventBus bus;
    const auto plain = bus.subscribe<Ping>([] {});
    const auto keyed = bus.subscribe<Ping>(Tab::gear, [] {});
    bus.subscribe<Pong>([] {}).end();
    bus.publish(Ping{});
    bus.publish(Tab::gear, Ping{});
    bus.publish(Tab::gems, Ping{});

    std::vector<uikit::EventStats> stats;
    bus.each_type([&](const uikit::EventStats& type) { stats.push_back(type); });
    REQUIRE(stats.size() == 2);
    CHECK(stats[0].type.ends_with("::Ping"));
    CHECK(stats[0].listeners == 2);
    CHECK(stats[0].published == 3);
    CHECK(stats[1].listeners == 0);
}
