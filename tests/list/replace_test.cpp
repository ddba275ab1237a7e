#include <tests/list/lists.hpp>
#include <uikit/list/recycler.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <vector>

namespace {

using namespace uikit;

struct Letter {
    RowKey id = 0;
    bool read = false;

    friend bool operator==(const Letter&, const Letter&) = default;
};

TEST_CASE("the server sends the mail again: the letter stays selected, the read one is redrawn") {
    for (const bool in_view : {false, true}) {
        CAPTURE(in_view);
        std::vector<Letter> mail;
        while (mail.size() < 100) mail.push_back({mail.size()});
        const auto id_of = [&](auto item) { return mail.at(static_cast<std::size_t>(item)).id; };
        SortedView view({.count = 100, .key = id_of});
        auto list = test::list_of({.count = 100, .selection = SelectionMode::single});
        list.set_keys({.key_of = id_of});
        if (in_view) list.show(view);
        std::vector<RowKey> bound;
        Recycler recycler(
            list, {.bind = [&](std::size_t, Index row, Ticket) { bound.push_back(id_of(row)); }});
        int selection_changes = 0;
        list.scroll_to(40);
        list.selection().pick(45);
        list.advance(0.016);
        const auto listening = list.selection().subscribe([&] { ++selection_changes; });
        recycler.update();
        bound.clear();

        std::vector<Letter> fresh = mail;
        fresh[47].read = true;
        fresh.insert(fresh.begin(), {500});
        if (in_view) {
            view.replace(mail, fresh);
        } else {
            list.replace(mail, fresh);
        }
        list.advance(0.016);
        recycler.update();
        CHECK(mail == fresh);
        CHECK(list.offset_of(41) == 0);
        CHECK(list.selection().first() == 46);
        CHECK(selection_changes == 0);
        CHECK(bound == std::vector<RowKey>{47});
    }
}

TEST_CASE("a selected item that the new array lacks is gone, and one that a filter hid is not") {
    std::vector<Letter> mail{{1}, {2}, {3}};
    auto list = test::list_of({.count = 3, .selection = SelectionMode::multiple});
    list.set_keys({.key_of = [&](Index row) { return mail.at(static_cast<std::size_t>(row)).id; },
                   .exists = [](RowKey id) { return id != 1; }});
    list.selection().select_all();
    list.rearrange([] { return 2; });
    mail.pop_back();
    list.replace(mail, {{2}, {4}});
    CHECK(list.selection().count() == 1);
    CHECK(list.selection().hidden_keys() == std::vector<RowKey>{3});
}

TEST_CASE("an item that a rearrange deletes is not counted as hidden") {
    test::KeyedList rows({.count = 5, .selection = SelectionMode::multiple});
    Selection& selection = rows.list.selection();
    const auto hide_3_and_delete_4 = [&] {
        selection.select_all();
        rows.rearrange([&] { rows.keys = {0, 1, 2}; });
        rows.rearrange([&] { rows.keys = {2, 1, 0}; });
    };
    SUBCASE("if the host can tell") {
        rows.list.set_keys(
            {.key_of = [&](Index row) { return rows.keys.at(static_cast<std::size_t>(row)); },
             .exists = [](RowKey key) { return key != 4; }});
        hide_3_and_delete_4();
        CHECK(selection.hidden_keys() == std::vector<RowKey>{3});
    }
    SUBCASE("if it cannot") {
        hide_3_and_delete_4();
        CHECK(selection.hidden_count() == 0);
    }
    rows.rearrange([&] { rows.keys.push_back(3); });
    CHECK(selection.count() == 4);
    CHECK(selection.hidden_count() == 0);
}

TEST_CASE("items that cannot be compared are all redrawn by a replacement") {
    struct Opaque {
        RowKey id;
    };
    std::vector<Opaque> items{{1}, {2}};
    auto list = test::list_of({.count = 2});
    list.set_keys(
        {.key_of = [&](Index row) { return items.at(static_cast<std::size_t>(row)).id; }});
    int binds = 0;
    Recycler recycler(list, {.bind = [&](std::size_t, Index, Ticket) { ++binds; }});
    recycler.update();
    list.replace(items, {{2}, {1}});
    recycler.update();
    CHECK(binds == 4);
}

}  // namespace
