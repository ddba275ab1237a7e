#include <tests/events/plugin.hpp>
#include <tests/support/checks.hpp>
#include <uikit/core/id.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/events/event_queue.hpp>

#include <string>
#include <utility>
#include <vector>

namespace {

struct Private {
    int value;
};

template <int Number>
struct Numbered {};

}  // namespace

TEST_CASE("one event type matches across shared libraries") {
    uikit::EventBus bus;
    uikit::Subscriptions listeners;
    std::string heard;
    listeners += bus.subscribe<Scored>([&](const Scored& e) { heard += std::to_string(e.points); });
    listeners += bus.subscribe<Scored>(plugin::Side::right, [&] { heard += " right"; });
    listeners += bus.subscribe<Scored>(plugin::Side::left, [&] { heard += " left"; });
    listeners += bus.subscribe<plugin::Changed<int>>([&] { heard += "int "; });
    listeners += bus.subscribe<plugin::Changed<float>>([&] { heard += "float "; });
    plugin::publish_shared(bus);
    CHECK(heard == "float 1 right");
}

TEST_CASE("a library's listener hears the program's events, queued ones too") {
    uikit::EventBus bus;
    int total = 0;
    const auto theirs = plugin::add_up_scores(bus, total);
    bus.publish(Scored{3});
    CHECK(total == 3);

    uikit::EventQueue queue(bus);
    queue.push_latest(plugin::Side::left, Scored{1});
    plugin::push_latest_score(queue, 2);
    CHECK(queue.size() == 1);
}

TEST_CASE("private types of one name in different libraries never match") {
    struct Local {
        int value;
    };
    uikit::EventBus bus;
    int calls = 0;
    const auto anonymous = bus.subscribe<Private>([&] { ++calls; });
    const auto local = bus.subscribe<Local>([&] { ++calls; });
    plugin::publish_private(bus);
    CHECK(calls == 0);
    bus.publish(Private{});
    bus.publish(Local{});
    CHECK(calls == 2);
}

TEST_CASE("local types of one name in one function never match") {
    uikit::EventBus bus;
    uikit::Subscriptions listeners;
    std::string heard;
    {
        enum class Local {};
        listeners += bus.subscribe<Local>([&] { heard += "first"; });
    }
    {
        enum class Local {};
        listeners += bus.subscribe<Local>([&] { heard += "second"; });
        bus.publish(Local{});
    }
    CHECK(heard == "second");
}

TEST_CASE("each of many types reaches only its own listener") {
    uikit::EventBus bus;
    uikit::Subscriptions listeners;
    std::vector<int> heard;
    std::vector<int> expected;
    [&]<int... N>(std::integer_sequence<int, N...>) {
        ((listeners += bus.subscribe<Numbered<N>>([&] { heard.push_back(N); })), ...);
        (bus.publish(Numbered<N>{}), ...);
        expected = {N...};
    }(std::make_integer_sequence<int, 40>{});
    CHECK(heard == expected);
}

TEST_CASE("const and reference make no other event type") {
    uikit::EventBus bus;
    int calls = 0;
    const auto listener = bus.subscribe<const Scored&>([&](const Scored&) { ++calls; });
    bus.publish(Scored{});
    CHECK(calls == 1);
}

TEST_CASE("an id is a key, apart from other generations, other kinds of id and plain numbers") {
    struct Hit {};
    struct EngineHandle {
        std::uint64_t bits;
        [[nodiscard]] std::uint64_t to_uint64() const { return bits; }
    };
    using UnitId = uikit::Id<struct UnitTag>;
    using ChestId = uikit::Id<struct ChestTag>;
    const UnitId knight{3, 1};

    uikit::EventBus bus;
    std::string heard;
    uikit::Subscriptions listening;
    listening += bus.subscribe<Hit>(knight, [&] { heard += 'k'; });
    listening += bus.subscribe<Hit>(EngineHandle{knight.to_uint64()}, [&] { heard += 'e'; });
    bus.publish(UnitId{3, 2}, Hit{});
    bus.publish(ChestId{3, 1}, Hit{});
    bus.publish(knight.to_uint64(), Hit{});
    CHECK(heard.empty());

    bus.publish(EngineHandle{knight.to_uint64()}, Hit{});
    uikit::EventQueue queue(bus);
    queue.push_latest(knight, Hit{});
    queue.push_latest(knight, Hit{});
    queue.drain();
    CHECK(heard == "ek");
}

TEST_CASE("a visitor of the event types may subscribe") {
    uikit::EventBus bus;
    uikit::Subscriptions listening;
    listening += bus.subscribe<int>([] {});
    listening += bus.subscribe<long>([] {});
    int visits = 0;
    bus.each_type([&](const uikit::EventStats&) {
        listening += bus.subscribe<float>([] {});
        ++visits;
    });
    CHECK(visits == 3);
}
