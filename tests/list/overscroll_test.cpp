#include <tests/list/lists.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <optional>
#include <vector>

namespace {

using namespace uikit;
using test::drawn;
using test::list_of;

/// Drags, and holds still before letting go.
void pull(VirtualList& list, double pixels) {
    list.drag(-pixels);
    list.advance(0.1);
    list.advance(1);
    list.release();
}

TEST_CASE("a drag past either end meets resistance, springs back and changes no position") {
    for (const double way : {-1.0, 1.0}) {
        auto list = list_of({.count = 100, .row_size = 50, .overscroll = true});
        list.scroll_by(way * 1e9);
        const Index row = list.visible().first + 4;
        list.drag(way * 100);
        const float first = list.overscroll();
        list.drag(way * 100);
        CHECK(first * -way > 30);
        CHECK(list.overscroll() / first > 1);
        CHECK(list.overscroll() / first < 2);
        CHECK(drawn(list, row).y == 200 + list.overscroll());
        CHECK(list.offset_of(row) == 200);

        SUBCASE("let go") {
            list.release();
            CHECK(list.moving());
            list.advance(0.5);
            CHECK(!list.moving());
            CHECK(drawn(list, row).y == 200);
        }
        SUBCASE("dragged back, the rows are under the finger again") {
            list.drag(-way * 230);
            CHECK(list.overscroll() == 0);
            CHECK(list.offset_of(row) == doctest::Approx(200 + way * 30));
        }
    }
}

TEST_CASE("a fling bounces off the end along the same curve at any frame rate") {
    std::vector<float> expected;
    for (const int rate : {10, 60, 240}) {
        auto list = list_of({.count = 100, .overscroll = true});
        list.scroll_by(1000);
        list.drag(400);
        list.advance(0.2);
        list.release();
        std::vector<float> curve;
        for (int frame = 1; frame <= rate; ++frame) {
            list.advance(1.0 / rate);
            if (frame % (rate / 10) == 0) curve.push_back(std::round(list.overscroll() * 10));
        }
        if (expected.empty()) expected = curve;
        CHECK(curve == expected);
        CHECK(curve[2] < -200);
        CHECK(curve.back() == 0);
        CHECK(list.offset_of(99) == doctest::Approx(380));
    }
}

TEST_CASE("a long pull refreshes once, and holds its gap until the game has answered") {
    auto list = list_of({.count = 100, .pull_to_refresh = 60});
    int pulls = 0;
    const auto listening = list.subscribe<PulledToRefresh>([&] { ++pulls; });
    pull(list, 60);
    list.advance(1);
    CHECK(pulls == 0);
    CHECK(list.overscroll() == 0);

    pull(list, 200);
    pull(list, 200);
    list.advance(5);
    CHECK(pulls == 1);
    CHECK(drawn(list, 0).y == 60);
    CHECK(list.animating());

    SUBCASE("new rows are shown") {
        list.insert(0, 3);
        list.set_refreshing(false);
        list.advance(0.5);
        CHECK(drawn(list, 0).y == 0);
        CHECK(!list.animating());
    }
    SUBCASE("also if the game reports them just after it ends the refresh") {
        list.set_refreshing(false);
        CHECK(list.animating());
        list.insert(0, 3);
        list.advance(0.5);
        CHECK(drawn(list, 0).y == 0);
    }
    SUBCASE("a player who has scrolled on is not disturbed") {
        list.scroll_by(500);
        CHECK(list.placements().front().y <= 0);
        list.advance(0.5);
        list.insert(0, 3);
        CHECK(drawn(list, 28).y == 0);
    }
    SUBCASE("the other end does not stretch") {
        list.drag(1e6);
        CHECK(list.overscroll() == 0);
    }
}

TEST_CASE("history that is pulled into a chat does not move the message being read") {
    auto chat = list_of({.count = 100, .follow_end = true, .pull_to_refresh = 60});
    chat.scroll_to(0);
    pull(chat, 200);
    chat.advance(1);
    chat.insert(0, 30);
    CHECK(drawn(chat, 30).y == 60);
    chat.set_refreshing(false);
    chat.advance(1);
    CHECK(drawn(chat, 30).y == 0);
}

TEST_CASE("a listener to a pull may destroy the list") {
    std::optional<VirtualList> list = list_of({.pull_to_refresh = 60});
    const auto listening = list->subscribe<PulledToRefresh>([&] { list.reset(); });
    pull(*list, 300);
    CHECK(!list);
}

}  // namespace
