#include <tests/list/lists.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <optional>
#include <vector>

namespace {

using namespace uikit;
using test::list_of;

void run_for(VirtualList& list, double seconds, int rate = 60) {
    for (long frame = std::lround(seconds * rate); frame > 0; --frame) {
        list.advance(1.0F / static_cast<float>(rate));
    }
}

/// Drags for a fifth of a second and lets go.
void fling(VirtualList& list, double speed, int rate = 60) {
    for (int frame = 0; frame < rate / 5; ++frame) {
        list.drag(speed / rate);
        list.advance(1.0F / static_cast<float>(rate));
    }
    list.release();
}

TEST_CASE("a fling follows the same curve at any frame rate") {
    std::vector<double> expected;
    for (const int rate : {10, 30, 60, 240}) {
        auto list = list_of({.count = test::huge_count});
        list.scroll_to(test::huge_count / 2);
        fling(list, 1500, rate);
        for (std::size_t moment = 0; moment < 6; ++moment) {
            run_for(list, 0.2, rate);
            const double y = list.offset_of(test::huge_count / 2);
            if (rate == 10) expected.push_back(y);
            CHECK(std::abs(y - expected[moment]) < 0.01);
        }
        CHECK(!list.moving());
    }
    CHECK(expected.back() == doctest::Approx(-300 - 500).epsilon(0.01));
}

TEST_CASE("a drag that rests before it ends does not glide, and a glide stops at the end") {
    auto list = list_of({.count = 100});
    list.drag(300);
    run_for(list, 0.5);
    list.release();
    CHECK(!list.moving());
    fling(list, 5000);
    run_for(list, 0.2);
    CHECK(list.at_end());
    CHECK(!list.moving());
}

TEST_CASE("an animated scroll across 10^16 rows only goes forward, and lands exactly") {
    for (const bool measured : {false, true}) {
        auto list = list_of({.count = test::huge_count, .row_size = 50, .measured = measured});
        const Index target = test::huge_count - 500;
        list.scroll_to(target, Align::center, 0.5F);
        CHECK(list.visible().first < 10);
        Index before = -1;
        while (list.moving()) {
            list.advance(1.0F / 60);
            if (measured) test::measure_all(list, 80);
            CHECK(list.visible().first >= before);
            before = list.visible().first;
        }
        CHECK(list.offset_of(target) == (measured ? 160 : 175));
    }
}

TEST_CASE("measuring in mid-flight moves nothing on screen") {
    auto list = list_of({.count = 1000, .row_size = 50, .measured = true});
    list.scroll_to(100, Align::start, 1);
    run_for(list, 0.3);
    const Placement top = list.placements().front();
    test::measure_all(list, 80);
    CHECK(list.offset_of(top.row) == doctest::Approx(top.y));
    run_for(list, 0.8);
    CHECK(list.offset_of(100) == 0);
}

TEST_CASE("an animation follows its row through edits, and yields to the user") {
    auto list = list_of({.count = 1000});
    list.scroll_to(500, Align::start, 1);
    run_for(list, 0.5);
    SUBCASE("insert") {
        list.insert(0, 7);
        run_for(list, 0.6);
        CHECK(list.offset_of(507) == 0);
    }
    SUBCASE("remove") {
        list.remove(500);
        CHECK(!list.moving());
    }
    SUBCASE("scroll") {
        const double y = list.offset_of(500);
        list.scroll_by(1);
        run_for(list, 1);
        CHECK(list.offset_of(500) == doctest::Approx(y - 1));
    }
}

TEST_CASE("a snapping list comes to rest on a row after a fling or a scroll") {
    auto list = list_of({.count = 100, .row_size = 150, .spacing = 10, .snap = Align::center});
    fling(list, 2000);
    run_for(list, 1.1);
    CHECK(list.offset_of(7) == 125);
    list.scroll_by(100);
    run_for(list, 0.5);
    CHECK(list.offset_of(8) == 125);
    CHECK(!list.moving());
}

TEST_CASE("snapping can still rest at both ends") {
    for (const Align align : {Align::start, Align::center, Align::end}) {
        auto list = list_of({.count = 10, .row_size = 190, .snap = align});
        list.scroll_by(1e6);
        run_for(list, 1);
        CHECK(list.at_end());
        list.step(-1);
        CHECK(!list.at_end());
        list.scroll_by(-1e6);
        run_for(list, 1);
        CHECK(list.at_start());
        list.step(1);
        CHECK(!list.at_start());
    }
}

TEST_CASE("a carousel takes the short way round, and quick steps add up") {
    auto cards = list_of({.count = 10, .row_size = 400, .loop = true, .snap = Align::start});
    cards.scroll_to(9, Align::start, 1);
    run_for(cards, 0.2);
    CHECK(test::rows_laid_out(cards) == std::vector<Index>{9, 0});
    for (int press = 0; press < 3; ++press) cards.step(1, 1);
    run_for(cards, 1.1);
    CHECK(cards.offset_of(2) == 0);
}

TEST_CASE("near an edge, a page is asked for once until it arrives") {
    auto list = list_of({.near_rows = 5});
    std::vector<Edge> asked;
    const auto pages = list.subscribe<uikit::NearEdge>(
        [&](uikit::NearEdge reached) { asked.push_back(reached.edge); });
    const auto asked_now = [&] {
        asked.clear();
        run_for(list, 0.1);
        return asked;
    };
    CHECK(asked_now() == std::vector{Edge::end, Edge::start});
    list.set_count(10);  // a page too short to fill the viewport
    CHECK(asked_now() == std::vector{Edge::end, Edge::start});
    list.set_count(100);
    list.scroll_to(93, Align::end);
    CHECK(asked_now().empty());
    list.scroll_by(1);
    CHECK(asked_now() == std::vector{Edge::end});
    list.scroll_by(30);
    list.insert(0, 10);
    CHECK(asked_now().empty());
    list.scroll_to(0);
    CHECK(asked_now() == std::vector{Edge::start});
}

TEST_CASE("a listener near the edge may destroy the list") {
    std::optional<VirtualList> list = list_of({});
    const auto pages = list->subscribe<uikit::NearEdge>([&] { list.reset(); });
    list->advance(0);
    CHECK(!list);
}

}  // namespace
