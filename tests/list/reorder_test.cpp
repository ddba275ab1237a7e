#include <tests/list/lists.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace {

using namespace uikit;
using test::drawn;

/// A host that moves each row that the player drags.
struct Team : test::KeyedList {
    using KeyedList::KeyedList;

    int moves = 0;
    bool refuses = false;
    std::optional<RowDropped> dropped;
    Subscription drags = list.subscribe<RowDragged>([this](RowDragged drag) {
        ++moves;
        if (refuses) return;
        const RowKey key = list.key(drag.from);
        keys.erase(keys.begin() + drag.from);
        keys.insert(keys.begin() + drag.to, key);
        list.move(drag.from, drag.to);
    });
    Subscription drops = list.subscribe<RowDropped>([this](RowDropped drop) { dropped = drop; });
};

TEST_CASE("a held row follows the pointer, the others make room, and it slides home when dropped") {
    Team team({.count = 100, .row_size = 50, .motion_seconds = 0.2F});
    VirtualList& list = team.list;
    list.scroll_to(10);
    (void)list.placements();
    REQUIRE(list.grab(10, 30, 10));
    CHECK(!list.grab(11, 30, 60));
    list.carry(90, 120);
    CHECK(list.held() == 12);
    CHECK(list.placements().back() == Placement{12, 0, 110, 400, 50, false, RowPhase::held, 1, 10});
    CHECK(drawn(list, 10).y == 50);
    list.advance(1);
    CHECK(team.y_of(11) == 0);

    list.drop();
    REQUIRE(team.dropped);
    CHECK(std::pair(team.dropped->from, team.dropped->to) == std::pair<Index, Index>(10, 12));
    CHECK(list.placements().back().row == 12);
    CHECK(drawn(list, 12).y == 110);
    list.advance(0.2);
    CHECK(drawn(list, 12).y == 100);
    CHECK(!list.animating());
}

TEST_CASE("near an edge the list scrolls as far at any frame rate, and takes the row along") {
    for (const int rate : {10, 240}) {
        Team team({.count = 100, .row_size = 50});
        team.list.grab(7, 0, 390);
        team.list.advance(1);
        CHECK(team.list.at_start());  // the row was picked up there

        team.list.carry(0, 200);
        team.list.advance(0.1);
        team.list.carry(0, 400);
        for (int frame = 0; frame < rate; ++frame) team.list.advance(1.0 / rate);
        CHECK(team.list.offset_of(0) == doctest::Approx(-600));
        CHECK(team.row_of(7) == 19);
        team.list.advance(100);
        CHECK(team.row_of(7) == 99);
        team.list.put_back();
        CHECK(team.row_of(7) == 7);
        CHECK(!team.dropped);
    }
}

TEST_CASE("a row that is carried across the longest list leaves every place where it was") {
    VirtualList list = test::list_of({.count = max_rows, .row_size = 50});
    const Subscription drags =
        list.subscribe<RowDragged>([&](RowDragged drag) { list.move(drag.from, drag.to); });
    REQUIRE(list.grab(0, 30, 10));
    constexpr Index far_row = max_rows / 2 + 1;
    list.scroll_to(far_row);
    list.carry(30, 110);
    list.drop();
    list.advance(1);
    CHECK(list.visible().first == far_row);
    for (const Index row : {0, 1, 2, 3}) CHECK(list.offset_of(far_row + row) == 50 * row);
}

TEST_CASE("rows of very different sizes never swap back and forth") {
    for (const Index tall : {1, 2}) {
        Team team({.count = 6, .measured = true});
        test::measure_all(team.list, [&](Index row) { return row == tall ? 200.0F : 20.0F; });
        team.list.grab(1, 0, 25);
        for (int y = 25; y < 330; ++y) {
            const Index before = team.list.held();
            team.list.carry(0, static_cast<float>(y));
            team.list.advance(0.01);
            CHECK(team.list.held() >= before);
        }
        CHECK(team.moves == 4);
    }
}

TEST_CASE("a cell is dragged across a grid, along either axis") {
    for (const Axis axis : {Axis::vertical, Axis::horizontal}) {
        Team team({.count = 10, .row_size = 100, .axis = axis, .columns = 4});
        team.list.grab(0, 50, 50);
        team.list.carry(260, 140);
        CHECK(team.row_of(0) == (axis == Axis::vertical ? 6 : 9));
    }
}

TEST_CASE("a move that the game refuses is asked for once") {
    Team team({.count = 5, .row_size = 50});
    team.refuses = true;
    team.list.grab(0, 0, 10);
    team.list.carry(0, 160);
    team.list.advance(0.1);
    team.list.drop();
    CHECK(team.moves == 1);
    CHECK(team.dropped.value_or(RowDropped{.to = 9}).to == 0);
}

TEST_CASE("the held row stays with its item as rows change, and the drag ends with the item") {
    Team team({.count = 5, .row_size = 50});
    team.list.grab(1, 0, 60);
    team.keys.insert(team.keys.begin(), 9);
    team.list.insert(0);
    CHECK(team.list.held() == 2);
    team.rearrange([&] { std::swap(team.keys[2], team.keys[4]); });
    CHECK(team.list.held() == 4);
    team.keys.erase(team.keys.begin() + 4);
    team.list.remove(4);
    team.list.carry(0, 0);
    team.list.drop();
    CHECK(team.list.held() == no_row);
    CHECK(!team.dropped);
}

TEST_CASE("the rows of a sorted view are reordered by changing their ranks") {
    std::vector<double> ranks{0, 1, 2, 3};
    SortedView view(
        {.count = 4, .less = [&](std::size_t a, std::size_t b) { return ranks[a] < ranks[b]; }});
    auto list = test::list_of({.row_size = 50});
    list.show(view);
    const auto drags = list.subscribe<RowDragged>([&](RowDragged drag) {
        const std::size_t item = view.item(drag.from);
        ranks[item] = ranks[view.item(drag.to)] + (drag.to > drag.from ? 0.5 : -0.5);
        view.changed(item);
    });
    list.grab(0, 0, 10);
    list.carry(0, 110);
    list.advance(0.1);
    CHECK(list.held() == 2);
    CHECK(view.item(2) == 0);
}

}  // namespace
