#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

namespace {

using namespace uikit;

/// Heroes by power, without the multiples of 7. A power of 0 is an empty slot.
struct Roster {
    struct Hero {
        RowKey id;
        std::uint64_t power;
    };

    Roster(std::size_t count, std::uint64_t seed, bool empty_slots) : random(seed) {
        while (heroes.size() < count) heroes.push_back(recruit());
        SortedViewOptions options{
            .count = count,
            .less = [this](std::size_t a,
                           std::size_t b) { return ++comparisons, power(a) < power(b); },
            .filter = [this](std::size_t item) { return power(item) % 7 != 0; },
            .key = [this](std::size_t item) { return heroes.at(item).id; }};
        if (empty_slots)
            options.exists = [this](std::size_t item) { return heroes.at(item).power != 0; };
        view = SortedView(std::move(options));
        list.show(view);
    }

    Hero recruit() { return {next_id++, 1 + random.below(1000)}; }
    std::size_t any_item() { return static_cast<std::size_t>(random.below(heroes.size())); }
    [[nodiscard]] std::uint64_t power(std::size_t item) const {
        if (failing || heroes.at(item).power == 0) throw std::runtime_error("no such hero");
        return heroes[item].power;
    }

    [[nodiscard]] bool in_order() const {
        std::vector<std::size_t> expected(heroes.size());
        std::iota(expected.begin(), expected.end(), 0);
        std::erase_if(expected, [this](std::size_t item) { return heroes[item].power % 7 == 0; });
        std::stable_sort(expected.begin(), expected.end(),
                         [this](std::size_t a, std::size_t b) { return power(a) < power(b); });
        std::vector<std::size_t> shown;
        for (Index row = 0; row < list.count(); ++row) {
            shown.push_back(view.item(row));
            if (list.key(row) != heroes.at(shown.back()).id) return false;
        }
        return shown == expected;
    }

    Random random;
    std::vector<Hero> heroes;
    RowKey next_id = 1;
    int comparisons = 0;
    bool failing = false;
    SortedView view;
    VirtualList list = test::list_of({.selection = SelectionMode::single});
};

void edit_together_and_report_apart(std::uint64_t seeds, std::size_t count) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        const bool empty_slots = seed % 2 == 0;
        Roster roster(count, seed, empty_slots);
        for (const std::size_t edits : {std::size_t{2}, std::size_t{5}, count / 10, count / 2}) {
            roster.list.selection().pick(roster.list.count() / 2);
            const std::size_t picked = roster.view.item(roster.list.selection().first());
            std::vector<std::size_t> edited;
            while (edited.size() < edits) {
                Roster::Hero& hero = roster.heroes[edited.emplace_back(roster.any_item())];
                hero.power = 1 + roster.random.below(seed % 3 == 0 ? 2 : 1000);
                if (empty_slots && edited.back() != picked && roster.random.below(5) == 0)
                    hero.power = 0;
            }
            for (const std::size_t item : edited) roster.view.changed(item);
            REQUIRE(roster.in_order());
            REQUIRE(roster.list.selection().first() == roster.view.row_of(picked));
        }
    }
}

TEST_CASE("edits that are made together and reported one at a time give the right order") {
    edit_together_and_report_apart(60, 20);
    edit_together_and_report_apart(12, 200);
    edit_together_and_report_apart(2, 2000);
}

TEST_SUITE("soak") {
    TEST_CASE("many more edits that are reported one at a time give the right order") {
        edit_together_and_report_apart(5000, 20);
        edit_together_and_report_apart(500, 300);
    }
}

TEST_CASE("edits that are reported one at a time do not sort everything again") {
    Roster roster(5000, 1, false);
    std::vector<std::size_t> edited;
    for (const Index row : {2140, 2141, 2142, 1070, 9}) {
        roster.heroes[edited.emplace_back(roster.view.item(row))].power =
            1 + roster.random.below(1000);
    }
    roster.comparisons = 0;
    for (const std::size_t item : edited) roster.view.changed(item);
    CHECK(roster.comparisons < 500);
    CHECK(roster.in_order());
}

TEST_CASE("an edited item that is removed before its edit is reported leaves the rest in order") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Roster roster(12, seed, false);
        const std::size_t dying = roster.any_item();
        const std::size_t other = roster.any_item();
        roster.heroes[dying].power = 1;
        roster.heroes[other].power = 1 + roster.random.below(1000);
        roster.view.changed(other);
        roster.heroes.erase(roster.heroes.begin() + static_cast<std::ptrdiff_t>(dying));
        roster.view.removed(dying);
        REQUIRE(roster.in_order());
    }
}

TEST_CASE("neighbours that die before their edits are reported leave the rest in order") {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Roster roster(30, seed, false);
        const Index deaths = 2 + static_cast<Index>(seed % 7);
        const Index first = roster.random.between(0, roster.view.count() - deaths);
        std::vector<std::size_t> dying;
        for (Index row = first; row < first + deaths; ++row)
            roster.heroes[dying.emplace_back(roster.view.item(row))].power = 1;
        const std::size_t other = roster.any_item();
        roster.heroes[other].power = 1 + roster.random.below(1000);
        roster.view.changed(other);

        // All are erased before any is reported, so until then nothing may be compared.
        std::sort(dying.rbegin(), dying.rend());
        for (const std::size_t item : dying)
            roster.heroes.erase(roster.heroes.begin() + static_cast<std::ptrdiff_t>(item));
        for (const std::size_t item : dying) roster.view.removed(item);
        if (deaths > 3) roster.list.advance(0.016);
        REQUIRE(roster.in_order());
    }
}

TEST_CASE("items that are inserted together and reported one at a time give the right order") {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Roster roster(150, seed, false);
        const std::vector<std::size_t> places{3, 40, 41, 120};
        for (const std::size_t at : places) {
            roster.heroes.insert(roster.heroes.begin() + static_cast<std::ptrdiff_t>(at),
                                 roster.recruit());
        }
        for (const std::size_t at : places) roster.view.inserted(at);
        REQUIRE(roster.in_order());
    }
}

TEST_CASE("after a throw no row shows an item that is gone, and any call finishes the work") {
    Roster roster(100, 1, true);
    const std::vector<std::size_t> edited{roster.view.item(3), roster.view.item(4)};
    roster.heroes[edited[0]].power = 999;
    roster.heroes[edited[1]].power = 0;
    roster.failing = true;
    CHECK_THROWS(roster.view.changed(edited));
    CHECK(roster.view.row_of(edited[1]) == no_row);

    SUBCASE("after a reset to fewer items") {
        roster.heroes.resize(10);
        CHECK_THROWS(roster.view.reset(10));
        REQUIRE(roster.list.count() > 0);
        for (Index row = 0; row < roster.list.count(); ++row) CHECK(roster.view.item(row) < 10);
    }
    SUBCASE("at once") {}
    roster.failing = false;
    roster.view.refilter();
    CHECK(roster.in_order());
}

}  // namespace
