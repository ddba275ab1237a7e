#include <tests/list/lists.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/list/grouped_view.hpp>
#include <uikit/list/paged_rows.hpp>
#include <uikit/list/recycler.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <numeric>
#include <optional>
#include <vector>

namespace {

using namespace uikit;

/// 20 rows are in view, and a page has 50. The row n holds n, plus what the answer added.
struct Leaderboard {
    explicit Leaderboard(Index count = 5'000'000)
        : list(test::list_of({.count = count, .selection = SelectionMode::single})) {}

    void play(double seconds) {
        for (int frame = 0; frame < seconds * 60; ++frame) list.advance(1.0 / 60);
    }
    bool answer(const PageRequest& request, Index added = 0, std::size_t rows = 50) {
        std::vector<Index> page(rows);
        std::iota(page.begin(), page.end(), request.first + added);
        return scores.receive(request, page);
    }
    [[nodiscard]] Index score(Index row) const {
        const Index* const found = scores.find(row);
        return found != nullptr ? *found : -1;
    }

    VirtualList list;
    std::vector<PageRequest> asked;
    PagedRows<Index> scores{
        list, {.request = [this](const PageRequest& page) { asked.push_back(page); }}};
};

TEST_CASE("a jump to me asks for two pages, however it is made") {
    Leaderboard board;
    board.list.advance(0);
    REQUIRE(board.asked.size() == 1);
    board.asked.clear();
    SUBCASE("at once") {
        board.list.scroll_to(3'141'592, Align::center);
    }
    SUBCASE("gliding") {
        board.list.scroll_to(3'141'592, Align::center, 0.8F);
    }
    SUBCASE("by the scrollbar") {
        for (Index frame = 48; frame >= 0; --frame) {
            board.list.scroll_to(3'141'592 - frame * 60'000, Align::center);
            board.list.advance(1.0 / 60);
        }
    }
    board.play(2);
    REQUIRE(board.asked.size() == 2);
    CHECK(board.scores.busy());
    for (const PageRequest& page : board.asked) CHECK(board.answer(page));
    CHECK(!board.scores.busy());
    for (const Placement& at : board.list.placements()) CHECK(board.score(at.row) == at.row);

    const test::Allocations allocations;
    board.play(0.1);
    CHECK(allocations.count() == 0);
}

TEST_CASE("reading on never meets a missing row, and far pages are forgotten") {
    Leaderboard board;
    std::size_t answered = 0;
    for (int frame = 0; frame < 1500; ++frame) {
        board.list.scroll_by(15);
        board.list.advance(1.0 / 60);
        while (answered < board.asked.size()) board.answer(board.asked[answered++]);
        REQUIRE(board.scores.find(board.list.visible().end - 1) != nullptr);
    }
    CHECK(board.asked.size() == 24);
    CHECK(board.score(400) == 400);
    CHECK(board.score(8 * 50 - 1) == -1);
    CHECK(!board.answer(board.asked[0]));
}

TEST_CASE("a page that fails or never answers is asked for again, ever more slowly") {
    Leaderboard board;
    board.play(0.1);
    board.scores.fail(board.asked[0]);
    CHECK(board.scores.status(3) == PageStatus::failed);
    board.play(0.9);
    CHECK(board.asked.size() == 1);
    board.play(0.2);
    REQUIRE(board.asked.size() == 2);
    board.scores.fail(board.asked[0]);  // repeated, so the second request runs until it times out
    board.play(11.5);
    CHECK(board.asked.size() == 2);
    board.play(1);
    REQUIRE(board.asked.size() == 3);

    CHECK(board.answer(board.asked[1], 100));
    CHECK(board.scores.status(3) == PageStatus::loaded);
    CHECK(board.answer(board.asked[2], 200));
    CHECK(!board.answer(board.asked[2], 300));
    CHECK(!board.answer(board.asked[1], 400));
    board.scores.fail(board.asked[2]);
    board.play(3);
    CHECK(board.score(3) == 203);
    CHECK(board.asked.size() == 3);
}

TEST_CASE("an answer from before a reload is dropped, and no selection outlasts its rows") {
    Leaderboard board;
    board.play(0.1);
    board.answer(board.asked[0]);
    board.list.selection().pick(3);
    board.scores.reload();
    board.play(0.1);
    CHECK(board.score(3) == 3);
    CHECK(board.list.selection().empty());
    board.scores.clear();
    board.play(0.1);
    CHECK(!board.answer(board.asked.at(1), 100));
    CHECK(board.scores.status(3) == PageStatus::loading);
    CHECK(board.answer(board.asked.at(2), 200));
    board.list.insert(0);
    CHECK(board.score(3) == -1);
}

TEST_CASE("the first page brings the count, and a short last page is fetched again if it grows") {
    Leaderboard board(0);
    std::vector<Index> drawn;
    Recycler recycler(board.list, {.bind = [&](std::size_t, Index row, Ticket) {
                          drawn.push_back(board.score(row));
                      }});
    board.play(0.1);
    board.answer(board.asked.at(0), 0, 2);
    board.list.set_count(2);
    board.play(1);
    CHECK(board.asked.size() == 1);
    board.list.set_count(3);
    board.play(1);
    recycler.update();
    board.answer(board.asked.at(1), 10, 3);
    recycler.update();
    CHECK(drawn == std::vector<Index>{0, 1, -1, 10, 11, 12});
}

TEST_CASE("a request may answer at once, or destroy the rows and their list") {
    std::optional<VirtualList> list = test::list_of({.count = 1000});
    std::optional<PagedRows<int>> rows;
    int requests = 0;
    rows.emplace(*list, PagingOptions{.request =
                                          [&](const PageRequest& page) {
                                              CHECK(rows->receive(page, {1}));
                                              if (++requests < 2) return;
                                              rows.reset();
                                              list.reset();
                                          },
                                      .page_size = 5});
    list->advance(0);
    CHECK(requests == 2);

    VirtualList other;
    CHECK(test::mistakes_in([&] { rows.emplace(other, PagingOptions{.page_size = 0}); }) ==
          test::Containing{"page_size"});
    other = VirtualList();
    rows->reload();
    CHECK(!rows->busy());
}

TEST_CASE("a page arrives that the filter empties: the next is asked for") {
    for (const Edge edge : {Edge::end, Edge::start}) {
        for (const bool grouped : {false, true}) {
            std::vector<int> items{1, 1};
            SortedView view({.count = 2, .filter = [&](std::size_t i) { return items[i] == 1; }});
            GroupedView groups(view);
            auto list = test::list_of({.row_size = 40});
            list.show(view);
            if (grouped) list.show(groups);
            int pages = 0;
            const auto paging = list.subscribe<NearEdge>([&](const NearEdge& close_by) {
                if (close_by.edge != edge) return;
                const auto at = edge == Edge::end ? std::ssize(items) : 0;
                items.insert(items.begin() + at, 20, ++pages < 3 ? 0 : 1);
                view.inserted(static_cast<std::size_t>(at), 20);
                if (pages == 3) list.scroll_to(edge == Edge::end ? 0 : 21);
            });
            for (int frame = 0; frame < 20; ++frame) list.advance(0.016);
            CHECK(pages == 3);
            CHECK(list.count() == 22);
        }
    }
}

TEST_CASE("news at the top of a feed does not ask again for the page that is on its way") {
    SortedView view({.count = 3, .less = [](std::size_t a, std::size_t b) { return a > b; }});
    auto list = test::list_of({});
    list.show(view);
    int pages = 0;
    const auto paging = list.subscribe<NearEdge>(
        [&](const NearEdge& close_by) { pages += close_by.edge == Edge::end ? 1 : 0; });
    for (std::size_t item = 3; item < 8; ++item) {
        list.advance(0.016);
        view.inserted(item);
    }
    CHECK(pages == 1);
}

}  // namespace
