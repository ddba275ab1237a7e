#include <uikit/events/signal.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using uikit::Signal;
using uikit::Subscription;

TEST_CASE("a subscription may outlive its signal") {
    Subscription subscription;
    {
        Signal<int> signal;
        subscription = signal.subscribe([] {});
        CHECK(subscription.active());
    }
    CHECK_FALSE(subscription.active());
}

TEST_CASE("a listener may destroy the signal that calls it, from any depth") {
    auto signal = std::make_unique<Signal<int>>();
    std::string calls;
    const auto first = signal->subscribe([&, name = std::string(40, 'a')](int depth) {
        if (depth < 2) {
            signal->publish(depth + 1);
        } else {
            signal.reset();
        }
        calls += name[0];
    });
    const auto second = signal->subscribe([&] { calls += 'b'; });
    signal->publish(0);
    CHECK(calls == "aaa");
    CHECK_FALSE(second.active());
}

TEST_CASE("a signal that moves during its own publish keeps delivering") {
    std::vector<Signal<int>> signals(1);
    int total = 0;
    auto grow = signals[0].subscribe([&] { signals.resize(100); }, {.once = true});
    auto add = signals[0].subscribe([&](int n) { total += n; }, {.once = true});
    signals[0].publish(5);
    CHECK(total == 5);
    CHECK(signals[0].listener_count() == 0);
}

TEST_CASE("a listener's captures may end other subscriptions as they are destroyed") {
    Signal<int> signal;
    int calls = 0;
    auto earlier = signal.subscribe([&] { ++calls; }, {.priority = 1});
    auto later = signal.subscribe([&] { ++calls; }, {.priority = -1});
    const auto owner =
        signal.subscribe([a = std::move(earlier), b = std::move(later)] {}, {.once = true});
    signal.publish(0);
    signal.publish(0);
    CHECK(calls == 2);
    CHECK(signal.listener_count() == 0);
}

TEST_CASE("a listener's captures may own the signal") {
    auto signal = std::make_shared<Signal<int>>();
    const std::weak_ptr<Signal<int>> alive = signal;
    Signal<int>& raw = *signal;
    const auto last = raw.subscribe([owner = std::move(signal)] {}, {.once = true});
    raw.publish(0);
    CHECK(alive.expired());
}

TEST_CASE("a signal works after a listener throws") {
    Signal<int> signal;
    int calls = 0;
    const auto thrower = signal.subscribe([] { throw std::runtime_error("x"); }, {.once = true});
    const auto counter = signal.subscribe([&] { ++calls; });
    CHECK_THROWS(signal.publish(0));
    signal.publish(0);
    CHECK(calls == 1);
}

TEST_CASE("a signal reports runaway recursion instead of overflowing the stack") {
    Signal<int> signal;
    const auto echo = signal.subscribe([&] { signal.publish(0); });
    CHECK(test::mistakes_in([&] { signal.publish(0); }) == test::Containing{"runaway recursion"});
}

TEST_CASE("a set of subscriptions ends together, and sheds those that ended by themselves") {
    Signal<int> signal;
    uikit::Subscriptions screen;
    int calls = 0;
    const auto one_shot = [&] {
        screen += signal.subscribe([&] { ++calls; }, {.once = true});
        signal.publish(0);
    };
    screen += signal.subscribe([] {});
    for (int i = 0; i < 10; ++i) one_shot();

    const test::Allocations allocations;
    for (int i = 0; i < 1000; ++i) one_shot();
    CHECK(allocations.count() == 0);
    CHECK(calls == 1010);

    screen.end();
    CHECK(signal.listener_count() == 0);
}

TEST_CASE("a long list of listeners keeps its order of priority as they come and go") {
    struct Listening {
        int id;
        int priority;
        Subscription subscription;
    };
    uikit::Random random(1);
    Signal<int> signal;
    std::vector<Listening> listening;
    std::vector<int> heard;
    for (int id = 0; id < 2000; ++id) {
        const auto priority = static_cast<int>(random.below(id < 1000 ? 2 : 300));
        listening.push_back(
            {id, priority,
             signal.subscribe([&heard, id] { heard.push_back(id); }, {.priority = priority})});
        if (id % 3 == 2)
            listening.erase(listening.begin() + random.between(0, std::ssize(listening) - 1));
        if (id % 500 == 0) signal = Signal<int>(std::move(signal));
    }
    signal.publish(0);
    std::ranges::stable_sort(listening, std::greater(), &Listening::priority);
    CHECK(std::ranges::equal(heard, listening, {}, {}, &Listening::id));
}

TEST_CASE("subscribing with two priorities does not walk past the other priority's listeners") {
    constexpr int count = 400'000;  // walking would take 20 billion steps
    Signal<int> signal;
    uikit::Subscriptions listening;
    int high_calls = 0;
    int late_calls = 0;
    for (int pair = 0; pair < count / 2; ++pair) {
        listening += signal.subscribe([&] { late_calls += high_calls == count / 2 ? 1 : 0; });
        listening += signal.subscribe([&] { ++high_calls; }, {.priority = 1});
    }
    signal.publish(0);
    CHECK(late_calls == count / 2);
}
