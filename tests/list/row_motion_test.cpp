#include <tests/list/lists.hpp>
#include <tests/support/allocations.hpp>
#include <uikit/list/recycler.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace {

using namespace uikit;
using test::drawn;

/// Rows of 50 that take a second to move, and have been on screen.
VirtualList shown_list(ListOptions options) {
    options.row_size = 50;
    options.motion_seconds = 1;
    auto list = test::list_of(options);
    (void)list.placements();
    return list;
}

std::ptrdiff_t rows_in_phase(const VirtualList& list, RowPhase phase) {
    return std::ranges::count(list.placements(), phase, &Placement::phase);
}

TEST_CASE("a list's first rows are simply there, and scrolling animates none") {
    auto list = shown_list({.count = 100});
    list.scroll_by(75);
    CHECK(rows_in_phase(list, RowPhase::resting) == 9);
    CHECK(!list.animating());
}

TEST_CASE("a new row arrives while the rows below slide to make room, at any frame rate") {
    for (const int frames : {1, 60}) {
        auto list = shown_list({.count = 100});
        list.insert(2);
        CHECK(list.offset_of(3) == 150);
        for (int frame = 0; frame < frames; ++frame) list.advance(0.5 / frames);
        CHECK(drawn(list, 2).phase == RowPhase::arriving);
        CHECK(drawn(list, 2).presence() == doctest::Approx(0.5));
        CHECK(drawn(list, 3).phase == RowPhase::moving);
        CHECK(drawn(list, 3).y == doctest::Approx(143.75));
        CHECK(drawn(list, 8).y == doctest::Approx(393.75));  // on its way out of view
        for (int frame = 0; frame < frames; ++frame) list.advance(0.5 / frames);
        CHECK(rows_in_phase(list, RowPhase::resting) == 8);
        CHECK(!list.animating());
    }
}

TEST_CASE("a leaving row keeps its cell, scrolls with the rest, and is never bound") {
    auto list = shown_list({.count = 100});
    std::vector<Placement> cells;
    std::vector<std::size_t> hidden;
    int binds = 0;
    Recycler recycler(list,
                      {.create = [&](std::size_t, int) { cells.emplace_back(); },
                       .bind = [&](std::size_t, Index, Ticket) { ++binds; },
                       .place = [&](std::size_t cell, const Placement& at) { cells[cell] = at; },
                       .hide = [&](std::size_t cell) { hidden.push_back(cell); }});
    recycler.update();
    const RowKey key = list.key(2);
    list.remove(2);
    list.advance(0.25);
    list.scroll_by(10);
    recycler.update();
    CHECK(cells[2] == Placement{no_row, 0, 90, 400, 50, false, RowPhase::leaving, 0.25F, key});
    CHECK(recycler.row_of(2) == no_row);
    CHECK(binds == 10);
    CHECK(hidden.empty());
    list.advance(0.75);
    recycler.update();
    CHECK(hidden == std::vector<std::size_t>{2});
}

TEST_CASE("opening and closing a group of any size moves only the rows in view") {
    auto list = shown_list({.count = 100});
    list.insert(3, test::huge_count);
    CHECK(rows_in_phase(list, RowPhase::arriving) == 5);
    CHECK(drawn(list, test::huge_count + 3).y == 150);
    list.advance(0.1);
    CHECK(drawn(list, test::huge_count + 3).y == doctest::Approx(150 + 400 * 0.271));
    list.advance(1);

    (void)list.placements();
    list.remove(3, test::huge_count);
    CHECK(rows_in_phase(list, RowPhase::leaving) == 5);
    CHECK(drawn(list, 3).y == 400);
    CHECK(drawn(list, 4).y == 450);
    list.advance(1);
    CHECK(drawn(list, 3).y == 150);
}

TEST_CASE("a sort slides the rows that stay in view, and fades the others") {
    test::KeyedList rows({.count = 10, .row_size = 50, .motion_seconds = 1});
    (void)rows.list.placements();
    rows.rearrange([&] { std::ranges::reverse(rows.keys); });
    CHECK(drawn(rows.list, rows.row_of(2)).y == 100);
    rows.list.advance(0.5);
    CHECK(rows_in_phase(rows.list, RowPhase::leaving) == 2);
    CHECK(rows_in_phase(rows.list, RowPhase::arriving) == 2);
    CHECK(rows_in_phase(rows.list, RowPhase::moving) == 6);
}

TEST_CASE("a row that returns while it is leaving turns round") {
    test::KeyedList rows({.count = 3, .motion_seconds = 1});
    (void)rows.list.placements();
    rows.keys.pop_back();
    rows.list.remove(2);
    rows.list.advance(0.25);
    rows.keys.push_back(2);
    rows.list.insert(2);
    CHECK(rows.list.placements().size() == 3);
    CHECK(drawn(rows.list, 2).presence() == 0.75F);
}

TEST_CASE("a chat makes room for a new message's real size, with no jump") {
    auto chat = shown_list({.count = 20, .measured = true, .follow_end = true});
    test::measure_all(chat, 50);
    chat.insert(20);
    test::measure_all(chat, [](Index row) { return row == 20 ? 120.0F : 50.0F; });
    CHECK(drawn(chat, 19).y == 350);
    CHECK(drawn(chat, 20).y == 400);
    chat.advance(1);
    CHECK(drawn(chat, 20).y == 280);
}

TEST_CASE("a warm animated frame allocates nothing") {
    test::KeyedList rows(
        {.count = 200, .row_size = 50, .columns = 4, .motion_seconds = 0.2F, .overscroll = true});
    VirtualList& list = rows.list;
    list.set_sections([](Index row) { return row < 100 ? Index{0} : Index{100}; });
    Recycler recycler(list, {.bind = [](std::size_t, Index, Ticket) {}});
    const auto frames = [&] {
        for (int frame = 0; frame < 15; ++frame) {
            list.advance(1.0 / 60);
            recycler.update();
        }
    };
    const auto play = [&] {
        rows.keys.erase(rows.keys.begin() + 2);
        list.remove(2);
        frames();
        rows.keys.insert(rows.keys.begin() + 2, 2);
        list.insert(2);
        list.drag(-100);
        list.release();
        frames();
        list.grab(3, 210, 60);
        list.carry(20, 200);
        frames();
        list.drop();
        frames();
    };
    for (int round = 0; round < 3; ++round) play();
    const test::Allocations allocations;
    play();
    CHECK(allocations.count() == 0);
}

}  // namespace
