#include <tests/list/lists.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace {

using namespace uikit;
using test::list_of;

std::vector<RowRange> selected_in(const VirtualList& list) {
    return {list.selection().ranges().begin(), list.selection().ranges().end()};
}

TEST_CASE("all of 10^16 rows are selected as one range, and a new row is not among them") {
    auto list = list_of({.count = test::huge_count, .selection = SelectionMode::multiple});
    list.selection().select_all();
    CHECK(selected_in(list) == std::vector<RowRange>{{0, test::huge_count}});
    list.insert(5);
    CHECK(list.selection().count() == test::huge_count);
    CHECK(!list.selection().contains(5));
    list.remove(5);
    CHECK(selected_in(list).size() == 1);
}

TEST_CASE("thousands of scattered selected rows agree with a flag for each row") {
    Random random(1);
    test::KeyedList rows({.count = 6000, .selection = SelectionMode::multiple});
    VirtualList& list = rows.list;
    std::vector<int> selected(20'000);  // by key
    const auto key_at = [&](Index row) { return rows.keys.begin() + row; };
    RowKey next_key = 6000;
    for (int step = 1; step <= 9000; ++step) {
        const Index row = random.between(0, list.count() - 1);
        const Index other = random.between(0, list.count() - 1);
        const Index end = std::min(row + (step % 3001 == 0 ? 2000 : 2), list.count());
        if (step % 3001 == 0 || step % 20 == 1) {
            list.selection().set({row, end}, step % 2 == 0);
            for (Index each = row; each < end; ++each) selected[*key_at(each)] = step % 2 == 0;
        } else if (step % 20 == 2) {
            rows.keys.erase(key_at(row), key_at(end));
            list.remove(row, end - row);
        } else if (step % 10 == 3) {
            rows.keys.insert(key_at(row), next_key++);
            list.insert(row);
        } else if (step % 10 == 4) {
            const RowKey key = *key_at(row);
            rows.keys.erase(key_at(row));
            rows.keys.insert(key_at(other), key);
            list.move(row, other);
        } else {
            list.selection().pick(row, Pick::toggle);
            selected[*key_at(row)] ^= 1;
        }
        if (step % 500 != 0) continue;

        if (step % 2000 == 0) rows.rearrange([&] { std::ranges::reverse(rows.keys); });
        std::vector<RowRange> expected;
        for (Index each = 0; each < list.count(); ++each) {
            if (selected[*key_at(each)] == 0) continue;
            if (expected.empty() || expected.back().end != each) expected.push_back({each, each});
            ++expected.back().end;
        }
        REQUIRE(selected_in(list) == expected);
        REQUIRE(list.selection().count() ==
                std::ranges::count_if(rows.keys, [&](RowKey key) { return selected[key] != 0; }));
    }
    CHECK(selected_in(list).size() > 600);
}

TEST_CASE("a range runs from the last plain pick, in either direction") {
    auto list = list_of({.count = 100, .selection = SelectionMode::multiple});
    Selection& selection = list.selection();
    selection.pick(10);
    selection.pick(15, Pick::range);
    selection.pick(8, Pick::range);
    selection.pick(20, Pick::toggle);
    selection.pick(22, Pick::add_range);
    selection.pick(50, Pick::focus_only);
    CHECK(selected_in(list) == std::vector<RowRange>{{8, 11}, {20, 23}});
    CHECK(selection.focus() == 50);
}

TEST_CASE("single selection holds one row at most, and none holds only the focus") {
    auto list = list_of({.count = 100, .selection = SelectionMode::single});
    list.selection().pick(3);
    list.selection().pick(6, Pick::add_range);
    list.selection().pick(9, Pick::toggle);
    CHECK(selected_in(list) == std::vector<RowRange>{{9, 10}});
    CHECK(test::mistakes_in([&] { list.selection().select_all(); }) ==
          test::Containing{"multiple"});

    list.set_options({.count = 100});
    list.selection().pick(4);
    CHECK(list.selection().empty());
    CHECK(list.selection().focus() == 4);
}

TEST_CASE("a selected item that a filter hides comes back selected, unless another was chosen") {
    for (const bool chose_another : {false, true}) {
        test::KeyedList rows({.count = 100, .selection = SelectionMode::single});
        const std::vector<RowKey> all = rows.keys;
        rows.list.selection().pick(40);
        rows.rearrange([&] { rows.keys = {1, 2, 3}; });
        CHECK(rows.list.selection().empty());
        CHECK(rows.list.selection().focus() == no_row);
        rows.rearrange([&] { rows.keys = {2}; });
        if (chose_another) rows.list.selection().pick(0);
        rows.rearrange([&] { rows.keys = all; });
        const Index row = chose_another ? 2 : 40;
        CHECK(selected_in(rows.list) == std::vector<RowRange>{{row, row + 1}});
        CHECK(rows.list.selection().focus() == row);
    }
}

TEST_CASE("when a container is replaced, the selected item or nothing is selected") {
    for (const bool keyed : {false, true}) {
        std::vector<std::string> names{"sword", "junk", "gem", "map"};
        SortedViewOptions options{.count = 4,
                                  .filter = [&](std::size_t item) { return names[item] != "gem"; }};
        if (keyed)
            options.key = [&](std::size_t item) { return static_cast<RowKey>(names[item][0]); };
        SortedView view(std::move(options));
        auto list = list_of({.selection = SelectionMode::multiple});
        list.show(view);
        list.selection().pick(1);
        names = {"junk", "crown", "sword"};
        view.reset(3);
        CHECK(selected_in(list) ==
              (keyed ? std::vector<RowRange>{{0, 1}} : std::vector<RowRange>{}));
        CHECK(list.selection().focus() == (keyed ? 0 : no_row));
    }
}

TEST_CASE("a selection too large to carry is cleared, and never gains rows") {
    auto list = list_of({.count = test::huge_count, .selection = SelectionMode::multiple});
    Index stride = 2;  // a filter shows every other item
    list.set_keys({.key_of = [&](Index row) { return static_cast<RowKey>(row * stride); },
                   .row_of = [&](RowKey key) { return static_cast<Index>(key) / stride; }});
    list.selection().select_all();
    list.rearrange([&] {
        stride = 1;
        return 2 * test::huge_count;
    });
    CHECK(list.selection().empty());
}

TEST_SUITE("soak") {
    TEST_CASE("all of 5,000,000 filtered rows stay selected, and the hidden ones never are") {
        SortedView view(
            {.count = 6'000'000, .filter = [](std::size_t item) { return item % 6 != 0; }});
        auto list = list_of({.selection = SelectionMode::multiple});
        list.show(view);
        list.selection().select_all();
        view.filter_by({});
        CHECK(list.selection().count() == 5'000'000);
        CHECK(!list.selection().contains(600));
    }
}

TEST_CASE("data that was changed before rearrange keeps its place, selection and sizes") {
    test::KeyedList rows(
        {.count = 1000, .row_size = 50, .measured = true, .selection = SelectionMode::multiple});
    rows.list.selection().pick(900);
    rows.list.selection().pick(903, Pick::range);
    for (int frame = 0; frame < 400; ++frame) {
        rows.list.scroll_by(70);
        test::measure_all(rows.list, 70);
    }
    rows.keys.erase(rows.keys.begin());
    rows.list.remove(0);
    std::swap(rows.keys[902], rows.keys[903]);
    rows.list.move(902, 903);
    const RowKey top = rows.list.key(rows.list.visible().first);
    const double y = rows.y_of(top);

    // The second time, nothing has been drawn or picked since the first.
    for (const RowKey dropped : {RowKey{100}, RowKey{200}}) {
        std::reverse(rows.keys.begin(), rows.keys.end());
        std::erase_if(rows.keys, [=](RowKey key) { return key < dropped; });
        rows.rearrange([] {});
        CHECK(rows.y_of(top) == y);
        CHECK(rows.list.is_measured(rows.row_of(250)));
        CHECK(rows.list.selection().count() == 4);
        for (RowKey key = 900; key <= 903; ++key)
            CHECK(rows.list.selection().contains(rows.row_of(key)));
        CHECK(rows.list.selection().focus() == rows.row_of(903));
    }
}

TEST_CASE("a huge selection is carried through rearrange, or dropped if its keys are gone") {
    test::KeyedList rows({.count = 100'000, .selection = SelectionMode::multiple});
    const auto reverse = [&] { std::reverse(rows.keys.begin(), rows.keys.end()); };
    rows.list.selection().pick(0);
    rows.list.selection().pick(69'999, Pick::range);
    SUBCASE("changed in the call") {
        rows.rearrange(reverse);
        CHECK(selected_in(rows.list) == std::vector<RowRange>{{30'000, 100'000}});
    }
    SUBCASE("changed before it") {
        reverse();
        CHECK(test::mistakes_in([&] { rows.rearrange([] {}); }) ==
              test::Containing{"before the call"});
        CHECK(selected_in(rows.list) == std::vector<RowRange>{{30'000, 30'001}, {99'999, 100'000}});
    }
}

TEST_CASE("navigation starts in view, resumes at the focus and stops at the ends") {
    auto list = list_of({.count = 1000});
    list.scroll_by(20 * 4 + 5);
    CHECK(list.navigate(Move::down));
    CHECK(list.selection().focus() == 5);
    list.scroll_to(500);
    list.navigate(Move::down);
    CHECK(list.selection().focus() == 6);
    CHECK(list.offset_of(6) == 0);
    CHECK(!list.navigate(Move::right));
    list.navigate(Move::page_up);
    CHECK(list.selection().focus() == 0);
    CHECK(!list.navigate(Move::up));
    list.navigate(Move::end);
    CHECK(!list.navigate(Move::page_down));
}

TEST_CASE("navigation goes round a loop and can step over headers") {
    auto cards = list_of({.count = 9, .row_size = 200, .axis = Axis::horizontal, .loop = true});
    cards.selection().pick(0);
    cards.navigate(Move::left);
    CHECK(cards.selection().focus() == 8);

    auto list = list_of({.count = 100, .skip_headers = true});
    list.set_sections([](Index row) { return row / 10 * 10; });
    list.selection().pick(9);
    list.navigate(Move::down);
    CHECK(list.selection().focus() == 11);
    list.navigate(Move::up);
    CHECK(list.selection().focus() == 9);
    list.navigate(Move::home);
    CHECK(list.selection().focus() == 1);
    CHECK(!list.navigate(Move::up));
    CHECK(list.at_start());
}

}  // namespace
