#include <uikit/events/event_queue.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <uikit/events/event_bus.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

struct Hit {
    int amount = 0;
};
struct Said {
    std::string text;
};

/// A bus and a queue that write down what is delivered.
struct Queued {
    Queued() {
        listeners += bus.subscribe<Hit>([this](const Hit& e) { note(std::to_string(e.amount)); });
        listeners += bus.subscribe<Said>([this](const Said& e) { note(e.text); });
        for (const std::string key : {"a", "b"}) {
            listeners += bus.subscribe<Hit>(
                key, [this, key](const Hit& e) { note(key + std::to_string(e.amount)); });
        }
    }
    void note(const std::string& text) { heard += (heard.empty() ? "" : " ") + text; }

    uikit::EventBus bus;
    uikit::EventQueue queue{bus};
    uikit::Subscriptions listeners;
    std::string heard;
};

}  // namespace

TEST_CASE_FIXTURE(Queued, "a queue keeps order across types and keys") {
    queue.push(Hit{1});
    queue.push(Said{"ouch"});
    queue.push(std::string("a"), Hit{2});
    queue.push(Hit{3});
    CHECK(heard.empty());
    CHECK(queue.drain() == 4);
    CHECK(heard == "1 ouch a2 3");
    CHECK(queue.size() == 0);
}

TEST_CASE("a handler that queues 1,000 more still reads its own argument") {
    uikit::EventBus bus;
    uikit::EventQueue queue(bus);
    std::vector<int> amounts;
    const auto handler = bus.subscribe<Hit>([&](const Hit& hit) {
        if (amounts.empty()) {
            for (int i = 0; i < 1000; ++i) queue.push(Hit{i});
        }
        amounts.push_back(hit.amount);
    });
    queue.push(Hit{7});
    queue.drain();
    CHECK(amounts == std::vector{7});

    queue.drain();
    std::vector<int> expected(1001, 7);
    std::iota(expected.begin() + 1, expected.end(), 0);
    CHECK(amounts == expected);
}

TEST_CASE_FIXTURE(Queued, "a run of one type keeps its listeners while handlers add other types") {
    const auto grower = bus.subscribe<Hit>(
        [this] {
            listeners += bus.subscribe<int>([this] { note("int"); });
            listeners += bus.subscribe<float>([] {});
            listeners += bus.subscribe<Hit>([this] { note("late"); });
        },
        {.once = true});
    queue.push(0);
    queue.push(Hit{1});
    queue.push(Hit{2});
    queue.push(0);
    queue.drain();
    CHECK(heard == "1 2 late int");
}

TEST_CASE_FIXTURE(Queued, "a budget leaves the rest in their places") {
    for (int i = 1; i <= 3; ++i) queue.push(Hit{i});
    CHECK(queue.drain({.budget = 0}) == 0);
    CHECK(queue.drain({.budget = 2}) == 2);
    queue.push(Hit{4});
    CHECK(heard == "1 2");
    CHECK(queue.drain({.budget = 9}) == 2);
    CHECK(heard == "1 2 3 4");
}

TEST_CASE_FIXTURE(Queued, "only the latest event of a key is kept, in the latest one's place") {
    queue.push("a", Hit{0});
    queue.push_latest("a", Hit{1});
    queue.push_latest("b", Hit{2});
    queue.push_latest(Hit{3});
    queue.push(Said{"cleared"});
    queue.push_latest("a", Hit{4});
    queue.push_latest(Hit{5});
    queue.drain();
    CHECK(heard == "a0 b2 cleared a4 5");
}

TEST_CASE("keys that change in every frame all arrive under a small budget, and do not pile up") {
    constexpr int keys = 10;
    uikit::EventBus bus;
    uikit::EventQueue queue(bus);
    uikit::Subscriptions listeners;
    std::array<int, keys> newest{};
    for (std::size_t key = 0; key < keys; ++key) {
        listeners += bus.subscribe<Hit>(key, [&newest, key](const Hit& hit) {
            CHECK(hit.amount > newest[key]);
            newest[key] = hit.amount;
        });
    }
    for (int frame = 1; frame <= 100; ++frame) {
        for (int key = 0; key < keys; ++key) queue.push_latest(key, Hit{frame});
        CHECK(queue.size() <= 2 * keys);
        queue.drain({.budget = 2});
    }
    for (const int frame : newest) CHECK(frame > 80);
    queue.drain();
    for (const int frame : newest) CHECK(frame == 100);
}

