#include <tests/list/lists.hpp>
#include <tests/support/allocations.hpp>

#include <doctest/doctest.h>

#include <limits>
#include <vector>

namespace {

using namespace uikit;
using test::list_of;

TEST_CASE("a list scrolls by the pixel anywhere, and reaches its last row") {
    for (const Index count : {Index{32'000'000}, test::huge_count, max_rows}) {
        for (const bool measured : {false, true}) {
            auto list = list_of({.count = count, .row_size = 17, .measured = measured});
            if (measured) test::measure_all(list, 23);
            const Index row = count - 2'000'000;
            list.scroll_to(row);
            CHECK(list.placements().front().row == row);
            CHECK(list.placements().front().y == 0);
            list.scroll_by(1);
            CHECK(list.placements().front().row == row);
            CHECK(list.placements().front().y == -1);

            list.scroll_by(std::numeric_limits<double>::infinity());
            CHECK(list.placements().back().row == count - 1);
            CHECK(list.placements().back().y == 400 - 17);
            list.scroll_by(-1e300);
            CHECK(list.offset_of(0) == 0);
        }
    }
}

TEST_CASE("spacing, padding and overscan place rows the same way along either axis") {
    for (const Axis axis : {Axis::vertical, Axis::horizontal}) {
        VirtualList list({.count = 100,
                          .row_size = 40,
                          .axis = axis,
                          .spacing = 10,
                          .padding = 5,
                          .overscan = 2});
        const bool vertical = axis == Axis::vertical;
        list.set_viewport(vertical ? 300 : 200, vertical ? 200 : 300);
        CHECK(list.content_size() == 5000);
        list.scroll_by(545);  // row 10 has just left
        CHECK(list.visible() == RowRange{11, 15});
        CHECK(test::rows_laid_out(list) == std::vector<Index>{9, 10, 11, 12, 13, 14, 15, 16});
        const Placement placed = list.placements()[2];
        CHECK(std::vector{placed.x, placed.y, placed.width, placed.height} ==
              (vertical ? std::vector<float>{5, 10, 290, 40} : std::vector<float>{10, 5, 40, 290}));
        list.scroll_to_fraction(1);
        CHECK(list.offset_of(99) == 200 - 5 - 40);
    }
}

TEST_CASE("scroll_to aligns a row, within the ends of the list") {
    auto list = list_of({.count = 100, .row_size = 50});
    const auto y_after = [&](Index row, Align align) {
        list.scroll_to(row, align);
        return list.offset_of(row);
    };
    CHECK(y_after(50, Align::center) == 175);
    CHECK(y_after(50, Align::end) == 350);
    CHECK(y_after(45, Align::nearest) == 100);
    CHECK(y_after(60, Align::nearest) == 350);
    CHECK(y_after(10, Align::nearest) == 0);
    CHECK(y_after(1, Align::center) == 50);
    CHECK(y_after(98, Align::start) == 300);
}

TEST_CASE("one request for the last row is exact, though every estimate was wrong") {
    for (const bool viewport_first : {true, false}) {
        VirtualList list({.count = 10'000, .row_size = 50, .measured = true});
        if (viewport_first) list.set_viewport(400, 400);
        list.scroll_to(9'999, viewport_first ? Align::end : Align::nearest);
        list.set_viewport(400, 400);
        test::measure_all(list, 80);
        CHECK(list.visible() == RowRange{9'995, 10'000});
        CHECK(list.offset_of(9'995) == 0);
    }
}

TEST_CASE("a 4-column grid that goes 10, 5, 10 cells shows all ten") {
    auto grid = list_of({.count = 10, .row_size = 50, .columns = 4});
    for (const Index count : {10, 5, 10}) {
        grid.set_count(count);
        CHECK(grid.visible() == RowRange{0, count});
        CHECK(static_cast<Index>(grid.placements().size()) == count);
    }
    CHECK(grid.placements().back().x == 100);
    CHECK(grid.placements().back().y == 100);
}

TEST_CASE("a grid keeps the reader's place through any number of reflows") {
    auto grid = list_of({.count = test::huge_count, .row_size = 50, .cell_size = 50});
    const Index cell = test::huge_count / 2 + 8;
    grid.scroll_to(cell);
    grid.scroll_by(20);
    for (const float width : {350.0F, 149.0F, 10.0F, 1000.0F, 550.0F, 400.0F}) {
        grid.set_viewport(width, 400);
        CHECK(grid.columns() == std::max(static_cast<Index>(width / 50), Index{1}));
        CHECK(grid.offset_of(cell) == -20);
    }
}

TEST_CASE("stretched cells fill their line") {
    auto grid = list_of({.count = 9, .spacing = 5, .cell_size = 110, .stretch = true});
    CHECK(grid.placements()[2].x == 270);
    CHECK(grid.placements()[2].width == 130);
}

TEST_CASE("a section's header sticks until the next one pushes it out") {
    auto list = list_of({.count = test::huge_count, .row_size = 20});
    list.set_sections([](Index row) { return row / 100 * 100; });
    const Index header = test::huge_count / 2;
    list.scroll_to(header + 50);
    CHECK(list.offset_of(header + 50) == 20);  // not under the header
    CHECK(list.placements().back().sticky);
    CHECK(list.placements().back().row == header);
    CHECK(list.placements().back().y == 0);

    list.scroll_to(header + 100);
    list.scroll_by(-5);
    CHECK(list.placements().back().row == header);
    CHECK(list.placements().back().y == -15);
    list.scroll_by(6);
    const auto rows = test::rows_laid_out(list);
    CHECK(rows.back() == header + 100);
    CHECK(rows.front() == header + 101);
}

TEST_CASE("the row at a point is the one that is drawn on top there") {
    auto list = list_of({.count = test::huge_count, .row_size = 40, .spacing = 10, .padding = 5});
    list.set_sections([](Index row) { return row / 100 * 100; });
    const Index header = test::huge_count / 2;
    list.scroll_to(header + 50);
    CHECK(list.row_at(200, 10) == header);
    CHECK(list.row_at(200, 50) == header + 50);
    CHECK(list.row_at(200, 95) == no_row);  // between two rows
    CHECK(list.row_at(2, 50) == no_row);
    CHECK(list.row_at(200, 400) == no_row);
    CHECK(list.row_at(std::numeric_limits<float>::quiet_NaN(), 50) == no_row);

    auto cards = list_of(
        {.count = 5, .row_size = 100, .axis = Axis::horizontal, .columns = 2, .loop = true});
    cards.scroll_by(-50);
    CHECK(cards.row_at(10, 10) == 4);
    CHECK(cards.row_at(10, 300) == no_row);
    CHECK(cards.row_at(60, 300) == 1);
}

TEST_CASE("a loop runs on past both ends") {
    for (const bool measured : {false, true}) {
        auto list = list_of({.count = 3, .row_size = 100, .measured = measured, .loop = true});
        if (measured) test::measure_all(list, 100);
        list.scroll_by(-30);
        CHECK(test::rows_laid_out(list) == std::vector<Index>{2, 0, 1, 2, 0});
        list.scroll_by(300 * 1e9 + 131);
        CHECK(list.visible() == RowRange{1, 6});
        CHECK(list.placements().front().y == -1);
        list.scroll_by(1e300);
        CHECK(list.placements().front().y > -100);
        CHECK(list.placements().front().y <= 0);
    }
    auto list = list_of({.count = test::huge_count, .row_size = 100, .loop = true});
    list.scroll_by(-1);
    CHECK(list.placements().front().row == test::huge_count - 1);
    CHECK(list.placements().front().y == -99);
}

TEST_CASE("equal rows take no memory, and measured rows none beyond their cap") {
    const test::Allocations allocations;
    auto list = list_of({.count = test::huge_count, .measured = true, .max_measured = 64});
    CHECK(allocations.bytes() < 4000);

    const auto scroll = [&](double step) {
        for (int frame = 0; frame < 200; ++frame) {
            list.scroll_by(step);
            list.advance(0.016F);
            test::measure_all(list, 30);
        }
    };
    scroll(45);
    CHECK(!list.is_measured(0));
    CHECK(list.content_size() == 20.0 * test::huge_count + 64 * 10);
    const test::Allocations warm;
    scroll(70);
    scroll(-45);
    CHECK(warm.count() == 0);
}

TEST_CASE("the rows in view stay measured under any cap") {
    auto list = list_of({.count = 1000, .overscan = 1, .measured = true, .max_measured = 0});
    list.set_sections([](Index) { return Index{0}; });
    list.scroll_to(500, Align::end);
    test::measure_all(list, 40);
    CHECK(list.visible() == RowRange{491, 501});
}

}  // namespace
