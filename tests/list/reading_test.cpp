#include <tests/list/lists.hpp>
#include <uikit/list/recycler.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>

namespace {

using namespace uikit;
using test::list_of;

/// One frame of a renderer whose rows are all of `size`.
void show_frame(VirtualList& list, float size) {
    list.advance(1.0 / 60);
    test::measure_all(list, size);
}

TEST_CASE("a cut-off row that was drawn at its estimate grows, and the next row stays") {
    auto list = test::list_of({.count = 1000, .measured = true});
    list.scroll_to(499);
    list.scroll_by(15);
    REQUIRE(list.placements().front().row == 499);
    list.advance(0.016);
    list.measure(499, 320);
    CHECK(list.offset_of(500) == 5);
}

TEST_CASE("a row that is cut off at the top changes size without moving the rows below") {
    for (const double peek : {5.0, 25.0, 45.0}) {
        for (const float size : {350.0F, 10.0F}) {
            auto list = list_of({.count = 1000, .row_size = 50, .measured = true});
            list.scroll_to(499);
            show_frame(list, 50);
            list.scroll_by(50 - peek);
            show_frame(list, 50);
            show_frame(list, 50);
            list.measure(499, size);
            CHECK(list.offset_of(500) == peek);
        }
    }
}

TEST_CASE("a cut-off row that is being read or worked on grows downwards") {
    auto list = list_of({.count = 1000, .row_size = 50, .measured = true});
    list.scroll_by(510);
    show_frame(list, 50);
    SUBCASE("it fills most of the viewport") {
        list.scroll_to(10);
        list.measure(10, 390);
        list.scroll_by(10);
    }
    SUBCASE("it has the focus") {
        list.selection().pick(10);
    }
    (void)list.placements();
    list.advance(0);
    list.measure(10, 600);
    CHECK(list.offset_of(10) == -10);
}

TEST_CASE("a row under a sticky header changes size without moving the rows below") {
    auto list = list_of({.count = 1000, .row_size = 20, .measured = true});
    list.set_sections([](Index) { return Index{0}; });
    list.scroll_by(2000);
    show_frame(list, 20);
    show_frame(list, 20);
    list.measure(100, 300);
    CHECK(list.offset_of(101) == 20);
}

TEST_CASE("rows that scroll in with an old size give way to those that were seen") {
    for (const double step : {10.0, 130.0}) {
        auto list = list_of({.count = 200, .row_size = 40, .measured = true});
        float size = 40;
        Recycler recycler(list, {.bind = [](std::size_t, Index, Ticket) {},
                                 .measure = [&](std::size_t) { return size; }});
        const auto frame = [&](double pixels) {
            list.scroll_by(pixels);
            list.advance(1.0 / 60);
            recycler.update();
        };
        for (int i = 0; i < 20; ++i) frame(300);
        size = 90;
        list.set_viewport(150, 400);
        frame(0);
        for (int i = 0; i < 30; ++i) {
            const Index read = list.visible().first + 1;
            const double before = list.offset_of(read);
            frame(-step);
            CHECK(list.offset_of(read) == before + step);
        }
        list.scroll_to(20, Align::end);
        frame(0);
        CHECK(list.offset_of(20) == 400 - 90);
    }
}

TEST_CASE("new rows that scroll in together with older ones give way too") {
    auto list = list_of({.count = 100, .row_size = 20, .measured = true});
    show_frame(list, 50);
    list.scroll_to(3);
    show_frame(list, 50);
    list.insert(2, 2);
    list.scroll_by(-120);
    show_frame(list, 50);
    CHECK(list.offset_of(5) == 120);
}

TEST_CASE("rows that a shrinking row brings into view give way too") {
    auto list = list_of({.count = 100, .row_size = 30, .measured = true});
    test::measure_all(list, [](Index row) { return row == 5 ? 150.0F : 30.0F; });
    list.scroll_by(160);
    (void)list.placements();
    list.advance(0);
    list.measure(5, 30);
    list.measure(3, 60);  // its size was that of another width
    CHECK(list.offset_of(6) == 140);
}

TEST_CASE("rows that arrive below a row that barely shows do not move the rest") {
    auto list = list_of({.count = 100, .row_size = 50});
    list.scroll_by(545);
    list.insert(11, 30);
    CHECK(list.offset_of(41) == 5);
}

TEST_CASE("a view's worth of rows under the first is history, unless the player opened that row") {
    auto list = test::list_of({.count = 50, .row_size = 40, .measured = true});
    show_frame(list, 40);
    const auto insert = [&](Index count) {
        list.insert(1, count);
        show_frame(list, 40);
    };
    SUBCASE("history") {
        insert(30);
        CHECK(list.offset_of(31) == 40);
    }
    SUBCASE("a few new rows") {
        insert(3);
        CHECK(list.offset_of(0) == 0);
    }
    SUBCASE("the children of the focused row") {
        list.navigate(Move::home);
        insert(30);
        CHECK(list.offset_of(0) == 0);
    }
}

TEST_CASE("history that arrives under a loading row does not move the message being read") {
    for (const bool chat : {true, false}) {
        test::KeyedList rows({.count = 50,
                              .row_size = 40,
                              .measured = true,
                              .follow_end = chat,
                              .loading_rows = chat ? 0 : 1});
        VirtualList& list = rows.list;
        list.navigate(Move::home);
        show_frame(list, 40);
        const auto add_history = [&](Index at) {
            for (RowKey key = 100; key < 130; ++key) rows.keys.insert(rows.keys.begin() + at, key);
        };
        SUBCASE("below it") {
            add_history(1);
            list.insert(1, 30);
        }
        SUBCASE("in its place") {
            rows.keys.erase(rows.keys.begin());
            list.remove(0);
            add_history(0);
            list.insert(0, 30);
        }
        SUBCASE("in a new array") {
            rows.rearrange([&] { add_history(1); });
        }
        SUBCASE("in a new array that drops the newest") {
            rows.rearrange([&] {
                add_history(1);
                rows.keys.resize(50);
            });
        }
        list.advance(0);
        test::measure_all(list, [&](Index row) { return list.key(row) >= 100 ? 70.0F : 40.0F; });
        CHECK(rows.y_of(1) == 40);
    }
}

TEST_CASE("a chat's first message grows downwards while it fills the viewport") {
    auto chat = list_of({.count = 50, .row_size = 380, .measured = true, .follow_end = true});
    chat.scroll_to(0);
    show_frame(chat, 380);
    show_frame(chat, 380);
    chat.measure(0, 500);
    CHECK(chat.offset_of(0) == 0);
}

TEST_CASE("three messages rest at the bottom of their view") {
    auto chat = list_of(
        {.count = 3, .row_size = 40, .padding = 5, .follow_end = true, .rest_at_end = true});
    CHECK(chat.offset_of(2) == 355);
    chat.scroll_by(-100);
    chat.scroll_to(0);
    CHECK(chat.offset_of(2) == 355);
    CHECK((chat.at_start() && chat.at_end()));
    for (const Index count : {4, 30, 1}) {
        chat.set_count(count);
        CHECK(chat.offset_of(count - 1) == 355);
    }
}

TEST_CASE("a list at its start stays there through a sort") {
    SortedView view({.count = 50'000});
    auto list = list_of({.selection = SelectionMode::single});
    list.show(view);
    for (const bool descending : {true, false}) {
        view.sort_by([](std::size_t a, std::size_t b) { return a < b; },
                     {.descending = descending});
        CHECK(list.at_start());
        list.selection().pick(3);
    }

    test::KeyedList log({.count = 100, .follow_end = true});
    log.list.scroll_to(0);
    log.rearrange([&] { std::ranges::reverse(log.keys); });
    CHECK(log.list.at_start());

    auto plain = list_of({.count = 100});
    plain.move(50, 0);
    CHECK(plain.at_start());
}

TEST_CASE("a search result that the player picked stays in place when the search is cleared") {
    SortedView view({.count = 1000, .filter = [](std::size_t item) { return item % 300 == 299; }});
    auto list = list_of({.selection = SelectionMode::single});
    list.show(view);
    list.selection().pick(1);
    view.filter_by({});
    CHECK(list.offset_of(599) == 20);
}

TEST_CASE("a section that is closed from its sticky header leaves that header in place") {
    auto list = list_of({.count = 3000});
    bool open = true;
    list.set_sections([&](Index row) {
        const Index third = open ? 2000 : 1001;
        return row >= third ? third : std::min<Index>(row / 1000, 1) * 1000;
    });
    list.scroll_to(1500);
    REQUIRE(list.placements().back().row == 1000);
    open = false;
    list.remove(1001, 999);
    CHECK(list.offset_of(1000) == 0);
}

}  // namespace
