#include <uikit/events/tracked.hpp>

#include <tests/support/allocations.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/core/random.hpp>

#include <doctest/doctest.h>

#include <array>
#include <deque>
#include <stdexcept>
#include <vector>

namespace {

struct Pet {
    [[nodiscard]] int hunger() const {
        tracked.read();
        return value;
    }
    void set_hunger(int now) {
        value = now;
        tracked.changed();
    }

    int value = 0;
    uikit::Tracked tracked{};
};

}  // namespace

TEST_CASE("a derived value follows the game's own data through moves and assignments") {
    uikit::Bindings bindings;
    std::vector<Pet> pets{{1}, {2}};
    const uikit::Derived first(bindings, [&] { return pets.front().hunger(); });
    CHECK(first.get() == 1);
    pets.reserve(100);
    CHECK(first.get() == 1);
    pets.front().set_hunger(5);
    CHECK(first.get() == 5);
    pets.erase(pets.begin());
    CHECK(first.get() == 2);
    const Pet other{7};
    pets.front() = other;
    CHECK(first.get() == 7);
    CHECK_FALSE(other.tracked.has_readers());
}

TEST_CASE("data that is read again and again is depended on once, and only while it is read") {
    uikit::Bindings bindings;
    std::array<Pet, 3> pets{{{1}, {0}, {0}}};
    const uikit::Derived sum(bindings, [&] {
        int total = 0;
        for (int round = pets[0].hunger(); round > 0; --round) {
            total += pets[1].hunger() + pets[2].hunger();
        }
        return total;
    });
    CHECK(sum.get() == 0);
    const test::Allocations allocations;
    pets[0].set_hunger(1000);
    pets[2].set_hunger(2);
    CHECK(sum.get() == 2000);
    pets[0].set_hunger(0);
    CHECK(sum.get() == 0);
    CHECK_FALSE(pets[1].tracked.has_readers());
    CHECK(allocations.count() == 0);
}

TEST_CASE("functions that share many sources follow them in any order, and then let them go") {
    uikit::Bindings bindings;
    uikit::Random random(1);
    std::array<Pet, 40> pets{};
    // Each pet names the next to ask, so a change alters what is read after it, with repeats.
    const auto walk_from = [&](std::size_t at) {
        std::size_t total = 0;
        for (std::size_t step = 0; step < 30; ++step) {
            total += at = (static_cast<std::size_t>(pets[at].hunger()) + step) % pets.size();
        }
        return total;
    };
    std::deque<uikit::Derived<std::size_t>> walks;
    for (std::size_t i = 0; i < 6; ++i)
        walks.emplace_back(bindings, [&, i] { return walk_from(i); });
    for (int change = 0; change < 500; ++change) {
        pets[random.below(pets.size())].set_hunger(static_cast<int>(random.below(40)));
        for (std::size_t i = 0; i < walks.size(); ++i) REQUIRE(walks[i].get() == walk_from(i));
    }
    walks.clear();
    for (const Pet& pet : pets) CHECK_FALSE(pet.tracked.has_readers());
}

TEST_CASE("a value that caught its source's exception hears when the source recovers") {
    uikit::Bindings bindings;
    uikit::Observable<int> players(bindings, 0);
    const uikit::Derived share(bindings, [&] {
        if (players.get() == 0) throw std::domain_error("nobody to share with");
        return 100 / players.get();
    });
    const uikit::Derived shown(bindings, [&] {
        try {
            return share.get();
        } catch (const std::domain_error&) {
            return -1;
        }
    });
    CHECK(shown.get() == -1);
    players.set(4);
    CHECK(shown.get() == 25);
}
