#include <uikit/list/recycler.hpp>

#include <tests/list/lists.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using namespace uikit;

/// A retained UI whose widgets remember what they were told.
struct Widgets {
    struct Widget {
        int type = 0;
        RowKey item = 0;
        Ticket ticket{};
        std::string icon{};
        std::optional<Placement> placed{};
    };

    explicit Widgets(VirtualList& shown)
        : list(shown),
          recycler(shown,
                   {.type_of = [this](Index row) { return list.key(row) % 10 == 9 ? 1 : 0; },
                    .create = [this](std::size_t, int type) { cells.push_back({.type = type}); },
                    .bind = [this](std::size_t cell, Index row,
                                   Ticket ticket) { bind(cell, row, ticket); },
                    .measure = [this](std::size_t) { return cell_size; },
                    .place = [this](std::size_t cell,
                                    const Placement& placed) { cells[cell].placed = placed; },
                    .hide = [this](std::size_t cell) { cells[cell].placed.reset(); }}) {}

    void bind(std::size_t cell, Index row, Ticket ticket) {
        if (failing) throw std::runtime_error("no such icon");
        REQUIRE(row < list.count());
        ++binds;
        cells[cell].item = list.key(row);
        cells[cell].ticket = ticket;
        cells[cell].icon = "placeholder";
    }

    /// Updates, checks that the widgets show the list, and returns how many were bound.
    int update() {
        binds = 0;
        recycler.update();
        std::size_t shown = 0;
        for (const Widget& cell : cells) {
            const Index row = recycler.row_of(static_cast<std::size_t>(&cell - cells.data()));
            CHECK((row != no_row) == cell.placed.has_value());
            if (!cell.placed) continue;
            ++shown;
            CHECK(cell.item == list.key(row));
            CHECK(cell.type == (cell.item % 10 == 9 ? 1 : 0));
        }
        CHECK(shown == list.placements().size());
        return binds;
    }

    VirtualList& list;
    std::vector<Widget> cells;
    int binds = 0;
    float cell_size = 80;
    bool failing = false;
    Recycler recycler;
};

TEST_CASE("a few cells of two types show 10^16 rows, each bound once, with no allocation") {
    auto list = test::list_of({.count = test::huge_count, .row_size = 50});
    Widgets widgets(list);
    const auto scroll = [&] {
        int binds = 0;
        for (int frame = 0; frame < 100; ++frame) {
            list.scroll_by(20);
            binds += widgets.update();
        }
        return binds;
    };
    scroll();
    const test::Allocations allocations;
    CHECK(scroll() == 40);
    CHECK(allocations.count() == 0);
    CHECK(widgets.cells.size() == 10);
}

TEST_CASE("a cell is bound again only when its item or that item's content changes") {
    test::KeyedList rows({.count = 6, .row_size = 50});
    Widgets widgets(rows.list);
    CHECK(widgets.update() == 6);
    rows.rearrange([&] { std::reverse(rows.keys.begin(), rows.keys.end()); });
    CHECK(widgets.update() == 0);
    rows.keys.insert(rows.keys.begin(), 77);
    rows.list.insert(0);
    CHECK(widgets.update() == 1);
    rows.list.refresh(2, 2);
    CHECK(widgets.update() == 2);
}

TEST_CASE("a cell is placed again only when it has moved") {
    auto list = test::list_of({.count = 1000, .row_size = 50});
    int places = 0;
    Recycler recycler(list, {.bind = [](std::size_t, Index, Ticket) {},
                             .place = [&](std::size_t, const Placement&) { ++places; }});
    const auto placed = [&] {
        places = 0;
        recycler.update();
        return places;
    };
    list.scroll_to(100);
    CHECK(placed() == 8);
    CHECK(placed() == 0);
    list.insert(0, 5);
    list.refresh(105, 2);
    CHECK(placed() == 0);
    CHECK(recycler.row_of(0) == 105);
    CHECK(recycler.row_of(99) == no_row);
    list.remove(111);
    CHECK(placed() == 2);
    list.remove(112);
    list.insert(112);
    CHECK(placed() == 0);  // the new item took over the cell
    list.scroll_by(1);
    CHECK(placed() == 9);
}

TEST_CASE("a late icon for a cell's earlier item is dropped") {
    auto list = test::list_of({.count = 2, .row_size = 400});
    Widgets widgets(list);
    const auto arrive = [&](Ticket ticket, const char* icon) {
        if (const auto cell = widgets.recycler.cell_of(ticket)) widgets.cells[*cell].icon = icon;
    };
    widgets.update();
    const Ticket for_a = widgets.cells.at(0).ticket;
    list.scroll_to(1);
    widgets.update();
    REQUIRE(widgets.cells.size() == 1);
    CHECK(widgets.cells[0].icon == "placeholder");
    arrive(widgets.cells[0].ticket, "B");
    arrive(for_a, "A");
    arrive({}, "nobody's");
    CHECK(widgets.cells[0].icon == "B");
}

