#include <uikit/list/tree_view.hpp>

#include <tests/list/lists.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/list/recycler.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <vector>

namespace {

using namespace uikit;

/// The chapters 1, 2 and 3, each of `size` pages. Page i of chapter c has the key 10 (i + 1) + c.
struct Book {
    explicit Book(Index size, bool sections = false)
        : pages(size),
          tree({.child_count =
                    [this](RowKey node) {
                        ++calls;
                        if (node == tree_root) return Index{3};
                        return node < 10 ? pages : 0;
                    },
                .child =
                    [this](RowKey node, Index index) {
                        ++calls;
                        const auto number = static_cast<RowKey>(index) + 1;
                        return node == tree_root ? number : 10 * number + node;
                    },
                .sections = sections}) {
        list.show(tree);
    }

    Index pages;
    int calls = 0;
    TreeView tree;
    VirtualList list = test::list_of({.selection = SelectionMode::multiple});
};

TEST_CASE("a node of 10^15 children opens and closes at once, even with all of them selected") {
    constexpr Index pages = 1'000'000'000'000'000;
    Book book(pages);
    book.calls = 0;
    const test::Allocations allocations;
    CHECK(book.tree.set_open(1, true));
    CHECK(book.list.count() == 3 + pages);
    CHECK(book.tree[pages + 1].index == pages - 1);
    CHECK(book.tree[pages + 1].parent_row == 1);
    CHECK(book.list.key(pages + 2) == 3);

    book.list.selection().set({2, 2 + pages}, true);
    CHECK(book.tree.toggle(1));
    CHECK(book.list.count() == 3);
    CHECK(book.list.selection().empty());
    CHECK(book.list.selection().hidden_count() == pages);
    book.tree.set_open(0, true);
    book.tree.set_open(pages + 1, true);
    CHECK(book.list.selection().first() == pages + 2);
    CHECK(book.list.selection().count() == pages);
    CHECK(book.calls < 30);
    CHECK(allocations.bytes() < 2000);
}

TEST_CASE("a huge node opens at once while an item is hidden, which the next frames find") {
    Book book(200'000);
    const Selection& selection = book.list.selection();
    book.tree.set_open(1, true);
    book.list.selection().pick(150'000);
    const RowKey picked = book.list.key(150'000);
    book.tree.open_to_depth(0);
    book.calls = 0;
    book.tree.set_open(1, true);
    CHECK(book.calls < 40'000);
    CHECK(selection.hidden_count() == 1);
    book.tree.set_open(0, true);
    for (int frame = 0; frame < 20 && book.list.animating(); ++frame) book.list.advance(0.016);
    CHECK(!book.list.animating());
    CHECK(selection.hidden_count() == 0);
    CHECK(book.list.key(selection.first()) == picked);
}

TEST_CASE("a hidden node that is removed is no longer counted") {
    Book book(3);
    book.tree.set_open(0, true);
    book.list.selection().pick(3);
    book.tree.open_to_depth(0);
    REQUIRE(book.list.selection().hidden_count() == 1);
    book.pages = 2;
    book.tree.removed(1, 2);
    CHECK(book.list.selection().hidden_count() == 0);
}

TEST_CASE("right opens a node and then enters it, and left leaves it and then closes it") {
    Book book(5);
    const Selection& selection = book.list.selection();
    book.list.selection().pick(1);
    CHECK(!book.list.navigate(Move::left));
    CHECK(book.list.navigate(Move::right));
    CHECK(book.tree[1].open);
    CHECK(selection.focus() == 1);
    book.list.navigate(Move::right);
    book.list.navigate(Move::down);
    CHECK(book.list.key(selection.first()) == 22);
    CHECK(!book.list.navigate(Move::right));
    book.list.navigate(Move::left);
    CHECK(selection.focus() == 1);
    book.list.navigate(Move::left);
    CHECK(book.list.count() == 3);
}

TEST_CASE("closing the section being read leaves the reader and the focus at its header") {
    Book book(100, true);
    book.list.selection().pick(150);
    book.list.scroll_to(145);
    REQUIRE(book.list.placements().back().sticky);
    book.tree.set_open(book.list.placements().back().row, false);
    CHECK(book.list.offset_of(101) == 0);
    CHECK(book.list.selection().focus() == 101);
    CHECK(book.list.selection().hidden_keys() == std::vector<RowKey>{492});
}

TEST_CASE("opening or closing a node out of sight moves nothing") {
    Book book(100, true);
    book.list.scroll_to(250);
    book.list.scroll_by(7);
    const double y = book.list.offset_of(250);
    book.tree.set_open(0, false);
    CHECK(book.list.offset_of(150) == y);
    book.tree.set_open(0, true);
    CHECK(book.list.offset_of(250) == y);
}

TEST_CASE("a tree's headers take the focus, but are in no selection") {
    Book book(4, true);
    Selection& selection = book.list.selection();
    selection.select_all();
    CHECK(selection.count() == 12);
    selection.pick(5);
    CHECK(selection.focus() == 5);
    CHECK(selection.count() == 12);
    selection.pick(3);
    selection.pick(7, Pick::range);
    CHECK(std::ranges::equal(selection.ranges(), std::array<RowRange, 2>{{{3, 5}, {6, 8}}}));
}

TEST_CASE("a recycler binds a node that opens, and its children, and no other row") {
    Book book(2);
    std::vector<RowKey> bound;
    Recycler recycler(book.list, {.bind = [&](std::size_t, Index row, Ticket) {
                          bound.push_back(book.tree[row].key);
                      }});
    recycler.update();
    bound.clear();
    book.tree.toggle(0);
    book.tree.changed(3);
    recycler.update();
    CHECK(bound == std::vector<RowKey>{1, 11, 21, 3});
}

TEST_CASE("a listener loads a node's children when it opens, or destroys the tree") {
    std::optional<Book> book(std::in_place, 1);
    const auto loading = book->tree.subscribe<Toggled>([&](const Toggled& node) {
        if (!node.open) return book.reset();
        book->pages = 10;
        book->tree.inserted(node.key, 1, 9);
    });
    CHECK(book->tree.reveal(std::array<RowKey, 2>{2, 72}) == 8);
    CHECK(book->tree.reveal(std::array<RowKey, 2>{2, 73}) == no_row);
    book->list.selection().pick(1);
    CHECK(book->list.navigate(Move::left));
    CHECK(!book);
}

TEST_CASE("a chain of 20,000 nodes opens, and is removed, with no recursion") {
    constexpr RowKey depth = 20'000;
    TreeView tree({.child_count = [](RowKey node) { return node == depth ? 0 : 1; },
                   .child = [](RowKey node, Index) { return node + 1; }});
    tree.open_to_depth(1'000'000);
    CHECK(tree[tree.count() - 1].depth == depth);
    tree.removed(tree_root, 0);
    CHECK(tree.count() == 0);
}

TEST_CASE("a tree and its list may be moved, and either may go first") {
    Book book(2);
    {
        TreeView moved = std::move(book.tree);
        VirtualList list = std::move(book.list);
        CHECK(list.tree() == &moved);
        moved.toggle(0);
        CHECK(list.count() == 5);
        book.list = std::move(list);
    }
    CHECK(book.list.count() == 0);
    CHECK(book.list.tree() == nullptr);
}

TEST_CASE("a tree with a cycle, or a report that does not fit, is explained") {
    TreeView cycle(
        {.child_count = [](RowKey) { return 1; }, .child = [](RowKey, Index) { return 7; }});
    CHECK(test::mistakes_in([&] { cycle.open_to_depth(100); }) == test::Containing{"the key 7"});
    CHECK(test::mistakes_in([&] { cycle.toggle(1); }) == test::Containing{"the key 7"});
    CHECK(cycle.count() == 2);
    CHECK(test::mistakes_in([&] { cycle.inserted(7, 5); }) == test::Containing{"1 children of 7"});
    CHECK(test::mistakes_in([] { CHECK(TreeView({}).count() == 0); }) ==
          test::Containing{"required"});
    CHECK(cycle[2].key == no_key);
    CHECK(!cycle.toggle(no_row));
}

TEST_CASE("a section that changed while closed, with no report, opens as it is") {
    Book book(4, true);
    book.list.selection().pick(4);
    book.tree.set_open(0, false);
    book.pages = 2;
    book.tree.set_open(0, true);
    CHECK(book.list.key(3) == 2);
    CHECK(book.list.selection().empty());
}

TEST_CASE("a tree whose rearrangement throws has no stale rows, and can be rearranged again") {
    Book book(4, true);
    CHECK_THROWS(book.tree.rearrange([] { throw std::runtime_error("no data"); }));
    CHECK(book.list.count() == 0);
    book.tree.rearrange([] {});
    CHECK(book.list.count() == 15);
}

}  // namespace
