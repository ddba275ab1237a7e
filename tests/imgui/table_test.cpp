#include <uikit/imgui/table.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace {

using uikit::Index;

/// Item n costs 1000 - n.
struct PriceTable {
    explicit PriceTable(bool measured = false)
        : rows({.row_size = 21, .measured = measured, .selection = uikit::SelectionMode::single}) {
        rows.show(view);
        ui.frame();
    }

    void draw() {
        static constexpr std::array<uikit::imgui::Column, 3> columns{
            {{.title = "Name ##1"},
             {.title = "Price", .width = 100},
             {.title = "Note", .width = 70, .sortable = false}}};
        const auto cell = [this](Index row, int column) {
            const std::size_t item = view.item(row);
            if (column == 0) uikit::imgui::text("item " + std::to_string(item));
            if (column == 1) uikit::imgui::text("$" + std::to_string(1000 - item));
            if (column == 2 && item == 1) uikit::imgui::text_wrapped("a rather long note");
        };
        const auto sort = [this](uikit::imgui::SortOrder order) {
            const bool by_price = order.column == 1;
            view.sort_by(
                [by_price](std::size_t a, std::size_t b) { return by_price ? a > b : a < b; },
                {.descending = order.descending});
        };
        uikit::imgui::table("prices", rows, columns, cell, sort, {.size = {500, 300}});
    }

    uikit::SortedView view{{.count = 1000}};
    uikit::VirtualList rows;
    test::Ui ui{[this] { draw(); }};
};

TEST_CASE("clicks on a table's header sort up, down and not at all, staying at the top") {
    PriceTable table;
    for (const char* first : {"item 999", "item 0", "item 0"}) {
        table.ui.click("Price");
        CHECK(table.ui.find(first).min.y == 17 + 4);
    }
    table.ui.click("Name ##1");
    table.ui.click("Name ##1");
    table.ui.click("Note");
    CHECK(table.view.item(0) == 999);
}

TEST_CASE("sorting a table keeps the selected item selected and where it is") {
    PriceTable table;
    table.rows.scroll_to(300);
    table.ui.frame();
    table.ui.click("item 305");
    const float y = table.ui.find("item 305").min.y;
    table.ui.click("Price");
    CHECK(table.ui.find("item 305").min.y == y);
    CHECK(table.ui.find("item 304").min.y == y + 21);
    CHECK(table.view.item(table.rows.selection().first()) == 305);
}

TEST_CASE("a table's cells follow their columns when the user resizes one") {
    PriceTable table;
    const ImVec2 price = table.ui.find("Price").min;
    CHECK(table.ui.find("$1000").min.x == price.x);
    table.ui.drag({price.x - 5, 8}, {price.x - 65, 8});
    CHECK(table.ui.find("Price").min.x < price.x - 50);
    CHECK(table.ui.find("$1000").min.x == table.ui.find("Price").min.x);
}

TEST_CASE("a screen that is opened again sorts its new rows as the header shows") {
    PriceTable table;
    table.ui.click("Price");
    table.view = uikit::SortedView({.count = 50});
    table.rows = uikit::VirtualList({.row_size = 21});
    table.rows.show(table.view);
    table.ui.frame();
    CHECK(table.view.item(0) == 49);
    CHECK(table.rows.at_start());
}

TEST_CASE("a table that cannot be drawn as asked is reported by its name") {
    uikit::VirtualList rows({.count = 3});
    std::vector<uikit::imgui::Column> columns(1);
    int last_column = -1;
    test::Ui ui([&] {
        uikit::imgui::table("loot", rows, columns,
                            [&](Index, int column) { last_column = column; });
    });
    const auto draw = [&] {
        last_column = -1;
        return test::mistakes_in([&] { ui.frame(3); });
    };
    columns.assign(70, {.width = 2});
    CHECK(draw() == test::Containing{"\"loot\" has 70 columns"});
    CHECK(last_column == 63);
    columns.clear();
    CHECK(draw() == test::Containing{"\"loot\" has 0 columns"});
    columns.resize(1);
    rows.set_options({.count = 3, .columns = 2});
    CHECK(draw() == test::Containing{"not a grid"});
    CHECK(last_column == -1);
}

TEST_CASE("a measured table row is as tall as its tallest cell") {
    PriceTable table(true);
    CHECK(table.ui.find("item 1").min.y - table.ui.find("item 0").min.y == 13 + 4);
    CHECK(table.ui.find("item 2").min.y - table.ui.find("item 1").min.y == 26 + 4);
}

}  // namespace