TEST_CASE("at row 4,000 of 5,000, a filter to 5 rows and then none binds nothing out of range") {
    SortedView view({.count = 5000});
    auto list = test::list_of({.row_size = 50});
    list.show(view);
    Widgets widgets(list);
    list.scroll_to(4000);
    widgets.update();
    view.filter_by([](std::size_t item) { return item % 1000 == 3; });
    widgets.update();
    CHECK(list.visible() == RowRange{0, 5});
    CHECK(list.offset_of(0) == 0);
    view.filter_by([](std::size_t) { return false; });
    list.scroll_to(0);
    CHECK(widgets.update() == 0);
    CHECK(list.placements().empty());
}

TEST_CASE("an item that changes while it has no row is bound again when it returns") {
    for (const bool update_between : {false, true}) {
        int stock = 3;
        int shown = 0;
        bool hidden = false;
        SortedView view({.count = 1, .filter = [&](std::size_t) { return stock > 0 && !hidden; }});
        auto list = test::list_of({.selection = SelectionMode::single});
        list.show(view);
        list.selection().pick(0);
        Recycler recycler(list, {.bind = [&](std::size_t, Index, Ticket) { shown = stock; }});
        recycler.update();
        const auto set_stock = [&](int count) {
            stock = count;
            view.changed(0);
            if (update_between) recycler.update();
        };
        const auto set_hidden = [&](bool now) {
            hidden = now;
            view.refilter();
            if (update_between) recycler.update();
        };
        const auto check_shows = [&](int count) {
            recycler.update();
            CHECK(shown == count);
            CHECK(list.selection().contains(0));
        };

        set_stock(0);
        set_stock(7);
        check_shows(7);
        set_hidden(true);
        set_stock(8);
        set_hidden(false);
        check_shows(8);
        set_hidden(true);
        hidden = false;
        set_stock(9);
        check_shows(9);
    }
}

TEST_CASE("a key that is removed and inserted again is bound again") {
    test::KeyedList rows({.count = 3});
    Widgets widgets(rows.list);
    widgets.update();
    rows.list.remove(1);
    rows.list.insert(1);
    CHECK(widgets.update() == 1);
}

TEST_CASE("measured cells settle within one update, and again at a new width") {
    auto list = test::list_of({.count = 10'000, .row_size = 50, .measured = true});
    Widgets widgets(list);
    list.scroll_to(9'999, Align::end);
    widgets.update();
    CHECK(list.visible() == RowRange{9'995, 10'000});
    widgets.cell_size = 20;
    list.set_viewport(900, 400);
    widgets.update();
    CHECK(list.visible().size() == 20);
}

TEST_CASE("a short loop gets a cell for each repeat") {
    auto list = test::list_of({.count = 2, .row_size = 100, .loop = true});
    Widgets widgets(list);
    CHECK(widgets.update() == 4);
    CHECK(widgets.update() == 0);
}

TEST_CASE("a bind that throws is tried again") {
    auto list = test::list_of({.count = 3});
    Widgets widgets(list);
    widgets.failing = true;
    CHECK_THROWS(widgets.update());
    widgets.failing = false;
    CHECK(widgets.update() == 3);
}

TEST_CASE("a refresh that runs past the end binds the rows that exist") {
    auto list = test::list_of({.count = 120});
    Widgets widgets(list);
    list.scroll_to(95);
    widgets.update();
    list.refresh(100, 50);
    CHECK(widgets.update() == 15);
    list.refresh(-5, std::numeric_limits<Index>::max());
    CHECK(widgets.update() == 20);
    list.refresh(500, 3);
    CHECK(widgets.update() == 0);
}

TEST_CASE("a bind may remove rows, or destroy the list") {
    std::optional<VirtualList> list = test::list_of({.count = 10});
    bool destroys = false;
    std::vector<Index> placed;
    const auto bind = [&](std::size_t, Index row, Ticket) {
        REQUIRE(row < list->count());
        if (row == 2) list->set_count(4);
        if (destroys) list.reset();
    };
    Recycler recycler(*list, {.bind = bind, .place = [&](std::size_t, const Placement& at) {
                                  placed.push_back(at.row);
                              }});
    recycler.update();
    CHECK(placed == std::vector<Index>{0, 1, 2, 3});
    destroys = true;
    list->refresh(0, 4);
    recycler.update();
    CHECK(placed.size() == 4);
}

TEST_CASE("a recycler's mistakes are reported, and its rows keep their estimate") {
    auto list = test::list_of({.count = 3, .measured = true});
    Widgets widgets(list);
    widgets.cell_size = std::numeric_limits<float>::quiet_NaN();
    CHECK(test::mistakes_in([&] { widgets.update(); }) == test::Containing{"row 2 is NaN"});
    CHECK(list.content_size() == 60);
    CHECK(test::mistakes_in([&] { Recycler(list, {}).update(); }) == test::Containing{"bind"});
    std::optional<Recycler> nested;
    nested.emplace(list,
                   RecyclerOptions{.bind = [&](std::size_t, Index, Ticket) { nested->update(); }});
    CHECK(test::mistakes_in([&] { nested->update(); }) == test::Containing{"its own functions"});
}

TEST_CASE("a recycler that outlives its list hides its cells") {
    std::optional<VirtualList> list = test::list_of({.count = 3});
    Widgets widgets(*list);
    widgets.update();
    list.reset();
    widgets.recycler.update();
    for (const auto& cell : widgets.cells) CHECK(!cell.placed);
}

}  // namespace
