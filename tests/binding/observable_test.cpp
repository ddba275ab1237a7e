#include <uikit/binding/observable.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>

#include <array>
#include <deque>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using uikit::Bindable;
using uikit::Bindings;
using uikit::Derived;
using uikit::Observable;
using uikit::Subscription;

namespace {

using Heard = std::vector<int>;

struct Purse {
    Bindings bindings;
    Observable<int> gold{bindings, 10};
    Heard heard;

    Subscription record(const Bindable<int>& value) {
        return value.subscribe([this](int now) { heard.push_back(now); });
    }
};

}  // namespace

TEST_CASE_FIXTURE(Purse, "a listener hears the value at once, then once a flush that changed it") {
    const auto watching = record(gold);
    gold.set(11);
    gold.set(12);
    CHECK(gold.get() == 12);
    CHECK(heard == Heard{10});
    bindings.flush();
    gold.set(0);
    gold.set(12);
    bindings.flush();
    CHECK(heard == Heard{10, 12});
}

TEST_CASE_FIXTURE(Purse, "a listener that joins between a change and its undoing hears both") {
    gold.set(11);
    const auto watching = record(gold);
    gold.set(10);
    bindings.flush();
    CHECK(heard == Heard{11, 10});
}

TEST_CASE_FIXTURE(Purse, "a derived value never mixes old and new sources") {
    const Derived twice(bindings, [&] { return gold.get() * 2; });
    const Derived thrice(bindings, [&] { return gold.get() * 3; });
    Heard computed;
    const Derived sum(bindings, [&] { return computed.emplace_back(twice.get() + thrice.get()); });
    const auto watching = record(sum);
    gold.set(1);
    bindings.flush();
    CHECK(computed == Heard{50, 5});
    CHECK(heard == computed);
}

TEST_CASE_FIXTURE(Purse, "a derived value is computed only when needed and a source changed") {
    Observable<int> gems(bindings, 1);
    const Derived rich(bindings, [&] { return gold.get() > 100; });
    int computed = 0;
    const Derived shown(bindings, [&] {
        ++computed;
        return rich.get() ? gems.get() : 0;
    });
    bindings.flush();
    CHECK(computed == 0);
    const auto watching = record(shown);
    gold.set(20);
    gems.set(2);
    bindings.flush();
    CHECK(computed == 1);
    gold.set(200);
    bindings.flush();
    gems.set(3);
    bindings.flush();
    CHECK(heard == Heard{0, 2, 3});
}

TEST_CASE_FIXTURE(Purse, "a listener that sets its own value hears of it at the next flush") {
    const auto counting = gold.subscribe([&](int now) {
        heard.push_back(now);
        gold.set(now + 1);
    });
    bindings.flush();
    bindings.flush();
    CHECK(heard == Heard{10, 11, 12});
}

TEST_CASE_FIXTURE(Purse, "a flush inside a listener waits its turn, and a runaway is reported") {
    int limit = 13;
    const auto raising = gold.subscribe([&](int now) {
        if (now == 10 || now >= limit) return;
        heard.push_back(now);
        gold.set(now + 1);
        bindings.flush();
        heard.push_back(-now);
    });
    gold.set(11);
    bindings.flush();
    CHECK(heard == Heard{11, -11, 12, -12});
    limit = 1000;
    gold.set(20);
    CHECK(test::mistakes_in([&] { bindings.flush(); }) == test::Containing{"runaway"});
}

TEST_CASE_FIXTURE(Purse, "a listener may destroy values that wait for the same flush") {
    auto first = std::make_unique<Derived<int>>(bindings, [&] { return gold.get(); });
    auto second = std::make_unique<Derived<int>>(bindings, [&] { return first->get(); });
    const auto closing = first->subscribe([&](int now) {
        if (now != 0) return;
        first.reset();
        second.reset();
    });
    const auto watching = record(*second);
    gold.set(0);
    bindings.flush();
    gold.set(1);
    bindings.flush();
    CHECK(heard == Heard{10});
    CHECK_FALSE(watching.active());
}

TEST_CASE_FIXTURE(Purse, "a derived value may only read") {
    const Derived meddler(bindings, [&] {
        gold.set(0);
        return 1;
    });
    CHECK(test::mistakes_in([&] { CHECK(meddler.get() == 1); }) == test::Containing{"only read"});
    CHECK(gold.get() == 10);
}

TEST_CASE_FIXTURE(Purse, "a computation that throws is tried again and holds up nobody") {
    const Derived share(bindings, [&] {
        if (gold.get() == 0) throw std::domain_error("nothing to share");
        return 100 / gold.get();
    });
    Observable<int> other(bindings);
    const auto watching = record(share);
    const auto also = record(other);
    gold.set(0);
    other.set(7);
    CHECK_THROWS(bindings.flush());
    CHECK_THROWS(bindings.flush());
    gold.set(50);
    bindings.flush();
    CHECK(heard == Heard{10, 0, 7, 2});
}

TEST_CASE("a container is edited in place, and a NaN that stays is no change") {
    Bindings bindings;
    Observable<std::string> name(bindings, "A");
    Observable<double> ratio(bindings, std::numeric_limits<double>::quiet_NaN());
    int calls = 0;
    const auto a = name.subscribe([&] { ++calls; });
    const auto b = ratio.subscribe([&] { ++calls; });
    name.edit([](std::string&) {});
    ratio.set(std::numeric_limits<double>::quiet_NaN());
    bindings.flush();
    CHECK(calls == 2);
    name.edit([](std::string& text) { text += 'n'; });
    bindings.flush();
    CHECK(calls == 3);
    CHECK(name.get() == "An");
}

