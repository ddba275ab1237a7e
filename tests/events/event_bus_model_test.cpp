// One seeded script runs on the real bus and queue and on a naive model of them. Handlers go on
// with the script, so every kind of edit also happens inside callbacks. Both must make the same
// calls.

#include <tests/support/checks.hpp>
#include <uikit/core/random.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/events/event_queue.hpp>

#include <algorithm>
#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace {

using Handler = std::function<void(int)>;

class RealEvents {
public:
    void subscribe(int channel, const Handler& handler, uikit::SubscribeOptions options) {
        at(channel, [&]<class Event>(Event, const auto&... key) {
            subscriptions_.push_back(bus_.subscribe<Event>(
                key..., [handler](const Event& event) { handler(event.value); }, options));
        });
    }
    void end(std::size_t listener) { subscriptions_[listener].end(); }
    void publish(int channel, int value) {
        at(channel,
           [&]<class Event>(Event, const auto&... key) { bus_.publish(key..., Event{value}); });
    }
    void push(int channel, int value, bool latest_only) {
        at(channel, [&]<class Event>(Event, const auto&... key) {
            latest_only ? queue_.push_latest(key..., Event{value})
                        : queue_.push(key..., Event{value});
        });
    }
    std::size_t drain(std::size_t budget) { return queue_.drain({.budget = budget}); }

private:
    enum class Color { red };
    template <int>
    struct Payload {
        int value = 0;
    };

    static void at(int channel, auto action) {
        switch (channel) {
            case 0: return action(Payload<0>{});
            case 1: return action(Payload<1>{});
            case 2: return action(Payload<0>{}, Color::red);
            default: return action(Payload<0>{}, std::string(static_cast<size_t>(channel), 'k'));
        }
    }

    uikit::EventBus bus_;
    uikit::EventQueue queue_{bus_};
    std::vector<uikit::Subscription> subscriptions_;
};

class NaiveEvents {
public:
    void subscribe(int channel, const Handler& handler, uikit::SubscribeOptions options) {
        listeners_.push_back({channel, handler, options, true});
    }
    void end(std::size_t listener) { listeners_[listener].active = false; }
    void publish(int channel, int value) {
        std::vector<Listener*> due;
        for (Listener& listener : listeners_) {
            if (listener.active && listener.channel == channel) due.push_back(&listener);
        }
        std::stable_sort(due.begin(), due.end(), [](const Listener* a, const Listener* b) {
            return a->options.priority > b->options.priority;
        });
        for (Listener* listener : due) {
            if (!listener->active) continue;
            listener->active = !listener->options.once;
            listener->handler(value);
        }
    }
    void push(int channel, int value, bool latest_only) {
        const auto same_key = [&](const Waiting& event) {
            return latest_only && event.latest_only && event.channel == channel;
        };
        int drains_waited = 0;
        const auto older = std::find_if(waiting_.rbegin(), waiting_.rend(), same_key);
        if (older != waiting_.rend() &&
            (older->drains_waited < 2 || std::ranges::count_if(waiting_, same_key) == 2)) {
            drains_waited = older->drains_waited;
            waiting_.erase(std::next(older).base());
        }
        waiting_.push_back({channel, value, latest_only, false, drains_waited});
    }
    std::size_t drain(std::size_t budget) {
        if (std::exchange(draining_, true)) return 0;
        for (Waiting& event : waiting_) {
            event.due = true;
            ++event.drains_waited;
        }
        std::size_t count = 0;
        for (; count < budget && !waiting_.empty() && waiting_.front().due; ++count) {
            const Waiting event = waiting_.front();
            waiting_.pop_front();
            publish(event.channel, event.value);
        }
        draining_ = false;
        return count;
    }

private:
    struct Listener {
        int channel;
        Handler handler;
        uikit::SubscribeOptions options;
        bool active;
    };
    struct Waiting {
        int channel;
        int value;
        bool latest_only;
        bool due;
        int drains_waited;
    };

    std::deque<Listener> listeners_;
    std::deque<Waiting> waiting_;
    bool draining_ = false;
};

template <class Events>
struct Script {
    int below(int bound) { return static_cast<int>(random.between(0, bound - 1)); }

    void act() {
        const int channel = below(5);
        const int choice = below(10);
        if (choice < 2) {
            const auto handler = [this, listener = listeners++](int value) {
                hear(listener, value);
            };
            events.subscribe(channel, handler, {.priority = below(3), .once = below(4) == 0});
        } else if (choice < 5 && listeners > 0) {
            const int recent = std::max(0, listeners - 1 - below(20));
            events.end(static_cast<std::size_t>(recent));
        } else if (choice < 7) {
            events.publish(channel, ++values);
        } else if (choice < 9) {
            events.push(channel, ++values, below(2) == 0);
        } else {
            calls.push_back(-static_cast<int>(events.drain(random.below(6))));
        }
    }

    void hear(int listener, int value) {
        calls.insert(calls.end(), {listener, value});
        if (++depth < 4 && below(3) == 0) act();
        --depth;
    }

    uikit::Random random;
    Events events{};
    std::vector<int> calls{};
    int listeners = 0;
    int values = 0;
    int depth = 0;
};

}  // namespace

TEST_CASE("the bus and the queue agree with a naive model, with edits inside callbacks") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Script<RealEvents> real{uikit::Random(seed)};
        Script<NaiveEvents> naive{uikit::Random(seed)};
        for (int step = 0; step < 250; ++step) {
            real.act();
            naive.act();
        }
        REQUIRE(real.calls.size() > 100);
        REQUIRE(real.calls == naive.calls);
    }
}
