#include <tests/list/lists.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <limits>
#include <set>
#include <vector>

namespace {

using namespace uikit;
using test::list_of;

TEST_CASE("rows inserted at the front, and measured later, do not move the row being read") {
    auto list = list_of({.count = 100, .row_size = 50, .measured = true});
    list.scroll_by(520);
    list.insert(0, 3);
    CHECK(list.offset_of(13) == -20);
    for (Index row = 0; row < 3; ++row) {
        list.measure(row, 80);
        CHECK(list.offset_of(13) == -20);
    }
    CHECK(list.offset_of(0) == -520 - 240);
}

TEST_CASE("scrolling up into unmeasured rows moves the seen ones by exactly the scroll") {
    auto list = list_of({.count = 1000, .row_size = 50, .measured = true, .max_measured = 4});
    list.scroll_to(500);
    test::measure_all(list, 80);
    list.scroll_by(-130);
    list.scroll_by(-100);
    test::measure_all(list, 80);
    CHECK(list.offset_of(500) == 230);
}

TEST_CASE("when the top row is removed or moved away, the rest stay in place") {
    auto list = list_of({.count = 100, .row_size = 50});
    list.scroll_by(520);
    list.remove(10);
    CHECK(list.offset_of(10) == 30);
    list.scroll_by(50);
    list.move(10, 90);
    CHECK(list.offset_of(10) == 30);
}

TEST_CASE("a chat at its end stays there, and one scrolled up does not move") {
    auto chat = list_of({.count = 50, .row_size = 30, .measured = true, .follow_end = true});
    const auto end_of_last = [&] {
        test::measure_all(chat, [&](Index row) { return row == 69 ? 150.0F : 44.0F; });
        return chat.placements().back().y + chat.placements().back().height;
    };
    CHECK(end_of_last() == 400);
    for (int message = 0; message < 20; ++message) chat.insert(chat.count());
    chat.measure(69, 44);
    CHECK(end_of_last() == 400);
    chat.set_viewport(400, 250);
    CHECK(end_of_last() == 250);
    CHECK(chat.placements().back().row == 69);

    chat.scroll_by(-0.25);
    const double before = chat.offset_of(69);
    chat.insert(70);
    CHECK(chat.offset_of(69) == before);
    chat.scroll_to(70, Align::end, 1);
    chat.insert(71);
    chat.advance(1);
    test::measure_all(chat, 44);
    chat.insert(72);
    CHECK(chat.at_end());
}

TEST_CASE("history that arrives at the very top leaves the reader in place, unless it is a feed") {
    for (const bool feed : {false, true}) {
        auto list = list_of({.count = 100, .follow_start = feed});
        list.insert(0, 30);
        CHECK(list.offset_of(feed ? 0 : 30) == 0);
    }
}

TEST_CASE("a re-sort keeps the reader's row, its selection and its measurements") {
    test::KeyedList rows(
        {.count = 1000, .row_size = 50, .measured = true, .selection = SelectionMode::multiple});
    rows.list.scroll_by(50 * 300 + 20);
    test::measure_all(rows.list, 70);
    rows.list.selection().set({10, 20}, true);
    const auto reverse = [&] { std::reverse(rows.keys.begin(), rows.keys.end()); };
    rows.rearrange(reverse);
    CHECK(rows.y_of(300) == -20);
    CHECK(rows.y_of(301) == -90);
    CHECK(rows.list.selection().ranges().front() == RowRange{980, 990});

    SUBCASE("the focused row has first claim") {
        rows.list.selection().pick(rows.row_of(297));
        const double y = rows.y_of(297);
        rows.rearrange(reverse);
        CHECK(rows.y_of(297) == y);
        CHECK(rows.list.selection().focus() == 297);
    }
    SUBCASE("a filter that hides the top row keeps the next") {
        rows.rearrange([&] { std::erase_if(rows.keys, [](RowKey key) { return key % 2 == 0; }); });
        CHECK(rows.y_of(299) == 50);
    }
}

TEST_CASE("a host that can find its keys rearranges 10^16 rows") {
    auto list = list_of({.count = test::huge_count, .selection = SelectionMode::multiple});
    bool reversed = false;
    const auto flip = [&](Index row) { return reversed ? test::huge_count - 1 - row : row; };
    list.set_keys({.key_of = [&](Index row) { return static_cast<RowKey>(flip(row)); },
                   .row_of = [&](RowKey key) { return flip(static_cast<Index>(key)); }});
    list.scroll_to(1000);
    list.selection().set({7, 10}, true);
    list.rearrange([&] {
        reversed = true;
        return test::huge_count;
    });
    CHECK(list.offset_of(flip(1000)) == 0);
    CHECK(list.selection().count() == 3);
    CHECK(list.selection().contains(flip(7)));
}

TEST_CASE("a saved position finds its item in a new list, though rows came and went") {
    const ListOptions options{.count = 500, .row_size = 20, .measured = true};
    test::KeyedList before(options);
    before.list.scroll_to(200);
    test::measure_all(before.list, 90);
    before.list.scroll_by(70);  // further than the estimate
    const ListPosition saved = before.list.position();

    test::KeyedList after(options);
    after.rearrange([&] { after.keys.erase(after.keys.begin(), after.keys.begin() + 50); });
    after.list.restore(saved);
    test::measure_all(after.list, 90);
    CHECK(after.y_of(200) == -70);

    after.rearrange([&] { std::erase(after.keys, 200); });
    after.list.restore(saved);
    CHECK(after.list.offset_of(200) == 0);
    after.list.restore({.row = -5, .offset = std::numeric_limits<float>::quiet_NaN()});
    CHECK(after.list.at_start());
}

TEST_CASE("a chat saved at its end is restored at its new end") {
    auto chat = list_of({.count = 100, .follow_end = true});
    const ListPosition saved = chat.position();
    chat.scroll_to(0);
    chat.set_count(200);
    chat.restore(saved);
    CHECK(chat.at_end());
}

TEST_CASE("a new row size keeps the reader as far into the same row") {
    auto list = list_of({.count = 1000, .row_size = 20});
    list.scroll_by(20 * 300 + 10);
    list.set_row_size(30);
    CHECK(list.offset_of(300) == -15);
}

TEST_CASE("a list's own keys stay with their rows, and stay unique after any number of edits") {
    auto list = list_of({.count = 10});
    const RowKey key = list.key(5);
    list.insert(2, 3);
    list.remove(0);
    list.move(7, 1);
    CHECK(list.key(1) == key);

    for (Index edit = 0; edit < 1500; ++edit) list.insert(edit * 7 % list.count());
    std::set<RowKey> keys;
    for (Index row = 0; row < list.count(); ++row) keys.insert(list.key(row));
    CHECK(keys.size() == 1512);
}

}  // namespace
