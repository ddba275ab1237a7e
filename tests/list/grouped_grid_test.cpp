#include <tests/list/lists.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace {

using namespace uikit;
using test::drawn;
using test::list_of;

/// Four columns of 100 by 50. Each group is a header of 20 and six cells, so it is 120 long.
VirtualList grid_of_groups(Index groups, bool skip_headers = false) {
    auto grid = list_of({.count = groups * 7,
                         .row_size = 50,
                         .cell_size = 100,
                         .selection = SelectionMode::single,
                         .header_size = 20,
                         .skip_headers = skip_headers});
    grid.set_sections([](Index row) { return row / 7 * 7; });
    return grid;
}

std::vector<Index> focus_after(VirtualList& grid, const std::vector<Move>& moves) {
    std::vector<Index> visited;
    for (const Move move : moves) {
        grid.navigate(move);
        visited.push_back(grid.selection().focus());
    }
    return visited;
}

TEST_CASE("in a grid a header takes a whole line, sticks, and is pushed out by the next") {
    auto grid = grid_of_groups(100);
    CHECK(grid.content_size() == 12'000);
    CHECK(drawn(grid, 7) == Placement{7, 0, 120, 400, 20});
    CHECK(drawn(grid, 13) == Placement{13, 100, 190, 100, 50});
    grid.scroll_to(7 * 50 + 5);
    CHECK(grid.offset_of(7 * 50 + 5) == 20);
    CHECK(grid.placements().back() == Placement{350, 0, 0, 400, 20, true});
    grid.scroll_by(55);
    CHECK(grid.placements().back().y == -5);
}

TEST_CASE("arrows cross headers and short lines, and keep their column") {
    using enum Move;
    auto grid = grid_of_groups(3);
    grid.selection().pick(4);
    CHECK(focus_after(grid, {down, down, right, down, up, up, right, left, up, end, down, home}) ==
          std::vector<Index>{6, 7, 7, 11, 7, 6, 6, 5, 1, 20, 20, 0});
    CHECK(grid.selection().first() == 20);

    auto labelled = grid_of_groups(3, true);
    labelled.selection().pick(4);
    CHECK(focus_after(labelled, {down, down, up, up, up, home}) ==
          std::vector<Index>{6, 11, 6, 4, 4, 1});
}

TEST_CASE("among 100,000 groups, opening one of a million cells asks about few rows") {
    Index opened = 0;
    int asked = 0;
    constexpr Index header = 7 * Index{60'000};
    auto grid = grid_of_groups(100'000);
    grid.set_sections([&](Index row) {
        ++asked;
        if (row <= header) return row / 7 * 7;
        return row < header + 7 + opened ? header : (row - opened) / 7 * 7 + opened;
    });
    grid.scroll_to(header);
    CHECK(grid.offset_of(0) == -120.0 * 60'000);

    asked = 0;
    opened = 1'000'000;
    grid.insert(header + 1, opened);
    CHECK(grid.content_size() == 120.0 * 100'000 + 50.0 * 250'000);
    grid.set_viewport(200, 400);
    CHECK(grid.content_size() == 170.0 * 100'000 + 50.0 * 500'000);
    CHECK(drawn(grid, header + 3).y == 70);
    CHECK(asked < 30);
    grid.scroll_to_fraction(1);
    CHECK(grid.offset_of(grid.count() - 1) == 350);
}

TEST_CASE("headers that change with no word to the list are found when they are in view") {
    Index size = 7;
    auto grid = grid_of_groups(10);
    grid.set_sections([&](Index row) { return row / size * size; });
    CHECK(drawn(grid, 7).width == 400);
    size = 5;
    CHECK(drawn(grid, 7).width == 100);
    CHECK(grid.content_size() == 14 * 70);
}

TEST_CASE("a list of equal rows can have headers of another size") {
    auto list = list_of({.count = 1000, .row_size = 50, .header_size = 20});
    list.set_sections([](Index row) { return row / 10 * 10; });
    CHECK(list.offset_of(11) == 490);
    list.set_sections({});
    CHECK(list.offset_of(11) == 550);
}

TEST_CASE("a grid with too many sections says so, and shows its cells without them") {
    auto grid = grid_of_groups(test::huge_count / 7);
    CHECK(test::mistakes_in([&] { CHECK(drawn(grid, 7).x == 300); }) ==
          test::Containing{"4,194,304"});
}

}  // namespace
