#include <tests/list/lists.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <limits>
#include <vector>

// Outside `mistakes_in`, a report fails the test. So what is not wrapped in it must be silent.

namespace {

using namespace uikit;
using test::Containing;
using test::list_of;
using test::mistakes_in;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr Index largest_index = std::numeric_limits<Index>::max();

TEST_CASE("a minimised window shows nothing, and the reader's place is there afterwards") {
    for (const float cell_size : {0.0F, 100.0F}) {
        const ListOptions options{
            .count = 1000, .row_size = 50, .measured = cell_size == 0, .cell_size = cell_size};
        auto list = list_of(options);
        list.scroll_to(400);
        list.scroll_by(7);
        if (options.measured) test::measure_all(list, 80);

        list.set_viewport(-40, -40);
        list.set_row_size(0);
        ListOptions squeezed = options;
        squeezed.row_size = squeezed.spacing = squeezed.padding = -10;
        squeezed.cell_size = -cell_size;
        list.set_options(squeezed);
        list.advance(0.016);
        CHECK(list.placements().empty());

        list.set_options(options);
        list.set_viewport(400, 400);
        CHECK(list.offset_of(400) == -7);
        CHECK(list.is_measured(400) == options.measured);
    }
}

TEST_CASE("a list that is made with unusable options still has its rows") {
    auto list = list_of({.count = 120, .row_size = 0, .overscan = -1, .columns = -3});
    CHECK(list.count() == 120);
    CHECK(list.visible() == RowRange{0, 20});

    CHECK(mistakes_in([&] { list = list_of({.count = 7, .row_size = not_a_number}); }) ==
          Containing{"NaN"});
    CHECK(list.visible() == RowRange{0, 7});
    CHECK(mistakes_in([&] { list = list_of({.count = 7, .measured = true, .columns = 2}); }) ==
          Containing{"grid"});
    CHECK(list.placements().back().y == 60);
    CHECK(mistakes_in([&] { list = list_of({.count = 7, .snap = Align::nearest}); }) ==
          Containing{"snap"});
    CHECK(list.options().snap == Align::start);
}

TEST_CASE("no size makes a list lay out more rows than memory holds") {
    VirtualList list({.count = max_rows, .row_size = 1, .cell_size = 1});
    list.set_viewport(1e7F, 1e7F);
    CHECK(list.visible() == RowRange{0, 1 << 20});
    list.set_options({.count = 3, .columns = std::numeric_limits<int>::max()});
    CHECK(list.placements().size() == 3);
}

TEST_CASE("a step back in time moves nothing, and a glide then arrives as it would have") {
    auto list = list_of({.count = 1000});
    list.scroll_to(500, Align::start, 1);
    list.advance(0.5);
    const double halfway = list.offset_of(500);
    list.advance(-1e-9);
    list.advance(-3);
    CHECK(mistakes_in([&] { list.advance(not_a_number); }) == Containing{"advance"});
    CHECK(list.offset_of(500) == halfway);
    list.advance(0.5);
    CHECK(list.offset_of(500) == 0);
}

TEST_CASE("input that is not a number leaves the list where it is") {
    auto list = list_of({.count = 1000, .measured = true});
    list.scroll_to(500);
    list.scroll_to_fraction(not_a_number);
    CHECK(mistakes_in([&] { list.scroll_by(not_a_number); }) == Containing{"scroll_by"});
    CHECK(mistakes_in([&] { list.drag(not_a_number); }) == Containing{"drag"});
    CHECK(mistakes_in([&] { list.set_viewport(not_a_number, 1); }) == Containing{"set_viewport"});
    CHECK(mistakes_in([&] { list.measure(501, not_a_number); }) == Containing{"row 501"});
    CHECK(list.visible() == RowRange{500, 520});
    CHECK(list.offset_of(502) == 40);
}

TEST_CASE("a row that has just gone can be measured, picked and asked about") {
    auto list = list_of({.count = 3, .measured = true, .selection = SelectionMode::multiple});
    list.set_sections([](Index) { return Index{0}; });
    list.selection().pick(1);
    list.remove(2);
    for (const Index gone : {Index{2}, no_row, largest_index}) {
        list.measure(gone, 90);
        list.selection().pick(gone);
        CHECK(list.key(gone) == no_key);
        CHECK(!list.is_header(gone));
    }
    CHECK(list.content_size() == 40);
    CHECK(list.offset_of(2) == 20);
    CHECK(list.selection().first() == 1);
    list.selection().set({-5, 50}, true);
    CHECK(list.selection().count() == 2);

    list.set_count(0);
    list.selection().pick(0);
    CHECK(list.selection().empty());
    CHECK(list.selection().focus() == no_row);
    CHECK(list.offset_of(0) == 0);
    CHECK(list.fraction() == 0);
}

TEST_CASE("an edit beyond the end is reported, and the count follows the host's") {
    auto list = list_of({.count = 10});
    CHECK(mistakes_in([&] { list.remove(8, 3); }) == Containing{"the list's 10 rows"});
    CHECK(list.count() == 8);
    CHECK(mistakes_in([&] { list.insert(11); }) == Containing{"insert: row 11"});
    CHECK(list.count() == 9);
    CHECK(mistakes_in([&] { list.remove(largest_index, largest_index); }) == Containing{"remove"});
    CHECK(mistakes_in([&] { list.remove(0, -1); }) == Containing{"negative"});
    CHECK(mistakes_in([&] { list.set_count(-1); }) == Containing{"negative"});
    CHECK(mistakes_in([&] { list.insert(0, max_rows); }) == Containing{"10^18"});
    CHECK(mistakes_in([&] { list.move(0, 10); }) == Containing{"move: row 10"});
    CHECK(list.visible() == RowRange{0, 9});
    CHECK(mistakes_in([&] { list.rearrange([] { return Index{-1}; }); }) ==
          Containing{"rearrange"});
    CHECK(list.count() == 0);
}

TEST_CASE("a call that the list's options rule out is reported, and changes nothing") {
    auto grid = list_of({.count = 10, .columns = 2});
    CHECK(mistakes_in([&] { grid.measure(0, 5); }) == Containing{"ListOptions::measured"});
    CHECK(mistakes_in([&] { grid.selection().set({0, 5}, true); }) == Containing{"multiple"});
    CHECK(mistakes_in([&] {
              list_of({.loop = true}).set_sections([](Index row) { return row; });
          }) == Containing{"loop"});
    CHECK(mistakes_in([&] { grid.set_keys({.row_of = [](RowKey) { return no_row; }}); }) ==
          Containing{"key_of"});
    CHECK(grid.selection().empty());
    CHECK(grid.placements().back().y == 80);

    auto list = list_of({.count = 10});
    list.set_sections([](Index row) { return row + 1; });
    CHECK(mistakes_in([&] { CHECK(list.placements().size() == 10); }) == Containing{"header"});
}

TEST_CASE("a view is never asked about an item that its container does not have") {
    std::vector<int> prices{30, 10, 20};
    SortedView view({.count = 3, .less = [&](std::size_t a, std::size_t b) {
                         return prices.at(a) < prices.at(b);
                     }});
    CHECK(view.find_item(0) == 1);
    CHECK(!view.find_item(3));
    CHECK(!view.find_item(no_row));

    CHECK(mistakes_in([&] { view.changed(40); }) == Containing{"item 40"});
    prices.push_back(5);
    CHECK(mistakes_in([&] { view.inserted(9); }) == Containing{"item 9"});
    CHECK(view.item(0) == 3);
    prices.resize(2);
    CHECK(mistakes_in([&] { view.removed(2, 5); }) == Containing{"the view's 4 items"});
    CHECK(mistakes_in([&] { view.inserted(0, SortedView::max_items); }) == Containing{"max_items"});
    CHECK(mistakes_in([&] { view.reset(SortedView::max_items + 1); }) == Containing{"max_items"});
    CHECK(mistakes_in([&] { view.search("x"); }) == Containing{"SortedViewOptions::text"});
    CHECK(view.count() == 2);
}

}  // namespace