TEST_CASE_FIXTURE(Purse, "warm bindings allocate nothing") {
    const Derived twice(bindings, [&] { return gold.get() + gold.get(); });
    int shown = 0;
    const auto watching = twice.subscribe([&](int now) { shown = now; });
    gold.set(1);
    bindings.flush();
    const test::Allocations allocations;
    gold.set(2);
    bindings.flush();
    CHECK(allocations.count() == 0);
    CHECK(shown == 4);
}

namespace {

/// Each derived value reads one earlier value, and by that chooses which other one to read.
class RandomGraph {
public:
    explicit RandomGraph(std::uint64_t seed) : random_(seed) {
        while (all_.size() < inputs) all_.push_back(&sources_.emplace_back(bindings_));
        for (std::size_t i = inputs; i < total; ++i) {
            reads_[i] = {pick(i), pick(i), pick(i)};
            all_.push_back(&derived_.emplace_back(bindings_, [this, i] {
                return formula(i, [this](std::size_t j) { return all_[j]->get(); });
            }));
        }
    }

    void step() {
        const std::size_t input = pick(inputs);
        sources_[input].set(plain_[input] = static_cast<int>(pick(5)));
        for (std::size_t i = inputs; i < total; ++i) {
            plain_[i] = formula(i, [this](std::size_t j) { return plain_[j]; });
        }
        const std::size_t n = pick(total);
        switch (pick(4)) {
            case 0: REQUIRE(all_[n]->get() == plain_[n]); break;
            case 1: watching_[n].end(); break;
            case 2: watch(n); break;
            default: flush();
        }
    }

private:
    static constexpr std::size_t inputs = 4;
    static constexpr std::size_t total = 16;
    using Numbers = std::array<int, total>;

    std::size_t pick(std::size_t bound) { return static_cast<std::size_t>(random_.below(bound)); }

    int formula(std::size_t i, uikit::CallbackRef<int(std::size_t)> get) const {
        return (get(reads_[i][0]) % 2 == 0 ? get(reads_[i][1]) : get(reads_[i][2]) + 1) % 5;
    }

    void watch(std::size_t n) {
        watching_[n] = all_[n]->subscribe([this, n](int now) {
            REQUIRE(now == plain_[n]);
            last_[n] = now;
            ++calls_[n];
        });
    }

    void flush() {
        Numbers expected{};
        for (std::size_t i = 0; i < total; ++i) {
            expected[i] = watching_[i].active() && last_[i] != plain_[i] ? 1 : 0;
        }
        calls_ = {};
        bindings_.flush();
        REQUIRE(calls_ == expected);
    }

    uikit::Random random_;
    Bindings bindings_;
    std::deque<Observable<int>> sources_;
    std::deque<Derived<int>> derived_;
    std::vector<const Bindable<int>*> all_;
    std::array<std::array<std::size_t, 3>, total> reads_{};
    std::array<Subscription, total> watching_;
    Numbers plain_{};
    Numbers last_{};
    Numbers calls_{};
};

}  // namespace

TEST_CASE("random graphs with shifting dependencies agree with computing everything afresh") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        RandomGraph graph(seed);
        for (int step = 0; step < 300; ++step) graph.step();
    }
}

TEST_CASE_FIXTURE(Purse, "a derived value follows the values of another Bindings") {
    uikit::Bindings screen;
    const Derived doubled(bindings, [&] { return 2 * gold.get(); });
    const Derived label(screen, [&] { return doubled.get() + gold.get(); });
    const Derived back(bindings, [&] { return label.get() + 1; });
    Heard shown;
    const auto showing = label.subscribe([&](int value) { shown.push_back(value); });
    CHECK(back.get() == 31);
    gold.set(20);
    CHECK(back.get() == 61);
    screen.flush();
    CHECK(shown == Heard{30, 60});

    const Derived meddler(screen, [&] {
        gold.set(0);
        return 1;
    });
    CHECK(test::mistakes_in([&] { CHECK(meddler.get() == 1); }) == test::Containing{"only read"});
    CHECK(gold.get() == 20);
}

TEST_CASE_FIXTURE(Purse, "formulas that depend on each other are reported, and work once mended") {
    uikit::Observable<bool> looped(bindings, true);
    std::unique_ptr<Derived<int>> armour;
    const Derived attack(bindings, [&] { return looped.get() ? armour->get() : gold.get(); });
    armour = std::make_unique<Derived<int>>(bindings, [&] { return attack.get() + 1; });
    CHECK(test::mistakes_in([&] { CHECK(attack.get() == 1); }) == test::Containing{"on itself"});
    looped.set(false);
    CHECK(armour->get() == 11);
    looped.set(true);
    CHECK(test::mistakes_in([&] { CHECK(armour->get() > 0); }) == test::Containing{"on itself"});
}

TEST_CASE("values outlive their Bindings, which a listener may destroy") {
    auto bindings = std::make_unique<uikit::Bindings>();
    uikit::Observable<int> lives(*bindings, 1);
    const Derived hearts(*bindings, [&] { return 2 * lives.get(); });
    const auto game_over = lives.subscribe([&](int left) {
        if (left == 0) bindings.reset();
    });
    lives.set(0);
    bindings->flush();
    CHECK_FALSE(bindings);
    lives.set(3);
    CHECK(hearts.get() == 6);
}

TEST_CASE_FIXTURE(Purse, "a listener may destroy its value as it subscribes") {
    auto timer = std::make_unique<uikit::Observable<int>>(bindings, 0);
    CHECK_FALSE(timer->subscribe([&] { timer.reset(); }).active());
}
