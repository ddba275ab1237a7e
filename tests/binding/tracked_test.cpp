#include <uikit/events/tracked.hpp>

#include <tests/support/allocations.hpp>
#include <uikit/binding/observable.hpp>

#include <doctest/doctest.h>

#include <array>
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