TEST_CASE_FIXTURE(Queued, "a drain inside a handler waits its turn") {
    listeners += bus.subscribe<Hit>([&] { CHECK(queue.drain() == 0); }, {.priority = 1});
    queue.push(Hit{1});
    queue.push(Hit{2});
    queue.drain();
    CHECK(heard == "1 2");
}

TEST_CASE_FIXTURE(Queued, "a handler that throws loses no other event") {
    listeners += bus.subscribe<Said>([] { throw std::runtime_error("x"); });
    queue.push(Said{std::string(30, 'x')});
    queue.push(Hit{1});
    CHECK_THROWS(queue.drain());
    queue.drain();
    CHECK(heard == std::string(30, 'x') + " 1");
}

TEST_CASE("every payload is destroyed: delivered, replaced or left waiting") {
    const auto owned = std::make_shared<int>();
    uikit::EventBus bus;
    {
        uikit::EventQueue queue(bus);
        queue.push(owned);
        queue.drain();
        CHECK(owned.use_count() == 1);
        queue.push_latest(owned);
        queue.push_latest(owned);
        CHECK(owned.use_count() == 2);
        queue.post(owned);
        CHECK(queue.size() == 2);
    }
    CHECK(owned.use_count() == 1);
}

TEST_CASE("a payload may be move-only, large or over-aligned") {
    struct alignas(64) Heavy {
        std::array<char, 5000> bytes;
        std::unique_ptr<int> value;
    };
    uikit::EventBus bus;
    uikit::EventQueue queue(bus);
    int seen = 0;
    const auto handler = bus.subscribe<Heavy>("key", [&](const Heavy& heavy) {
        CHECK(reinterpret_cast<std::uintptr_t>(&heavy) % 64 == 0);
        seen = *heavy.value + heavy.bytes.back();
    });
    Heavy heavy{{}, std::make_unique<int>(40)};
    heavy.bytes.back() = 2;
    queue.push("key", std::move(heavy));
    queue.drain();
    CHECK(seen == 42);
}

TEST_CASE("queueing and draining allocate nothing once warm") {
    uikit::EventBus bus;
    uikit::EventQueue queue(bus);
    const std::string key(100, 'k');
    int calls = 0;
    const auto handler = bus.subscribe<Hit>(key, [&] { ++calls; });
    const auto frame = [&] {
        for (int i = 0; i < 100; ++i) {
            queue.push(key, Hit{i});
            queue.post(key, Hit{i});
            queue.push_latest(key, Hit{i});
            queue.push_latest(i, Hit{i});
        }
        queue.drain();
    };
    frame();

    const test::Allocations allocations;
    for (int i = 0; i < 10; ++i) frame();
    CHECK(allocations.count() == 0);
    CHECK(calls == 11 * 201);
}

TEST_SUITE("threads") {
    TEST_CASE("every posted event arrives once, in its thread's order") {
        constexpr int each = 2000;
        uikit::EventBus bus;
        uikit::EventQueue queue(bus);
        uikit::Subscriptions listeners;
        std::array<int, 3> arrived{};
        int out_of_order = 0;
        std::vector<std::thread> workers;
        for (std::size_t worker = 0; worker < arrived.size(); ++worker) {
            listeners += bus.subscribe<Said>(worker, [&, worker](const Said& said) {
                if (said.text != std::to_string(arrived[worker]++)) ++out_of_order;
            });
            workers.emplace_back([&, worker] {
                for (int i = 0; i < each; ++i) queue.post(worker, Said{std::to_string(i)});
            });
        }
        for (std::size_t delivered = 0; delivered < arrived.size() * each;) {
            delivered += queue.drain({.budget = 100});
            std::this_thread::yield();
        }
        for (std::thread& worker : workers) worker.join();
        CHECK(arrived == std::array{each, each, each});
        CHECK(out_of_order == 0);
    }
}

TEST_CASE("a listener may destroy the queue, which ends the drain") {
    for (const bool posted : {false, true}) {
        uikit::EventBus bus;
        auto queue = std::make_unique<uikit::EventQueue>(bus);
        const std::string quit = "quit to the title screen, in a text that owns memory";
        std::vector<std::string> heard;
        const auto listening = bus.subscribe<std::string>([&](const std::string& text) {
            queue.reset();
            heard.push_back(text);
        });
        posted ? queue->post(quit) : queue->push(quit);
        queue->post(std::string("never delivered"));
        CHECK(queue->drain() == 1);
        CHECK(heard == std::vector{quit});
    }
}
