#include <uikit/list/grouped_view.hpp>

#include <tests/list/lists.hpp>
#include <tests/support/allocations.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/recycler.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace {

using namespace uikit;

/// Words under their first letters.
struct Glossary {
    Glossary() {
        view.group_by([this](std::size_t item) { return words[item].front(); });
        view.sort_by_key([this](std::size_t item) { return words[item]; });
        list.show(groups);
    }
    void set(std::size_t item, const char* word) {
        words[item] = word;
        view.changed(item);
    }
    [[nodiscard]] std::string text_of(Index row) const {
        if (const auto item = groups.find_item(row)) return words[*item];
        return static_cast<char>(groups.group(row).value_or('?')) +
               std::to_string(groups[row].children);
    }
    [[nodiscard]] std::string shown() const {
        std::string text;
        for (Index row = 0; row < list.count(); ++row) text += text_of(row) + ' ';
        return text;
    }

    std::vector<std::string> words{"bow", "axe", "cape", "boots", "amulet"};
    SortedView view{{.count = 5, .text = [this](std::size_t item) { return words[item]; }}};
    GroupedView groups{view};
    VirtualList list = test::list_of({.selection = SelectionMode::multiple});
};

TEST_CASE("headers come and go with their groups, and a group returns as closed as it was") {
    Glossary glossary;
    CHECK(glossary.shown() == "a2 amulet axe b2 boots bow c1 cape ");
    glossary.groups.toggle(glossary.groups.header_row('c'));
    glossary.set(2, "dagger");
    CHECK(glossary.shown() == "a2 amulet axe b2 boots bow d1 dagger ");
    glossary.set(0, "club");
    CHECK(glossary.shown() == "a2 amulet axe b1 boots c1 d1 dagger ");
    CHECK(glossary.groups.reveal(glossary.view.row_of(0)) == 6);
    glossary.view.group_by({});
    CHECK(glossary.shown() == "amulet axe boots club dagger ");
}

TEST_CASE("items that change groups together keep the selection on their own rows") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Glossary glossary;
        const std::size_t picked = seed % 5;
        glossary.list.selection().pick(glossary.groups.reveal(glossary.view.row_of(picked)));
        for (std::string& word : glossary.words)
            word.front() = static_cast<char>(random.between('a', 'c'));
        glossary.view.changed(std::array<std::size_t, 5>{0, 1, 2, 3, 4});
        REQUIRE(glossary.list.selection().count() == 1);
        REQUIRE(glossary.groups.find_item(glossary.list.selection().first()) == picked);
    }
}

TEST_CASE("a search opens every group, and clearing it closes them again") {
    Glossary glossary;
    glossary.groups.open_to_depth(0);
    glossary.view.search("BO");
    CHECK(glossary.shown() == "b2 boots bow ");
    glossary.list.selection().pick(2);
    glossary.view.search("");
    CHECK(glossary.shown() == "a2 b2 c1 ");
    CHECK(glossary.view.find_items(glossary.list.selection().hidden_keys()) ==
          std::vector<std::size_t>{0});
    glossary.groups.toggle(1);
    CHECK(glossary.text_of(glossary.list.selection().first()) == "bow");
}

TEST_CASE("an item that changes its group binds only itself and the two headers") {
    Glossary glossary;
    std::string bound;
    Recycler recycler(glossary.list, {.bind = [&](std::size_t, Index row, Ticket) {
                          bound += glossary.text_of(row) + ' ';
                      }});
    glossary.list.selection().pick(2);
    recycler.update();
    bound.clear();
    glossary.set(1, "bag");  // which leaves it in the same row of the view
    recycler.update();
    CHECK(bound == "b3 bag a1 ");  // the sticky header is last
    CHECK(glossary.list.selection().focus() == 3);
    CHECK(glossary.list.selection().first() == 3);
}

TEST_CASE("a warm edit among groups, and reading their rows, allocate nothing") {
    Glossary glossary;
    for (const char* word : {"ax", "bag", "ax"}) glossary.set(1, word);
    glossary.groups.toggle(glossary.groups.header_row('c'));
    const test::Allocations allocations;
    glossary.set(1, "bag");
    glossary.groups.toggle(0);
    glossary.list.advance(0.016);
    CHECK(glossary.groups.view_row(2) == 1);
    CHECK(allocations.count() == 0);
}

TEST_CASE("a few selected items among thousands are found again, in open groups and closed") {
    SortedView view({.count = 5000});
    view.group_by([](std::size_t item) { return item % 2; });
    GroupedView groups(view);
    auto list = test::list_of({.selection = SelectionMode::multiple});
    list.show(groups);
    for (const std::size_t item : {10U, 4001U, 77U})
        list.selection().pick(groups.reveal(view.row_of(item)), Pick::toggle);
    groups.toggle(0);
    list.selection().pick(groups.header_row(1), Pick::focus_only);
    list.advance(0.016);
    bool told = false;
    const auto listening = list.selection().subscribe([&] { told = true; });
    view.sort_by_key([](std::size_t item) { return item; }, {.descending = true});
    list.advance(0.016);
    CHECK(!told);
    CHECK(list.selection().focus() == groups.header_row(1));

    view.filter_by([](std::size_t item) { return item != 77; });
    groups.toggle(0);
    std::vector<std::optional<std::size_t>> selected;
    for (const RowRange rows : list.selection().ranges())
        selected.push_back(groups.find_item(rows.first));
    CHECK(selected == std::vector<std::optional<std::size_t>>{10, 4001});
    CHECK(view.find_items(list.selection().hidden_keys()) == std::vector<std::size_t>{77});
}

TEST_CASE("groups whose view is gone have no rows") {
    Glossary glossary;
    glossary.list.selection().select_all();
    glossary.groups.toggle(0);
    glossary.view = SortedView();
    glossary.groups.open_to_depth(1);
    glossary.list.advance(0.016);
    CHECK(glossary.list.count() == 0);
    CHECK(glossary.list.selection().hidden_count() == 0);
    CHECK(!glossary.groups.find_item(0));
}

}  // namespace
